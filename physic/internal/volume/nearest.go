package volume

import (
	"math"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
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

// Try replaces a hit if a triangle has a nearer point.
func (v *Volume) Try(h *Hit, triangle int32, p vec.Packed) {
	corners := &v.Triangles[triangle]
	origin := v.x[corners[0]]
	a, b, r := v.x[corners[1]].Sub(origin), v.x[corners[2]].Sub(origin), p.Sub(origin)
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
		h.Triangle, h.Point, h.s, h.t, h.squared = triangle, origin.Add(way), s, t, d.Dot(d)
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
	v.Try(&h, triangle, p)
	return h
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
			if t != from {
				v.Try(&h, t, p)
			}
		}
	}
	return h
}

// Nearest improves on a hit, or on [Miss]. It looks only at parts of the surface that are within a reach
// of the point, plus their own travel, and leaves out those that are hidden.
func (v *Volume) Nearest(h *Hit, p vec.Packed, reach float32) {
	v.findHidden.Do(v.hide)
	type pending struct {
		node    *kernel.Node
		squared float32
	}
	var stack [bvh.MaxDepth + 2]pending
	stack[0] = pending{&v.nodes[0], v.nodes[0].SquaredDistance(p)}
	for top := 1; top > 0; {
		top--
		for next := stack[top]; next.squared < h.squared && next.squared <= (reach+next.node.High.W)*(reach+next.node.High.W); {
			if next.node.Faces > 0 {
				v.tryLeaf(h, next.node, p)
				break
			}
			children := v.nodes[next.node.Below/kernel.NodeSize:]
			far := pending{&children[1], children[1].SquaredDistance(p)}
			next = pending{&children[0], children[0].SquaredDistance(p)}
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

func (v *Volume) tryLeaf(h *Hit, n *kernel.Node, p vec.Packed) {
	for _, f := range n.Of(v.faces) {
		if v.hidden[f.Number] == seen {
			v.Try(h, f.Number, p)
			continue
		}
		nearer := *h
		v.Try(&nearer, f.Number, p)
		if nearer.squared < h.squared && v.Shown(&nearer) {
			*h = nearer
		}
	}
}

// Query is the arguments of [Volume.Nearest].
type Query struct {
	Hit   Hit
	At    vec.Packed
	Reach float32
}

// NearestEach answers as many queries as a packet holds, and is several times quicker for it. The packet is scratch space.
func (v *Volume) NearestEach(queries []Query, packet *kernel.Packet) {
	*packet = kernel.Packet{}
	for l := range queries {
		q := &queries[l]
		packet.At[0][l], packet.At[1][l], packet.At[2][l] = q.At.X, q.At.Y, q.At.Z
		packet.Reach[l], packet.Squared[l], packet.Face[l] = q.Reach, q.Hit.squared, q.Hit.Triangle
		if min(q.Hit.squared, q.Reach) == math.MaxFloat32 { // a packet does not take the nearer branch first, so it needs a bound
			packet.Squared[l] = 0
		}
	}
	v.kernels.Nearest(packet, v.nodes, v.faces, v.x)
	for l := range queries {
		q := &queries[l]
		if packet.Face[l] != q.Hit.Triangle {
			if h := v.On(packet.Face[l], q.At); v.Shown(&h) {
				q.Hit = h
				continue
			}
		} else if min(q.Hit.squared, q.Reach) < math.MaxFloat32 {
			continue
		}
		v.Nearest(&q.Hit, q.At, q.Reach)
	}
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
