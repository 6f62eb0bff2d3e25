package kernel

import "slices"

// Matches says which features of two leaves are within reach of each other, and share no vertex. Each of the first leaf's
// has 16 bits, which are for the second's as in [Cluster]. Bits for vertices and triangles past the first's counts mean nothing.
type Matches struct {
	Edges     [ClusterEdges / 4]uint64     // with edges; or from Pierce, with triangles and vertices
	Vertices  [ClusterTriangles / 4]uint64 // with triangles and vertices
	Triangles [ClusterTriangles / 4]uint64 // likewise
}

// feature is a triangle, or with corners repeated, an edge or a vertex.
type feature struct {
	Sweep
	corners [3]Slot
	place   int // in a group of 16
}

// shortlist is those of a leaf's features that are within reach of another leaf.
type shortlist struct {
	kept             [ClusterEdges + 2*ClusterTriangles]feature
	edgeCount, count int // slices of kept would move it to the heap
}

func (s *shortlist) edges() []feature { return s.kept[:s.edgeCount] }

// faces returns the triangles, and then the vertices.
func (s *shortlist) faces() []feature { return s.kept[s.edgeCount:s.count] }

func (s *shortlist) fill(l, other *Leaf, m *Motion, steps Steps) {
	var whole Bounds
	bound(&whole, other.Slot[:other.VertexCount], m)
	grown := whole.Grow(steps)
	try := func(place int, a, b, c Slot) {
		around := func(array []Volume) Volume { return a.volume(array).Union(b.volume(array)).Union(c.volume(array)) }
		if f := (feature{Sweep{around(m.Before), around(m.After)}, [3]Slot{a, b, c}, place}); grown.Meets(&f.Sweep) {
			s.kept[s.count] = f
			s.count++
		}
	}
	for i := range int(l.EdgeCount) {
		a, b := l.Edge(i)
		try(i, a, b, b)
	}
	s.edgeCount = s.count
	for i := range int(l.TriangleCount) {
		a, b, c := l.Triangle(i)
		try(i, a, b, c)
	}
	for i, v := range l.Slot[:l.OwnVertices] {
		try(ClusterTriangles+i, v, v, v)
	}
}

// compare sets a bit for each pair that meets.
func compare(out []uint64, first, second []feature, steps Steps) {
	for i := range first {
		a, grown := &first[i], first[i].Grow(steps)
		for j := range second {
			b := &second[j]
			if grown.Meets(&b.Sweep) && !slices.ContainsFunc(a.corners[:], func(v Slot) bool { return slices.Contains(b.corners[:], v) }) {
				out[a.place/4] |= 1 << (a.place%4*16 + b.place)
			}
		}
	}
}

func match(out *Matches, a, b *Leaf, m *Motion, steps Steps) {
	var first, second shortlist
	first.fill(a, b, m, steps)
	second.fill(b, a, m, steps)
	var faces [4]uint64
	compare(faces[:], first.faces(), second.faces(), steps)
	*out = Matches{Triangles: [2]uint64(faces[:2]), Vertices: [2]uint64(faces[2:])}
	compare(out.Edges[:], first.edges(), second.edges(), steps)
}

func pierce(out *Matches, a, b *Leaf, m *Motion, steps Steps) {
	var first, second shortlist
	first.fill(a, b, m, steps)
	second.fill(b, a, m, steps)
	clear(out.Edges[:])
	compare(out.Edges[:], first.edges(), second.faces(), steps)
}
