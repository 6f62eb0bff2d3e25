package bvh

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Crossing is an edge that passes through a triangle with which it shares no
// vertex: its ends lie strictly on opposite sides, and it meets the triangle's
// inside or its rim. Resting on a triangle is not crossing it. The test is exact.
type Crossing struct {
	Edge     [2]int32   // into the positions
	Triangle int32      // into the triangles
	Point    mgl32.Vec3 // where they meet, rounded
	// Reverse is set when the edge is the other surface's, and the triangle the receiver's.
	Reverse bool
}

// CountCrossings returns the number of crossings within a mesh, once it is welded.
func CountCrossings(mesh *geo.Mesh) int {
	weld := mesh.Weld()
	positions := make([]mgl32.Vec3, len(weld.Source))
	for i, source := range weld.Source {
		positions[i] = mesh.Positions[source]
	}
	s := NewSurface(positions, weld.Triangles, Options{})
	search := newCrossingSearch(s, s, nil)
	search.countOnly = true
	search.run()
	return search.count
}

// SelfCrossings appends the crossings within the surface. Weld it first, or an
// edge along a seam counts twice.
func (s *Surface) SelfCrossings(crossings []Crossing) []Crossing { return s.Crossings(s, crossings) }

// Crossings appends the crossings of each surface's edges with the other's triangles.
func (s *Surface) Crossings(other *Surface, crossings []Crossing) []Crossing {
	search := newCrossingSearch(s, other, crossings)
	search.run()
	return search.found
}

// assignEdges gives each edge to one triangle. Bit k stands for the edge from corner k.
func assignEdges(triangles [][3]int32) []uint8 {
	edges := geo.EdgesOf(triangles)
	given, own := make([]bool, len(edges.Ends)), make([]uint8, len(triangles))
	for t, sides := range edges.OfTriangle {
		for k, e := range sides {
			if e >= 0 && !given[e] {
				given[e] = true
				own[t] |= 1 << k
			}
		}
	}
	return own
}

// crossingSearch descends two trees together, which may be the same one.
type crossingSearch struct {
	a, b       *Surface
	ownA, ownB []uint8
	countOnly  bool
	count      int
	found      []Crossing
}

func newCrossingSearch(a, b *Surface, found []Crossing) crossingSearch {
	return crossingSearch{a: a, b: b, ownA: a.ownEdges(), ownB: b.ownEdges(), found: found}
}

func (c *crossingSearch) run() {
	if len(c.a.Tree.Nodes) > 0 && len(c.b.Tree.Nodes) > 0 {
		c.visit(&c.a.Tree.Nodes[0], &c.b.Tree.Nodes[0])
	}
}

func (c *crossingSearch) visit(a, b *Node) {
	inA, inB := c.a.Tree.Nodes, c.b.Tree.Nodes
	switch {
	case overlapBit(&a.Box, &b.Box) == 0, inOnePlane(&a.Box, &b.Box):
	case a.Leaf() && b.Leaf():
		c.visitLeaves(a, b)
	case a == b:
		left, right := &inA[a.First], &inA[a.First+1]
		c.visit(left, left)
		c.visit(left, right)
		c.visit(right, right)
	case b.Leaf() || !a.Leaf() && halfArea(&a.Box) > halfArea(&b.Box):
		c.visit(&inA[a.First], b)
		c.visit(&inA[a.First+1], b)
	default:
		c.visit(a, &inB[b.First])
		c.visit(a, &inB[b.First+1])
	}
}

// inOnePlane reports whether two boxes that overlap are flat along the same axis. Nothing in them
// can cross, which spares a flat sheet of slivers the test of each against all the others.
func inOnePlane(a, b *geo.AABB) bool {
	return a.Min[0] == a.Max[0] && b.Min[0] == b.Max[0] || a.Min[1] == a.Max[1] && b.Min[1] == b.Max[1] || a.Min[2] == a.Max[2] && b.Min[2] == b.Max[2]
}

// face is a triangle ready to be tested against many.
type face struct {
	box      geo.AABB
	corners  [3]*mgl32.Vec3
	vertices *[3]int32
	id       int32
	own      uint8
}

func (f *face) load(s *Surface, own []uint8, slot int32) {
	t := &s.sorted[slot]
	f.vertices, f.id = t, s.Tree.Order[slot]
	f.own = own[f.id]
	f.corners[0], f.corners[1], f.corners[2] = &s.positions[t[0]], &s.positions[t[1]], &s.positions[t[2]]
	boundTriangle(&f.box, f.corners[0], f.corners[1], f.corners[2])
}

func (c *crossingSearch) visitLeaves(a, b *Node) {
	var one face
	var batch [4]face
	for first, end := b.First, b.First+b.Count; first < end; first += int32(len(batch)) {
		others := batch[:min(int(end-first), len(batch))]
		for j := range others {
			others[j].load(c.b, c.ownB, first+int32(j))
		}
		for slot := a.First; slot < a.First+a.Count; slot++ {
			one.load(c.a, c.ownA, slot)
			var near uint8
			for j := range others {
				near |= overlapBit(&one.box, &others[j].box) & bit(a != b || slot < first+int32(j)) << j
			}
			for ; near != 0; near &= near - 1 {
				c.testPair(&one, &others[bits.TrailingZeros8(near)])
			}
		}
	}
}

func (c *crossingSearch) testPair(a, b *face) {
	edgesA, edgesB := a.own, b.own
	if c.a == c.b {
		edgesA, edgesB = edgesA&^a.edgesTouching(b), edgesB&^b.edgesTouching(a)
	}
	if edgesA != 0 {
		c.testEdges(a, edgesA, b, false)
	}
	if edgesB != 0 {
		c.testEdges(b, edgesB, a, c.a != c.b)
	}
}

// edgesTouching returns a bit for each edge that ends at a vertex of another face.
func (f *face) edgesTouching(other *face) uint8 {
	x, y, z := other.vertices[0], other.vertices[1], other.vertices[2]
	shared := func(v int32) uint8 { return bit(v == x) | bit(v == y) | bit(v == z) }
	return shared(f.vertices[0])*0b101 | shared(f.vertices[1])*0b011 | shared(f.vertices[2])*0b110
}

// testEdges records those of some edges of a face that pass through a target.
func (c *crossingSearch) testEdges(from *face, edges uint8, target *face, reverse bool) {
	for ; edges != 0; edges &= edges - 1 {
		k := bits.TrailingZeros8(edges)
		next := (k + 1) % 3
		if p, q := from.corners[k], from.corners[next]; pierces(p, q, target) {
			c.count++
			if !c.countOnly {
				edge := [2]int32{from.vertices[k], from.vertices[next]}
				c.found = append(c.found, Crossing{edge, target.id, meetingPoint(*p, *q, target), reverse})
			}
		}
	}
}

func pierces(p, q *mgl32.Vec3, f *face) bool {
	beside := func(k int) uint8 {
		lo, hi := f.box.Min[k], f.box.Max[k]
		return bit(p[k] < lo)&bit(q[k] < lo) | bit(p[k] > hi)&bit(q[k] > hi)
	}
	if beside(0)|beside(1)|beside(2) != 0 {
		return false
	}
	a, b, c := f.corners[0], f.corners[1], f.corners[2]
	side := orient(a, b, c, q)
	return side != 0 && orient(a, b, c, p) == -side &&
		orient(p, q, a, b) != -side && orient(p, q, b, c) != -side && orient(p, q, c, a) != -side
}

func meetingPoint(p, q mgl32.Vec3, f *face) mgl32.Vec3 {
	normal := geo.Triangle{*f.corners[0], *f.corners[1], *f.corners[2]}.Normal()
	before, after := mgl32.Abs(p.Sub(*f.corners[0]).Dot(normal)), mgl32.Abs(q.Sub(*f.corners[0]).Dot(normal))
	if before+after == 0 {
		return p
	}
	return geo.Line{From: p, To: q}.At(before / (before + after))
}
