package collide

import (
	"math"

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
		float32(share*f.radiusAt(point.V[0]) + s.solid.Radius), float32(0.3*f.Radius + 0.05*f.Spacing + unforeseenSpeed*s.elapsed),
	}
}

// holdVertices finds each vertex's nearest point of the solid. One that sits in a crease keeps the other side too.
func (s *Scene) holdVertices(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f, inside := t.surface, solid.volume
	old, sagittas := s.holdsFrom(f.vertices[t.first]), inside.Sagittas(f.Spacing)
	for _, v := range f.vertices[t.first:t.end] {
		second, first := take(&old, Hold{Solid: solid.first, Vertex: v, Other: -2}), take(&old, Hold{Solid: solid.first, Vertex: v, Other: -1})
		p, h := s.pointAt(f, vertexPoint(v), 1), volume.Miss
		reach := p.gap + float32(volume.MostSagitta*f.Spacing) + p.spare + kernel.Closing*p.move.Sub(inside.Move).Len()
		if first.Triangle >= 0 {
			h, reach = inside.On(first.Triangle, p.at), math.MaxFloat32
			if !inside.Shown(&h) {
				h = volume.Miss
			}
		}
		inside.Nearest(&h, p.at, reach)
		s.probes[v] = probe{normal: vec.Packed{W: math.MaxFloat32}, left: math.MaxFloat32, hint: h.Triangle}
		if h.Triangle < 0 {
			continue
		}
		w := solid.wayTo(h, p.at)
		p.gap += inside.SagittaAt(sagittas, &h)
		s.probes[v].normal, s.probes[v].left = w.normal, w.height-p.closing(&w)
		s.probes[v].normal.W = w.height
		if s.at.Load[v].W == 0 || s.probes[v].left > p.gap+p.spare {
			continue
		}
		other, found := s.otherSide(&p, &w, first, second)
		if found && first.Triangle >= 0 && inside.Walk(first.Triangle, p.at).Triangle == other.hit.Triangle {
			first.Forces, second.Forces = second.Forces, first.Forces
		}
		pinched := s.hold(t, &p, w, first, found)
		if found && !pinched {
			s.hold(t, &p, other, second, false)
		}
		if !pinched && w.height < 0 {
			t.sunk++
		}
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
	if !pinched && s.probes[p.V[0]].left < nearFactor*p.gap && s.squeezed(f, &w) {
		c.Give *= squeezedShare
		c.Offset += p.gap - float32(f.Radius)
	}
	last.Triangle = w.hit.Triangle
	t.holds = append(t.holds, madeHold{last, last.resume(c), pinched})
	return pinched
}

// holdEdges holds the edges that would cut a corner of the solid between their vertices.
func (s *Scene) holdEdges(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f := t.surface
	old, gap := s.holdsFrom(f.first+f.Edges[t.first].V[0]), float32(edgeShare*f.Radius+solid.Radius)
	for i := t.first; i < t.end; i++ {
		from, to := f.first+f.Edges[i].V[0], f.first+f.Edges[i].V[1]
		a, b := &s.probes[from], &s.probes[to]
		if min(a.normal.W, b.normal.W) < 0 || max(a.left, b.left) == math.MaxFloat32 {
			continue
		}
		// Over a bulge, the height along the edge is at least that of its tangents at the two ends.
		edge := s.Start[to].Sub(s.Start[from])
		falling, rising := a.normal.Dot(edge), b.normal.Dot(edge)
		along := (a.normal.W - b.normal.W + rising) / (rising - falling)
		if !(falling < 0 && rising > 0 && along > 0.1 && along < 0.9) || min(a.left+falling*along, b.left-rising*(1-along)) > nearFactor*gap {
			continue
		}
		point := constraint.Point{V: [4]int32{from, to}, Weight: [4]float32{1 - along, along}, Count: 2}
		s.holdBetween(t, point, a.hint, take(&old, Hold{Solid: solid.first, Vertex: from, Other: to}))
	}
}

// holdFaces holds the triangles that a tip of the solid, such as a finger's, would pierce between their edges.
func (s *Scene) holdFaces(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f := t.surface
	probes, x, gap := s.probes[f.first:], s.Start[f.first:], float32(edgeShare*f.Radius+solid.Radius)
	for _, v := range f.Triangles[t.first:t.end] {
		a, b, c := &probes[v[0]], &probes[v[1]], &probes[v[2]]
		if max(a.left, b.left, c.left) == math.MaxFloat32 || min(a.normal.W, b.normal.W, c.normal.W) < 0 || a.normal.Dot(b.normal) > creaseCos && a.normal.Dot(c.normal) > creaseCos {
			continue
		}
		// The tangent planes at the corners are equally far from one point of the triangle, which is over the tip.
		u, w := x[v[1]].Sub(x[v[0]]), x[v[2]].Sub(x[v[0]])
		ab, ac := a.normal.Sub(b.normal), a.normal.Sub(c.normal)
		toB, toC := b.normal.W-b.normal.Dot(u)-a.normal.W, c.normal.W-c.normal.Dot(w)-a.normal.W
		det := ab.Dot(u)*ac.Dot(w) - ab.Dot(w)*ac.Dot(u)
		second, third := (toB*ac.Dot(w)-toC*ab.Dot(w))/det, (toC*ab.Dot(u)-toB*ac.Dot(u))/det
		fall := a.normal.Dot(u)*second + a.normal.Dot(w)*third
		if !(min(second, third, 1-second-third) > 0.1 && fall < 0) || a.normal.W+fall+min(a.left-a.normal.W, b.left-b.normal.W, c.left-c.normal.W) > nearFactor*gap {
			continue
		}
		point := constraint.Point{V: [4]int32{f.first + v[0], f.first + v[1], f.first + v[2]}, Weight: [4]float32{1 - second - third, second, third}, Count: 3}
		s.holdBetween(t, point, a.hint, Hold{})
	}
}

// holdBetween holds a point of an edge or a face, if it is about to touch. Hint is a triangle of the solid near it.
func (s *Scene) holdBetween(t *stint, point constraint.Point, hint int32, last Hold) {
	p, inside := s.pointAt(t.surface, point, edgeShare), s.solid.volume
	h := inside.Walk(hint, p.at)
	inside.Nearest(&h, p.at, math.MaxFloat32)
	w := s.solid.wayTo(h, p.at)
	if w.height > -p.gap && w.height-p.closing(&w) < p.gap+p.spare {
		s.hold(t, &p, w, last, false)
	}
}
