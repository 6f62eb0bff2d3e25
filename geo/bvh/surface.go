package bvh

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Surface is a tree whose primitives are triangles. It reads the positions it
// was last given without copying them, so refit it after they change.
type Surface struct {
	Tree Tree // read only

	positions []mgl32.Vec3
	triangles [][3]int32
	sorted    [][3]int32 // the triangles in the tree's order
	options   Options
	builtCost float64 // 0 until it is needed
	ownEdges  func() []uint8
	wide      wideTree
}

// Hit is a point on a surface.
type Hit struct {
	Triangle int
	Weights  mgl32.Vec3 // on the triangle's corners
	Point    mgl32.Vec3
	Distance float32
}

// NewSurface builds a tree over triangles, which index the positions.
func NewSurface(positions []mgl32.Vec3, triangles [][3]int32, options Options) *Surface {
	s := &Surface{positions: positions, triangles: triangles}
	s.ownEdges = sync.OnceValue(func() []uint8 { return assignEdges(triangles) })
	s.Rebuild(options)
	return s
}

// Rebuild builds the tree afresh for the present positions.
func (s *Surface) Rebuild(options Options) {
	s.Tree.arrange(len(s.triangles), s.bound, options)
	s.sorted = resize(s.sorted, len(s.triangles))
	for i, triangle := range s.Tree.Order {
		s.sorted[i] = s.triangles[triangle]
	}
	s.options, s.builtCost = options, 0
	s.Refit(s.positions)
}

// Refit fits the boxes to new positions, and keeps the tree's shape.
func (s *Surface) Refit(positions []mgl32.Vec3) {
	s.positions = positions
	s.wide.fresh.Store(false)
	nodes := s.Tree.Nodes
	for i := len(nodes) - 1; i >= 0; i-- {
		node := &nodes[i]
		if !node.Leaf() {
			join(&node.Box, &nodes[node.First].Box, &nodes[node.First+1].Box)
			continue
		}
		boundTriangles(&node.Box, positions, s.sorted[node.First:node.First+node.Count])
		if !solid(&node.Box) {
			node.Box = joinSolid(s.Tree.Primitives(i), s.bounds)
		}
	}
}

// Follow refits, and rebuilds once motion has made the tree half as costly again.
func (s *Surface) Follow(positions []mgl32.Vec3) {
	if s.builtCost == 0 {
		s.builtCost = s.Tree.Cost()
	}
	s.Refit(positions)
	if s.Tree.Cost() > 1.5*s.builtCost {
		s.Rebuild(s.options)
	}
}

// Overlapping appends the triangles whose own boxes overlap box.
func (s *Surface) Overlapping(box geo.AABB, triangles []int32) []int32 {
	had := len(triangles)
	triangles = s.Tree.Near(box, triangles)
	kept := slices.DeleteFunc(triangles[had:], func(t int32) bool { return !box.Overlaps(s.bounds(t)) })
	return triangles[:had+len(kept)]
}

func (s *Surface) bound(triangle int32, box *geo.AABB) {
	t := &s.triangles[triangle]
	boundTriangle(box, &s.positions[t[0]], &s.positions[t[1]], &s.positions[t[2]])
}

func (s *Surface) bounds(triangle int32) (box geo.AABB) {
	s.bound(triangle, &box)
	return box
}

// corners returns the triangle at a place in the tree's order.
func (s *Surface) corners(slot int32) geo.Triangle {
	t := &s.sorted[slot]
	return geo.Triangle{s.positions[t[0]], s.positions[t[1]], s.positions[t[2]]}
}

func boundTriangles(out *geo.AABB, positions []mgl32.Vec3, triangles [][3]int32) {
	p := &positions[triangles[0][0]]
	x0, y0, z0, x1, y1, z1 := p[0], p[1], p[2], p[0], p[1], p[2]
	for i := range triangles {
		t := &triangles[i]
		a, b, c := &positions[t[0]], &positions[t[1]], &positions[t[2]]
		x0, x1 = min(x0, min(a[0], b[0], c[0])), max(x1, max(a[0], b[0], c[0]))
		y0, y1 = min(y0, min(a[1], b[1], c[1])), max(y1, max(a[1], b[1], c[1]))
		z0, z1 = min(z0, min(a[2], b[2], c[2])), max(z1, max(a[2], b[2], c[2]))
	}
	out.Min[0], out.Min[1], out.Min[2], out.Max[0], out.Max[1], out.Max[2] = x0, y0, z0, x1, y1, z1
}
