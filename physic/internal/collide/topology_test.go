package collide

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/sample"
)

// A feature with no owner would never collide, and one with two would have its contacts twice.
func TestEachFeatureIsInOneCluster(t *testing.T) {
	meshes := []*geo.Mesh{geo.NewGrid(1, 0.1, 30, 2), geo.NewSphere(1, 40), sample.Rectangle(1, 1, 17, sample.Irregular)}
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 { // with fins, holes and pinched triangles
		soup := geo.NewGrid(1, 1, 3+random.IntN(5), 3)
		for range 12 {
			soup.Triangles[random.IntN(len(soup.Triangles))][random.IntN(3)] = random.Int32N(int32(len(soup.Positions)))
		}
		meshes = append(meshes, soup)
	}
	for i, mesh := range meshes {
		f := &Surface{Triangles: mesh.Triangles}
		for _, p := range mesh.Positions {
			f.Rest = append(f.Rest, vec.From(p).Pack())
		}
		var edges [][2]int32
		var triangles [][3]int32
		owned := make([]bool, len(f.Rest))
		for _, c := range f.topology().clusters {
			for _, v := range c.vertices[:c.OwnVertices] {
				owned[v] = !owned[v]
			}
			for _, e := range c.Edges[:c.EdgeCount] {
				if a, b := c.vertices[e[0]], c.vertices[e[1]]; a != b {
					edges = append(edges, [2]int32{min(a, b), max(a, b)})
				}
			}
			for _, v := range c.Triangles[:c.TriangleCount] {
				triangles = append(triangles, [3]int32{c.vertices[v[0]], c.vertices[v[1]], c.vertices[v[2]]})
			}
		}
		slices.SortFunc(edges, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
		inOrder := func(list [][3]int32) [][3]int32 {
			return slices.SortedFunc(slices.Values(list), func(a, b [3]int32) int { return slices.Compare(a[:], b[:]) })
		}
		if !slices.Equal(owned, mesh.InUse()) || !slices.Equal(edges, geo.EdgesOf(mesh.Triangles).Ends) || !slices.Equal(inOrder(triangles), inOrder(mesh.Triangles)) {
			t.Errorf("mesh %d: its clusters do not have each vertex, edge and triangle once", i)
		}
	}
}
