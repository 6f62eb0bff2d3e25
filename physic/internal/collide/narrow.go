package collide

import (
	"math"

	"github.com/drape/drape/physic/internal/kernel"
)

// examine measures a pair at End, and notes whether it collides or may touch next.
func (s *Scene) examine(c *chunk, q *kernel.Quad, t terms) {
	p := new(Pair)
	p.set(q)
	var start, end quad
	s.follow(p, &start, &end)
	var g gap
	g.measure(&end, p.Split)
	moved := g.normal.Scale(g.distance).Sub(start.sum(&g.weights))
	slide := moved.Len()
	ahead := min(mostAhead*t.spacing, kernel.Sliding*slide-kernel.Closing*min(0, moved.Dot(g.normal)))
	kept := s.keptGap(p, &g, &end, &t)
	near := kept > 0 && g.distance < t.within(kept)+t.fall+ahead
	if near {
		c.near, c.outcome.Slide = append(c.near, *q), max(c.outcome.Slide, slide/t.spacing)
	}

	if floor := t.core + skinShare*t.thickness; g.distance < floor || start.clearance(p.Split, g.normal) < floor {
		switch s.narrowPhase(p, &start, &end, t, &g) {
		case collision:
			c.outcome.add(Outcome{Collisions: 1, Depth: (floor - g.normal.Dot(end.sum(&g.weights))) / t.spacing})
			if !near {
				c.near = append(c.near, *q)
			}
		case touching:
			c.touching = append(c.touching, p.V[:]...)
		case safe:
		}
	}
}

// within returns the distance at which a pair that keeps a gap is always a
// constraint. That covers wherever Resolve may leave it, or it would collide again.
func (t terms) within(kept float64) float64 {
	return t.core + max(nearFactor*kept, 6*skinShare*t.thickness)
}

// keptGap returns the gap that a pair's constraint keeps, or 0 if it needs none.
func (s *Scene) keptGap(p *Pair, g *gap, q *quad, t *terms) float64 {
	first, second := s.owner[p.V[0]], s.owner[p.V[3]]
	kept := t.rim()
	switch {
	case p.Split == 2 && !g.inner: // a vertex and a face cover it
		return 0
	case p.Split == 1 && first.Kind == Deformable:
		if normal := q[2].Sub(q[1]).Cross(q[3].Sub(q[1])); g.inner || normal.Dot(g.normal)*normal.Dot(g.normal) > 0.98*normal.Dot(normal) {
			kept = t.thickness
		}
	}
	if first != second {
		return kept
	}
	if first.Seam != nil && first.onSeam(p.V[:p.Split]) && first.onSeam(p.V[p.Split:]) {
		kept *= seamShare
	}
	if apart, least := first.Rest[p.V[0]-first.first].Sub(first.Rest[p.V[3]-first.first]), float32(kept/restShare)+2*first.shape.longest; apart.Dot(apart) > least*least {
		return kept
	}
	var rest quad
	for k, v := range p.V {
		rest[k] = first.Rest[v-first.first].V()
	}
	if rest.clearance(p.Split, rest.sum(&g.weights).Unit())*restShare >= kept {
		return kept
	}
	var atRest gap
	atRest.measure(&rest, p.Split)
	return max(min(kept, restShare*atRest.distance), 1e-3*t.spacing)
}

func (f *Surface) onSeam(vertices []int32) bool {
	for _, v := range vertices {
		if f.Seam[v-f.first] {
			return true
		}
	}
	return false
}

type verdict int

const (
	safe verdict = iota
	collision
	touching // the pair starts with no gap, so it has no sides to keep
)

// narrowPhase follows a pair's motion. After a collision, g is its gap just before,
// but with the distance that the pair should end at.
func (s *Scene) narrowPhase(p *Pair, start, end *quad, t terms, g *gap) verdict {
	g.measure(start, p.Split)
	// A gap is no narrower than about sixteen roundings of a position.
	least := 1e-6 * (math.Abs(start[0].X) + math.Abs(start[0].Y) + math.Abs(start[0].Z) + t.spacing)
	first := g.distance - t.core
	switch {
	case first < least/8 && t.core == 0:
		return touching
	case first <= 0 || s.Tangled && s.released(p, g) || s.pinched(p):
		return safe
	}
	skin := skinShare * t.thickness
	floor := max(min(skin, first/2), min(least, first))
	if !g.collides(start, end, p.Split, t.core+floor, t.core+1.4*floor) {
		return safe
	}
	g.distance = t.core + max(min(first, 4*skin), min(2*skin, 2*first)+2*least)
	return collision
}
