package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/volume"
)

// clothPoint is a point of cloth in a step.
type clothPoint struct {
	constraint.Point
	at, move vec.Packed
	gap      float32 // m that it keeps from the solid's surface
	spare    float32 // m that it may move besides
}

func (s *Scene) pointAt(f *Surface, point constraint.Point, share float64) clothPoint {
	return clothPoint{
		point, point.At(s.Start), point.At(s.at.V).Scale(float32(s.elapsed)),
		float32(share*f.radiusAt(point.V[0]) + s.solid.Radius), float32(0.3*f.Radius + 0.05*f.Spacing + f.Ahead + unforeseenSpeed*s.elapsed),
	}
}

// A vertex's two holds have these in place of a feature's number.
const nearestHold, secondHold = -2, -1

// holdVertices finds each vertex's nearest point of the solid.
func (s *Scene) holdVertices(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f, inside := t.surface, solid.volume
	old, sagittas := s.holdsFrom(f.vertices[t.first], nearestHold), inside.Sagittas(f.Spacing)
	var points [kernel.PacketLanes]clothPoint
	var holds [kernel.PacketLanes][2]Hold
	var queries [kernel.PacketLanes]volume.Query
	for vertices := range slices.Chunk(f.vertices[t.first:t.end], kernel.PacketLanes) {
		for l, v := range vertices {
			p, q := &points[l], &queries[l]
			*p = s.pointAt(f, vertexPoint(v), 1)
			holds[l][0], holds[l][1] = old.take(v, nearestHold), old.take(v, secondHold)
			q.Hit, q.At = volume.Miss, p.at
			q.Reach = p.gap + float32(volume.MostSagitta*f.Spacing) + p.spare + kernel.Closing*p.move.Sub(inside.Move).Len()
			if last := holds[l][0].Triangle; last >= 0 {
				q.Hit, q.Reach = inside.On(last, p.at), math.MaxFloat32
				if !inside.Shown(&q.Hit) {
					q.Hit = volume.Miss
				}
			}
		}
		inside.NearestEach(queries[:len(vertices)], &t.packet)
		for l, v := range vertices {
			h := &queries[l].Hit
			s.probes[v] = probe{normal: vec.Packed{W: math.MaxFloat32}, left: math.MaxFloat32, hint: h.Triangle}
			if h.Triangle >= 0 {
				points[l].gap += inside.SagittaAt(sagittas, h)
				s.holdVertex(t, &points[l], solid.wayTo(*h, points[l].at), holds[l][0], holds[l][1])
			}
		}
	}
}

// holdVertex holds one that is about to touch. In a crease it keeps the other side too.
func (s *Scene) holdVertex(t *stint, p *clothPoint, w way, first, second Hold) {
	own := &s.probes[p.V[0]]
	own.normal, own.left = w.normal, w.height-p.closing(&w)
	own.normal.W = w.height
	if s.at.Load[p.V[0]].W == 0 || own.left > p.gap+p.spare {
		return
	}
	other, found := s.otherSide(p, &w, first, second)
	if found && first.Triangle >= 0 && s.solid.volume.Walk(first.Triangle, p.at).Triangle == other.hit.Triangle {
		first.Forces, second.Forces = second.Forces, first.Forces
	}
	pinched := s.hold(t, p, w, first, found)
	if found && !pinched {
		s.hold(t, p, other, second, false)
	}
	if !pinched && w.height < 0 {
		t.sunk++
	}
}

// closing returns how far the step is likely to bring the point toward a surface.
func (p *clothPoint) closing(w *way) float32 {
	return kernel.Closing * max(0, w.normal.Dot(w.solid.volume.MoveAt(&w.hit).Sub(p.move)))
}

// otherSide returns a surface that a vertex had a hold on, if that is still near and faces another way than its nearest.
func (s *Scene) otherSide(p *clothPoint, nearest *way, holds ...Hold) (other way, found bool) {
	for _, old := range holds {
		if old.Triangle < 0 || old.Triangle == nearest.hit.Triangle || nearest.height < 0 {
			continue
		}
		other = s.solid.wayTo(s.solid.volume.Walk(old.Triangle, p.at), p.at)
		if other.normal.Dot(nearest.normal) < creaseCos && other.height > 0 && other.height-p.closing(&other) < p.gap+p.spare {
			return other, true
		}
	}
	return other, false
}

// hold adds the constraint that keeps a point outside a surface, and reports whether it is pinched there.
func (s *Scene) hold(t *stint, p *clothPoint, w way, last Hold, crowded bool) (pinched bool) {
	f, inside := t.surface, s.solid.volume
	pinched = (crowded || w.height < p.gap/2) && inside.Covered(&w.hit)
	move := p.move.Sub(inside.MoveAt(&w.hit))
	approach := -move.Dot(w.normal)
	if free := w.height - p.gap; free > p.gap && approach > 0 { // face where it will arrive, or a vertex that passes by would be stopped
		there := p.at.Add(move.Scale(min(1, free/approach)))
		h := inside.Walk(w.hit.Triangle, there)
		if away := there.Sub(h.Point); away.Dot(w.normal) > 0 && away.Dot(p.at.Sub(h.Point)) > p.gap*away.Len() {
			w.hit, w.normal = h, away.Scale(1/away.Len())
		}
	} else if last.Normal > 0 && !pinched {
		t.slide = max(t.slide, move.Add(w.normal.Scale(approach)).Len()*slideShare)
	}
	c := w.contact(p.Point, float64(p.gap)-s.solid.Radius, s.elapsed)
	c.Friction, c.Give = float32(math.Sqrt(f.frictionAt(p.V[0])*s.solid.Friction)), float32(scriptedGive*f.Spacing)
	pressed := last.Squeezed || last.Triangle < 0 || last.Normal*s.at.Load[p.V[0]].W > squeezingLoad
	last.Squeezed = pressed && !pinched && s.probes[p.V[0]].left < nearFactor*p.gap && s.squeezed(f, &w)
	if last.Squeezed {
		c.Give *= squeezedShare
		c.Offset += p.gap - float32(f.Radius)
	}
	last.Triangle = w.hit.Triangle
	last.resume(&c)
	t.holds = append(t.holds, madeHold{last, c, pinched})
	return pinched
}
