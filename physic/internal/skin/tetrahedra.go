// Package skin carries points along with a deforming surface, or with tetrahedra.
package skin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// Embedding is a point as a weighted sum of a tetrahedron's corners. Outside it, some weights are negative.
type Embedding struct {
	V      [4]int32
	Weight [4]float32
}

// Embed ties each point to the tetrahedron that it is deepest in, or least far
// outside. At least one tetrahedron must have volume.
func Embed(points, positions []mgl32.Vec3, tetrahedra [][4]int32) []Embedding {
	boxes := make([]geo.AABB, len(tetrahedra))
	for i, v := range tetrahedra {
		boxes[i] = geo.BoundsOf(positions[v[0]], positions[v[1]], positions[v[2]], positions[v[3]])
	}
	var tree bvh.Tree
	tree.Build(boxes, bvh.Options{})
	cell := tree.Nodes[0].Box.Size().Len() / float32(math.Cbrt(float64(len(boxes))))

	embeddings := make([]Embedding, len(points))
	var near []int32
	for i, p := range points {
		best := math.Inf(-1)
		for reach := float32(0); best < 0 && !math.IsInf(float64(reach), 1); reach = max(2*reach, cell/2) {
			near = tree.Near(geo.AABB{Min: p, Max: p}.Grow(reach), near[:0])
			for _, t := range near {
				if e, depth := embedIn(p, positions, tetrahedra[t]); depth > best {
					embeddings[i], best = e, depth
				}
			}
			if reach > 0 && !math.IsInf(best, -1) {
				break
			}
		}
	}
	return embeddings
}

// embedIn also returns the least weight.
func embedIn(p mgl32.Vec3, positions []mgl32.Vec3, v [4]int32) (Embedding, float64) {
	origin := vec.From(positions[v[0]])
	edge := func(k int) vec.V { return vec.From(positions[v[k]]).Sub(origin) }
	edges := vec.Mat{X: edge(1), Y: edge(2), Z: edge(3)}
	if edges.Det() == 0 {
		return Embedding{}, math.Inf(-1)
	}
	w := edges.Inverse().Apply(vec.From(p).Sub(origin))
	first := 1 - w.X - w.Y - w.Z
	return Embedding{v, [4]float32{float32(first), float32(w.X), float32(w.Y), float32(w.Z)}}, min(first, w.X, w.Y, w.Z)
}

// Place sets each point from the corners' new positions.
func Place(points []mgl32.Vec3, embeddings []Embedding, positions []mgl32.Vec3) {
	for i, e := range embeddings {
		origin := vec.From(positions[e.V[0]])
		sum := origin
		for k := 1; k < 4; k++ {
			sum = sum.Plus(float64(e.Weight[k]), vec.From(positions[e.V[k]]).Sub(origin))
		}
		points[i] = sum.Vec3()
	}
}
