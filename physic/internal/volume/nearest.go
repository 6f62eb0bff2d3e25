package volume

import (
	"math"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// Hit is the point of a surface that is nearest to another.
type Hit struct {
	Triangle int32 // -1 if there is none
	Point    vec.Packed
	s, t     float32 // the weights of the triangle's second and third corners
	squared  float32 // the distance
}

// Miss is no hit.
var Miss = Hit{Triangle: -1, squared: math.MaxFloat32}

// try replaces the hit if a triangle has a nearer point.
func (h *Hit) try(triangle int32, corners *[3]vec.Packed, p vec.Packed) {
	a, b, r := corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), p.Sub(corners[0])
	aa, ab, bb, ra, rb := a.Dot(a), a.Dot(b), b.Dot(b), r.Dot(a), r.Dot(b)
	det, s, t := aa*bb-ab*ab, ra*bb-rb*ab, rb*aa-ra*ab
	switch {
	case s >= 0 && t >= 0 && s+t <= det && det > 0:
		s, t = s/det, t/det
	case t < 0 && (s > 0 || ra > 0) && (s+t <= det || ra < aa):
		s, t = unit(ra/aa), 0
	case s < 0 && (s+t <= det || rb < bb):
		s, t = 0, unit(rb/bb)
	default:
		t = unit((rb - ra + aa - ab) / (aa + bb - 2*ab))
		s = 1 - t
	}
	way := a.Scale(s).Add(b.Scale(t))
	if d := r.Sub(way); d.Dot(d) < h.squared {
		*h = Hit{triangle, corners[0].Add(way), s, t, d.Dot(d)}
	}
}

// unit clamps to 0 to 1, and takes NaN, from a side of no length, to 0.
func unit(t float32) float32 {
	if t > 1 {
		return 1
	}
	if t > 0 {
		return t
	}
	return 0
}

// On returns the nearest point of one triangle.
func (v *Volume) On(triangle int32, p vec.Packed) Hit {
	h := Miss
	v.tryTriangle(&h, triangle, p)
	return h
}

func (v *Volume) tryTriangle(h *Hit, triangle int32, p vec.Packed) {
	c := &v.Triangles[triangle]
	h.try(triangle, &[3]vec.Packed{v.x[c[0]], v.x[c[1]], v.x[c[2]]}, p)
}

// Walk goes over the surface from a triangle, for as long as that brings it nearer to a point.
func (v *Volume) Walk(from int32, p vec.Packed) Hit {
	h := v.On(from, p)
	for from = -1; from != h.Triangle && (h.s == 0 || h.t == 0 || h.s+h.t >= 1); {
		from = h.Triangle
		corner := 0
		if max(h.s, h.t) > 1-h.s-h.t {
			corner = 1
			if h.t > h.s {
				corner = 2
			}
		}
		for _, t := range v.around.At(v.Triangles[from][corner]) {
			v.tryTriangle(&h, t, p)
		}
	}
	return h
}

// Nearest improves on a hit, or on [Miss]. It looks only at parts of the surface that are within a reach
// of the point, plus their own travel, and leaves out those that are hidden.
func (v *Volume) Nearest(h *Hit, p vec.Packed, reach float32) {
	v.findHidden.Do(v.hide)
	type pending struct {
		node    int32
		squared float32
	}
	var stack [bvh.MaxDepth + 2]pending
	stack[0].squared = v.nodes[0].squaredDistance(p)
	for top := 1; top > 0; {
		top--
		next := stack[top]
		for n := &v.nodes[next.node]; next.squared < h.squared && next.squared <= (reach+n.travel)*(reach+n.travel); n = &v.nodes[next.node] {
			if n.count > 0 {
				v.tryLeaf(h, n, p)
				break
			}
			far := pending{n.first + 1, v.nodes[n.first+1].squaredDistance(p)}
			next = pending{n.first, v.nodes[n.first].squaredDistance(p)}
			if far.squared < next.squared {
				next, far = far, next
			}
			if far.squared < h.squared {
				stack[top] = far
				top++
			}
		}
	}
}

func (v *Volume) tryLeaf(h *Hit, n *node, p vec.Packed) {
	for slot := n.first; slot < n.first+n.count; slot++ {
		t := v.tree.Order[slot]
		if v.hidden[t] == seen {
			h.try(t, &v.slots[slot], p)
			continue
		}
		nearer := *h
		nearer.try(t, &v.slots[slot], p)
		if nearer.squared < h.squared && v.hidden[t] == buried && !v.Covered(&nearer) {
			*h = nearer
		}
	}
}

func (n *node) squaredDistance(p vec.Packed) float32 {
	x, y, z := min(p.X-n.low[0], n.high[0]-p.X, 0), min(p.Y-n.low[1], n.high[1]-p.Y, 0), min(p.Z-n.low[2], n.high[2]-p.Z, 0)
	return x*x + y*y + z*z
}

// Shown reports whether a hit is on a part of the surface that [Volume.Nearest] would give.
func (v *Volume) Shown(h *Hit) bool {
	v.findHidden.Do(v.hide)
	return v.hidden[h.Triangle] == seen || v.hidden[h.Triangle] == buried && !v.Covered(h)
}

// Side returns the way out of the volume at a hit, and how far a point is along it, which is negative inside.
func (v *Volume) Side(h *Hit, p vec.Packed) (outward vec.Packed, height float32) {
	normal, away, distance := v.normal(h.Triangle), p.Sub(h.Point), vec.Sqrt(h.squared)
	area := normal.Len()
	normal = normal.Scale(1 / (area + math.SmallestNonzeroFloat32))
	along := away.Dot(normal)
	switch {
	case h.squared <= 1e-6*area: // too near for the way to it to mean much
		return normal, along
	case along > distance/2 || !v.Inside(p):
		return away.Scale(1 / distance), distance
	}
	return away.Scale(-1 / distance), -distance
}

// MoveAt returns how far a point of the surface moves in the step.
func (v *Volume) MoveAt(h *Hit) vec.Packed {
	c := &v.Triangles[h.Triangle]
	return v.end[c[0]].Sub(v.x[c[0]]).Scale(1 - h.s - h.t).Add(v.end[c[1]].Sub(v.x[c[1]]).Scale(h.s)).Add(v.end[c[2]].Sub(v.x[c[2]]).Scale(h.t))
}
