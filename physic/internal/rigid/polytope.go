package rigid

import (
	"math"

	"github.com/drape/drape/internal/vec"
)

// corner is a point of a polytope, with the vertices it came from.
type corner struct {
	at   vec.V
	a, b int32
}

// facet is a triangle of a polytope, counter-clockwise from outside.
type facet struct {
	corners [3]int32
	across  [3]int32 // the facet beyond the edge that starts at each corner
	normal  vec.V    // not normalised, so that it is exact for integer corners
	length  float64  // of normal
	removed bool
}

// rim is an edge of a facet that stays, beside one that goes.
type rim struct{ facet, edge int32 }

// polytope is a convex surface that grows a point at a time. Both the hull
// builder and the overlap search are this, with different ways to pick points.
type polytope struct {
	corners []corner
	facets  []facet
	horizon []rim
	carved  []int32 // the facets that the last point removed
}

// seed starts with a large tetrahedron inside a convex set, given by its
// farthest point in any direction. If the set is no thicker than the tolerance,
// it returns false and a direction in which it is flat.
func (p *polytope) seed(support func(vec.V) corner, tolerance float64) (flat vec.V, ok bool) {
	var a, b corner
	for _, axis := range [3]vec.V{{X: 1}, {Y: 1}, {Z: 1}} {
		lo, hi := support(axis.Neg()), support(axis)
		if hi.at.Sub(lo.at).LenSquared() > b.at.Sub(a.at).LenSquared() {
			a, b = lo, hi
		}
	}
	if b.at.Sub(a.at).Len() <= tolerance {
		return vec.V{Y: 1}, false
	}
	farthest := func(directions ...vec.V) (best corner, reach float64) {
		for _, d := range directions {
			if c := support(d); c.at.Sub(a.at).Dot(d) > reach {
				best, reach = c, c.at.Sub(a.at).Dot(d)
			}
		}
		return best, reach
	}
	u, v := tangents(b.at.Sub(a.at).Unit())
	c, width := farthest(u, u.Neg(), v, v.Neg())
	if width <= tolerance {
		return u, false
	}
	normal := b.at.Sub(a.at).Cross(c.at.Sub(a.at)).Unit()
	d, height := farthest(normal, normal.Neg())
	if height <= tolerance {
		return normal, false
	}
	if d.at.Sub(a.at).Dot(normal) > 0 {
		b, c = c, b
	}
	p.corners, p.facets = append(p.corners[:0], a, b, c, d), p.facets[:0]
	p.addFacet([3]int32{0, 1, 2}, [3]int32{1, 2, 3})
	p.addFacet([3]int32{1, 0, 3}, [3]int32{0, 3, 2})
	p.addFacet([3]int32{2, 1, 3}, [3]int32{0, 1, 3})
	p.addFacet([3]int32{0, 2, 3}, [3]int32{0, 2, 1})
	return vec.V{}, true
}

func (p *polytope) addFacet(corners, across [3]int32) {
	a := p.corners[corners[0]].at
	normal := p.corners[corners[1]].at.Sub(a).Cross(p.corners[corners[2]].at.Sub(a))
	length := max(normal.Len(), math.SmallestNonzeroFloat64)
	p.facets = append(p.facets, facet{corners: corners, across: across, normal: normal, length: length})
}

// height returns how far a point is outside a facet's plane.
func (p *polytope) height(f *facet, point vec.V) float64 {
	return f.normal.Dot(point.Sub(p.corners[f.corners[0]].at)) / f.length
}

// expand adds a point that is outside the given facet, replacing all the facets
// that it is outside of by more than the tolerance. It reports false, and the
// polytope is spoilt, if rounding has left those facets with more than one rim.
func (p *polytope) expand(outsideOf int32, c corner, tolerance float64) bool {
	p.horizon, p.carved = p.horizon[:0], append(p.carved[:0], outsideOf)
	p.facets[outsideOf].removed = true
	for edge := range int32(3) {
		p.carve(outsideOf, edge, c.at, tolerance)
	}
	apex, first, n := int32(len(p.corners)), int32(len(p.facets)), int32(len(p.horizon))
	p.corners = append(p.corners, c)
	for i := range n {
		edge, next := p.horizon[i], p.horizon[(i+1)%n]
		kept := &p.facets[edge.facet]
		from, to := kept.corners[(edge.edge+1)%3], kept.corners[edge.edge]
		if to != p.facets[next.facet].corners[(next.edge+1)%3] {
			return false
		}
		kept.across[edge.edge] = first + i
		p.addFacet([3]int32{from, to, apex}, [3]int32{edge.facet, first + (i+1)%n, first + (i+n-1)%n})
	}
	return n >= 3
}

// carve crosses an edge of a removed facet. Going depth first lists the horizon in order.
func (p *polytope) carve(from, edge int32, point vec.V, tolerance float64) {
	index := p.facets[from].across[edge]
	f := &p.facets[index]
	if f.removed {
		return
	}
	var back int32
	for back < 2 && f.corners[(back+1)%3] != p.facets[from].corners[edge] {
		back++
	}
	if p.height(f, point) <= tolerance {
		p.horizon = append(p.horizon, rim{index, back})
		return
	}
	f.removed = true
	p.carved = append(p.carved, index)
	p.carve(index, (back+1)%3, point, tolerance)
	p.carve(index, (back+2)%3, point, tolerance)
}
