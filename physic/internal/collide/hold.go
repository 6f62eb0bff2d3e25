package collide

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/volume"
)

// sample is a point of cloth in a step.
type sample struct {
	constraint.Point
	at, move vec.Packed
	gap      float32 // m that it keeps from the solid's surface
	spare    float32 // m that it may move besides
}

func (s *Scene) sampleAt(f *Surface, point constraint.Point, share float64) sample {
	return sample{
		point, point.At(s.Start), point.At(s.at.V).Scale(float32(s.elapsed)),
		float32(share*f.Radius + s.solid.Radius), float32(0.3*f.Radius + 0.05*f.Spacing + 20*s.elapsed*s.elapsed),
	}
}

// holdVertices finds each vertex's nearest point of the solid. One that sits in a crease keeps the other side too.
func (s *Scene) holdVertices(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f, inside := t.surface, solid.volume
	old, sagittas := s.holdsFrom(f.vertices[t.first]), inside.Sagittas(f.Spacing)
	for _, v := range f.vertices[t.first:t.end] {
		second, first := take(&old, Hold{Solid: solid.first, Vertex: v, Other: -2}), take(&old, Hold{Solid: solid.first, Vertex: v, Other: -1})
		p, h := s.sampleAt(f, vertexPoint(v), 1), volume.Miss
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
func (p *sample) closing(w *way) float32 {
	return kernel.Closing * max(0, w.normal.Dot(w.solid.volume.MoveAt(&w.hit).Sub(p.move)))
}

// otherSide returns a surface that a vertex had a hold on, if that is still near and faces another way than its nearest.
func (s *Scene) otherSide(p *sample, nearest *way, holds ...Hold) (other way, found bool) {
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
func (s *Scene) hold(t *stint, p *sample, w way, last Hold, crowded bool) (pinched bool) {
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
	c.Friction, c.Give = float32(math.Sqrt(f.Friction*s.solid.Friction)), float32(kGive*f.Spacing)
	if !pinched && s.probes[p.V[0]].left < p.gap*kSqLeft && s.squeezed(f, &w) {
		c.Give *= kSqGive
		c.Offset += (p.gap - float32(f.Radius)) * kSqMargin
	}
	last.Triangle = w.hit.Triangle
	t.holds = append(t.holds, madeHold{last, last.resume(c), pinched})
	return pinched
}

// holdEdges holds the edges that would cut a corner of the solid between their vertices.
func (s *Scene) holdEdges(task, _ int) {
	t, solid := &s.stints[task], s.solid
	f, inside := t.surface, solid.volume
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
		p := s.sampleAt(f, constraint.Point{V: [4]int32{from, to}, Weight: [4]float32{1 - along, along}, Count: 2}, edgeShare)
		h := inside.Walk(a.hint, p.at)
		inside.Nearest(&h, p.at, math.MaxFloat32)
		w := solid.wayTo(h, p.at)
		if w.height > -p.gap && w.height-p.closing(&w) < p.gap+p.spare {
			s.hold(t, &p, w, take(&old, Hold{Solid: solid.first, Vertex: from, Other: to}), false)
		}
	}
}
