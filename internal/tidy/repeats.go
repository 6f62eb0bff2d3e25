package tidy

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/pages"
)

// dropRepeatedPolygons keeps the first of the polygons that have the same
// corners. It comes before any other repair, while each face is its own origin:
// the back of a quad is often cut along the other diagonal, so no triangles match.
func (c *cleaner) dropRepeatedPolygons() (dropped int) {
	type polygon struct{ firstCorner, size, firstFace int32 }
	var polygons []polygon
	vertices := make([]int32, len(c.mesh.Polygons.Corners))
	for i, corner := range c.mesh.Polygons.Corners {
		vertices[i] = c.weld.Index[corner.Position]
	}
	cornersOf := func(p polygon) []int32 { return vertices[p.firstCorner : p.firstCorner+p.size] }
	var next polygon
	for _, size := range c.mesh.Polygons.Sizes {
		next.size = size
		if size > 3 {
			slices.Sort(cornersOf(next))
			polygons = append(polygons, next)
		}
		next.firstCorner, next.firstFace = next.firstCorner+size, next.firstFace+size-2
	}
	slices.SortFunc(polygons, func(a, b polygon) int {
		return cmp.Or(slices.Compare(cornersOf(a), cornersOf(b)), int(a.firstFace-b.firstFace))
	})
	for i, p := range polygons {
		if i > 0 && slices.Equal(cornersOf(p), cornersOf(polygons[i-1])) {
			for f := range p.size - 2 {
				c.faces[p.firstFace+f].dropped = true
			}
			dropped++
		}
	}
	c.settle(dropped)
	return dropped
}

// dropRepeatedFaces keeps the first of the faces that have the same vertices.
func (c *cleaner) dropRepeatedFaces() (dropped int) {
	keys := pages.Make[[3]int32](len(c.faces))
	for i := range c.faces {
		v := &c.faces[i].vertices
		low, high := min(v[0], v[1], v[2]), max(v[0], v[1], v[2])
		keys[i][0], keys[i][1], keys[i][2] = low, v[0]^v[1]^v[2]^low^high, high
	}
	order := sortedOrder(keys, len(c.points))
	for i := 1; i < len(order); i++ {
		if keys[order[i]] == keys[order[i-1]] {
			c.faces[order[i]].dropped, dropped = true, dropped+1
		}
	}
	c.settle(dropped)
	return dropped
}
