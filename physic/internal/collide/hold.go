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

// locate fills in the rest of a point, which keeps a share of its thickness.
func (s *Scene) locate(p *clothPoint, f *Surface, share float64) {
	p.at, p.move = p.At(s.Start), p.At(s.at.V).Scale(float32(s.elapsed))
	p.gap, p.spare = float32(share*f.radiusAt(p.V[0])+s.solid.Radius), float32(0.3*f.Radius+0.05*f.Spacing+f.Ahead+unforeseenSpeed*s.elapsed)
}

// A vertex's two holds have these in place of a feature's number.
const nearestHold, secondHold = -2, -1

// holdVertices finds each vertex's nearest point of the solid.
func (s *Scene) holdVertices(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f, inside := t.surface, solid.volume
	old, sagittas := s.holdsFrom(f.vertices[t.first], nearestHold), inside.Sagittas(f.Spacing)
	mostSagitta := float32(volume.MostSagitta * f.Spacing)
	var points [kernel.PacketLanes]clothPoint
	var holds [kernel.PacketLanes][2]*Hold
	var queries [kernel.PacketLanes]volume.Query
	for vertices := range slices.Chunk(f.vertices[t.first:t.end], kernel.PacketLanes) {
		for l, v := range vertices {
			p, q := &points[l], &queries[l]
			p.V[0], p.Weight[0], p.Count = v, 1, 1
			s.locate(p, f, 1)
			holds[l][0], holds[l][1] = old.find(holdKey(v, nearestHold)), old.find(holdKey(v, secondHold))
			q.Hit, q.At = volume.Miss, p.at
			q.Reach = p.gap + mostSagitta + p.spare + kernel.Closing*p.move.Sub(inside.Move).Len()
			if last := holds[l][0]; last != nil {
				inside.Try(&q.Hit, last.Triangle, p.at)
				q.Reach = math.MaxFloat32
				if !inside.Shown(&q.Hit) {
					q.Hit = volume.Miss
				}
			}
		}
		inside.NearestEach(queries[:len(vertices)], &t.packet)
		for l, v := range vertices {
			h, own, p := &queries[l].Hit, &s.probes[v], &points[l]
			own.normal, own.left, own.hint = vec.Packed{W: math.MaxFloat32}, math.MaxFloat32, h.Triangle
			if h.Triangle < 0 {
				continue
			}
			w := way{solid: solid, hit: *h}
			w.normal, w.height = inside.Side(h, p.at)
			own.normal, own.left = w.normal, w.height-p.closing(&w)
			own.normal.W = w.height
			if s.at.Load[v].W == 0 || own.left > p.gap+mostSagitta+p.spare {
				continue
			}
			p.gap += inside.SagittaAt(sagittas, h)
			if !(own.left > p.gap+p.spare) {
				s.holdVertex(t, p, &w, old.orNew(holds[l][0], v, nearestHold), old.orNew(holds[l][1], v, secondHold))
			}
		}
	}
}

// holdVertex holds one that is about to touch. In a crease it keeps the other side too.
func (s *Scene) holdVertex(t *stint, p *clothPoint, w *way, first, second Hold) {
	other, found := s.otherSide(p, w, first.Triangle, second.Triangle)
	if found && first.Triangle >= 0 && s.solid.volume.Walk(first.Triangle, p.at).Triangle == other.hit.Triangle {
		first.Forces, second.Forces = second.Forces, first.Forces
	}
	inside := w.height < 0
	pinched := s.hold(t, p, w, &first, found)
	if found && !pinched {
		s.hold(t, p, &other, &second, false)
	}
	if !pinched && inside {
		t.sunk++
	}
}

// closing returns how far the step is likely to bring the point toward a surface.
func (p *clothPoint) closing(w *way) float32 {
	return kernel.Closing * max(0, w.normal.Dot(w.solid.volume.MoveAt(&w.hit).Sub(p.move)))
}

// otherSide returns a surface that a vertex had a hold on, if that is still near and faces another way than its nearest.
func (s *Scene) otherSide(p *clothPoint, nearest *way, triangles ...int32) (other way, found bool) {
	for _, old := range triangles {
		if old < 0 || old == nearest.hit.Triangle || nearest.height < 0 {
			continue
		}
		other = s.solid.wayTo(s.solid.volume.Walk(old, p.at), p.at)
		if other.normal.Dot(nearest.normal) < creaseCos && other.height > 0 && other.height-p.closing(&other) < p.gap+p.spare {
			return other, true
		}
	}
	return other, false
}

// hold adds the constraint that keeps a point outside a surface, and reports whether it is pinched there. It may turn the way.
func (s *Scene) hold(t *stint, p *clothPoint, w *way, last *Hold, crowded bool) (pinched bool) {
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
	t.holds = append(t.holds, madeHold{Hold: *last, pinched: pinched})
	made := &t.holds[len(t.holds)-1]
	c := &made.contact
	c.Point = p.Point
	w.setContact(c, float64(p.gap)-s.solid.Radius, s.elapsed)
	c.Friction, c.Give = float32(math.Sqrt(f.frictionAt(p.V[0])*s.solid.Friction)), float32(scriptedGive*f.Spacing)
	pressed := last.Squeezed || last.Triangle < 0 || last.Normal*s.at.Load[p.V[0]].W > squeezingLoad
	made.Squeezed = pressed && !pinched && s.probes[p.V[0]].left < nearFactor*p.gap && s.squeezed(f, w)
	if made.Squeezed {
		c.Give *= squeezedShare
		c.Offset += p.gap - float32(f.Radius)
	}
	made.Triangle = w.hit.Triangle
	last.resume(c)
	return pinched
}
