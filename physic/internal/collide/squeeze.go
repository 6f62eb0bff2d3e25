package collide

import (
	"slices"

	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/state"
)

// squeezed reports whether a collider stands so near a solid's surface that a few layers of cloth would fill the gap.
func (s *Scene) squeezed(cloth *Surface, w *way) bool {
	beyond := w.hit.Point.Add(w.normal.Scale(float32(cloth.Spacing)))
	return slices.ContainsFunc(s.surfaces, func(f *Surface) bool {
		switch {
		case !f.isJaw() || cloth.ignores(f):
			return false
		case f.Kind == Mesh:
			return f.volume != nil && f.volume.Inside(beyond)
		}
		space := s.outside(f, beyond.V())
		return space.height(beyond) < 0
	})
}

// HoldBack stops the pins that ride a deforming body short of other colliders, with room for some layers of
// cloth. Animation may take the body through the floor, and a pin that went with it would crush what lies between.
func (s *Scene) HoldBack(at *state.State, driven []constraint.Driven, seconds float64) {
	if !slices.ContainsFunc(driven, func(d constraint.Driven) bool { return d.Rides }) {
		return
	}
	s.fitSolids()
	for _, f := range s.surfaces {
		for i := 0; i < len(driven) && f.isJaw() && !f.Deforms; i++ {
			d, cloth := &driven[i], s.owner[driven[i].V]
			if !d.Rides || cloth.ignores(f) {
				continue
			}
			room, move := float32(spareLayers*2*cloth.Radius), d.Velocity.Scale(float32(seconds))
			j := s.gauge(f, s.Start[d.V], room+move.Len(), seconds)
			present := j.height + j.normal.Dot(j.velocity)*float32(seconds)
			if short := min(room, present) - j.height - j.normal.Dot(move); short > 0 {
				d.Velocity.Push(short/float32(seconds), j.normal)
				at.V[d.V] = d.Velocity
			}
		}
	}
}
