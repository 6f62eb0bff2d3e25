package volume

import (
	"math"
	"slices"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// Volume is a shape at the start of a step, and its motion in that step. Queries may run at once.
type Volume struct {
	*Shape
	// Move is the mean of its vertices' moves.
	Move vec.Packed

	x, end []vec.Packed // with the holes' middles
	travel []float32    // per vertex, how far its move is from the mean
	nodes  []node
	slots  [][3]vec.Packed // the triangles, in the tree's order
}

type node struct {
	low, high    [3]float32
	travel       float32 // the most of its vertices'
	first, count int32   // as in [bvh.Node]
}

// New returns a shape's volume, for a step from one set of positions to another.
func New(s *Shape, start, end []vec.Packed) *Volume {
	v := &Volume{Shape: s, nodes: make([]node, len(s.tree.Nodes)), slots: make([][3]vec.Packed, len(s.Triangles))}
	v.Fit(start, end)
	return v
}

// Fit brings the volume to another step.
func (v *Volume) Fit(start, end []vec.Packed) {
	still := len(v.x) > 0 && slices.Equal(v.x[:len(start)], start) && slices.Equal(v.end[:len(end)], end)
	if still {
		return
	}
	v.x, v.end, v.travel = v.withMiddles(v.x[:0], start), v.withMiddles(v.end[:0], end), v.travel[:0]
	var sum vec.Packed
	for i, x := range v.x {
		sum = sum.Add(v.end[i].Sub(x))
	}
	v.Move = sum.Scale(1 / float32(len(v.x)))
	for i, x := range v.x {
		v.travel = append(v.travel, v.end[i].Sub(x).Sub(v.Move).Len())
	}
	for i := len(v.nodes) - 1; i >= 0; i-- {
		n, shape := &v.nodes[i], &v.tree.Nodes[i]
		n.first, n.count = shape.First, shape.Count
		if shape.Leaf() {
			v.fitLeaf(n)
			continue
		}
		a, b := &v.nodes[n.first], &v.nodes[n.first+1]
		for k := range 3 {
			n.low[k], n.high[k] = min(a.low[k], b.low[k]), max(a.high[k], b.high[k])
		}
		n.travel = max(a.travel, b.travel)
	}
}

func (v *Volume) fitLeaf(n *node) {
	const far = math.MaxFloat32
	var lowX, lowY, lowZ, highX, highY, highZ, travel float32 = far, far, far, far, far, far, 0 // the highs negated, as min is the quicker
	for slot := n.first; slot < n.first+n.count; slot++ {
		for k, vertex := range &v.Triangles[v.tree.Order[slot]] {
			p := v.x[vertex]
			v.slots[slot][k] = p
			lowX, lowY, lowZ, highX, highY, highZ = min(lowX, p.X), min(lowY, p.Y), min(lowZ, p.Z), min(highX, -p.X), min(highY, -p.Y), min(highZ, -p.Z)
			travel = min(travel, -v.travel[vertex])
		}
	}
	n.low, n.high, n.travel = [3]float32{lowX, lowY, lowZ}, [3]float32{-highX, -highY, -highZ}, -travel
}

// normal returns a triangle's, times twice its area.
func (v *Volume) normal(t int32) vec.Packed {
	c := &v.Triangles[t]
	return v.x[c[1]].Sub(v.x[c[0]]).Cross(v.x[c[2]].Sub(v.x[c[0]]))
}

// covered reports whether the middle of a triangle is inside another part of the volume.
func (v *Volume) covered(t int32) bool {
	c := &v.Triangles[t]
	return v.Covered(&Hit{Triangle: t, Point: v.x[c[0]].Add(v.x[c[1]]).Add(v.x[c[2]]).Scale(1.0 / 3)})
}

// Covered reports whether a point of the surface is inside another part of the volume.
func (v *Volume) Covered(h *Hit) bool {
	normal := v.normal(h.Triangle)
	return v.Inside(h.Point.Add(normal.Scale(clearShare / vec.Sqrt(normal.Len()+math.SmallestNonzeroFloat32))))
}

// Inside reports whether the surface winds round a point. It counts the crossings of a ray along Z.
func (v *Volume) Inside(p vec.Packed) bool {
	var stack [bvh.MaxDepth + 2]int32
	winding := 0
	for top := 1; top > 0; {
		top--
		n := &v.nodes[stack[top]]
		switch {
		case p.X < n.low[0] || p.X > n.high[0] || p.Y < n.low[1] || p.Y > n.high[1] || p.Z > n.high[2]:
		case n.count == 0:
			stack[top], stack[top+1] = n.first, n.first+1
			top += 2
		default:
			for slot := n.first; slot < n.first+n.count; slot++ {
				winding += crossing(&v.slots[slot], p)
			}
		}
	}
	return winding > 0
}

// crossing returns 1 if a ray along Z from a point leaves through a triangle, -1 if it enters, and
// otherwise 0. Two triangles agree about their edge, so a ray through it crosses just one.
func crossing(t *[3]vec.Packed, p vec.Packed) int {
	origin := p.V()
	a, b, c := t[0].V().Sub(origin), t[1].V().Sub(origin), t[2].V().Sub(origin)
	side := func(from, to vec.V) (area float64, left bool) {
		area = float64(from.X*to.Y) - float64(from.Y*to.X) // unfused, so that it is exactly opposite from the other side
		return area, area > 0 || area == 0 && (to.Y > from.Y || to.Y == from.Y && to.X > from.X)
	}
	atA, left := side(b, c)
	atB, second := side(c, a)
	atC, third := side(a, b)
	switch height := atA*a.Z + atB*b.Z + atC*c.Z; {
	case left != second || left != third:
	case left && height > 0:
		return 1
	case !left && height < 0:
		return -1
	}
	return 0
}
