package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/internal/vec"
)

func randomLeaf(random *rand.Rand, vertices int) *Leaf {
	c := &Cluster{VertexCount: uint8(3 + random.IntN(8)), EdgeCount: uint8(random.IntN(17)), TriangleCount: uint8(1 + random.IntN(8))}
	c.OwnVertices = uint8(random.IntN(min(int(c.VertexCount), 8) + 1))
	for i := range c.Edges {
		order := random.Perm(int(c.VertexCount))
		c.Edges[i], c.Triangles[i/2] = [2]uint8{uint8(order[2]), uint8(order[0])}, [3]uint8{uint8(order[0]), uint8(order[1]), uint8(order[2])}
	}
	c.Link()
	l := &Leaf{Cluster: c}
	for i, v := range random.Perm(vertices)[:c.VertexCount] {
		l.Slot[i] = SlotOf(v)
	}
	return l
}

// The assembly compares vertices and the twin compares whole features, so each checks the other.
func TestMatchesAgreeWithTheirTwins(t *testing.T) {
	const vertices = 24
	random, grid, found := rand.New(rand.NewPCG(7, 8)), Grid{vec.Packed{W: GridSteps}}, 0
	for range 400 {
		m := Motion{make([]vec.Packed, vertices), make([]vec.Packed, vertices), make([]Volume, vertices), make([]Volume, vertices)}
		for i := range vertices {
			m.Start[i] = vec.V{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Scale(0.2).Pack()
			m.End[i] = m.Start[i].Add(vec.Packed{X: random.Float32() / 9, Y: -random.Float32() / 9})
		}
		quantise(m.Before, m.Start, &grid)
		quantise(m.After, m.End, &grid)
		a, b, steps := randomLeaf(random, vertices), randomLeaf(random, vertices), grid.Steps(float32(random.ExpFloat64()/8))
		var want, wantPierced Matches
		match(&want, a, b, &m, steps)
		pierce(&wantPierced, a, b, &m, steps)
		for _, set := range Available() {
			var got, pierced Matches
			set.Match(&got, a, b, &m, steps)
			set.Pierce(&pierced, a, b, &m, steps)
			for i := range ClusterTriangles {
				if i >= int(a.OwnVertices) {
					got.Vertices[i/4] &^= 0xffff << (i % 4 * 16)
				}
				if i >= int(a.TriangleCount) {
					got.Triangles[i/4] &^= 0xffff << (i % 4 * 16)
				}
			}
			if got != want || pierced.Edges != wantPierced.Edges {
				t.Fatalf("%s: %x and %x, and the twin gives %x and %x", set.Name, got, pierced.Edges, want, wantPierced.Edges)
			}
		}
		if slices.Max(want.Edges[:]) != 0 && slices.Max(want.Triangles[:]) != 0 {
			found++
		}
	}
	if found < 100 {
		t.Errorf("only %d pairs of leaves met", found)
	}
}
