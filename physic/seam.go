package physic

import (
	"fmt"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/solver"
)

// seam is one stitch. Its two sides stay separate surfaces that collide, held
// within a thickness, so that cloth cannot pass through a seam either.
type seam struct {
	solver.Point
	open vec.V // m, from one side to the other at the start
}

const (
	// Seams are drawn shut in sewingSeconds. Until a little after that, the cloth
	// has no weight and moves as in oil, so that panels meet before they fall.
	sewingSeconds, sewingRest = 0.75, 0.25
	seamGive                  = 1  // edges; see solver.Contact
	sewingDrag                = 15 // 1/s
)

func (d *deformable) sew(stitches []geo.Stitch) error {
	if len(stitches) > 0 {
		d.surface.Seam = make([]bool, len(d.x))
	}
	for _, stitch := range stitches {
		if err := within("a stitch's place on its edge", float64(stitch.T), -1e-3, 1+1e-3); err != nil {
			return err
		}
		var s seam
		weights := [3]float32{1, stitch.T - 1, -stitch.T}
		for k, position := range [3]int32{stitch.Vertex, stitch.Edge[0], stitch.Edge[1]} {
			switch {
			case weights[k] == 0:
				continue
			case position < 0 || int(position) >= len(d.index):
				return fmt.Errorf("a seam names vertex %d; the mesh has vertices 0 to %d", position, len(d.index)-1)
			case d.index[position] < 0:
				return fmt.Errorf("a seam names vertex %d, which is loose: no face uses it", position)
			}
			s.V[s.Count], s.Weight[s.Count] = d.index[position], weights[k]
			d.surface.Seam[d.index[position]] = true
			s.Count++
		}
		if s.Count > 2 || s.V[0] != s.V[1] {
			s.open = s.At(d.x).V()
			d.seams = append(d.seams, s)
		}
	}
	// The triangles along a seam must not push it open.
	stitched := slices.Clone(d.surface.Seam)
	for _, t := range d.surface.Triangles {
		if stitched != nil && (stitched[t[0]] || stitched[t[1]] || stitched[t[2]]) {
			d.surface.Seam[t[0]], d.surface.Seam[t[1]], d.surface.Seam[t[2]] = true, true, true
		}
	}
	return nil
}

// sewing reports whether the seams are still being drawn shut.
func (d *deformable) sewing(seconds float64) bool {
	return len(d.seams) > 0 && seconds-d.addedAt < sewingSeconds+sewingRest
}

// constrainSeams shrinks each stitch along its first direction. Left to find their
// own way, the edges of a gathered seam would hook over each other.
func (d *deformable) constrainSeams(step interval) {
	shut := 0.75 * d.radius
	gap := func(s *seam, m moment) vec.V {
		// The end is slow, so that the layers of a pleat find their order before they are pressed.
		left := 1 - min(1, (m.seconds-d.addedAt)/sewingSeconds)
		return s.open.Scale(max(left*left*left*(4-3*left), min(1, shut/s.open.Len())))
	}
	system := &d.island.system
	for i := range d.seams {
		s := &d.seams[i]
		leash := solver.Leash{Point: s.Point, Length: float32(shut), MaxForce: huge, Give: float32(seamGive * d.body.Model.Spacing)}
		if step.from.seconds-d.addedAt < sewingSeconds {
			from, to := gap(s, step.from), gap(s, step.to)
			leash.Anchor, leash.Drift, leash.Length = from.Pack(), from.Sub(to).Scale(1/step.length).Pack(), 0
		}
		for k := range leash.V {
			leash.V[k] += int32(d.body.First)
		}
		system.Leashes = append(system.Leashes, leash)
	}
}
