package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/unionfind"
)

const (
	hungFraction = 0.04 // of a piece's height, that is held
	flatSlope    = 0.1  // height over width, below which a piece lies flat
)

// hangers returns vertices that hold up each separate piece of a mesh: its top,
// or two corners if it lies flat.
func hangers(mesh *geo.Mesh) []int32 {
	var held []int32
	for _, piece := range pieces(mesh) {
		box := geo.BoundsOf()
		for _, v := range piece {
			box = box.Union(geo.BoundsOf(mesh.Positions[v]))
		}
		if liesFlat(box) {
			held = append(held, farCorner(mesh, piece, box, -1), farCorner(mesh, piece, box, 1))
			continue
		}
		top := topOf(box, hungFraction)
		held = append(held, slices.DeleteFunc(piece, func(v int32) bool { return !top.Contains(mesh.Positions[v]) })...)
	}
	return sortedSet(held)
}

func liesFlat(box geo.AABB) bool {
	size := box.Size()
	return size.Y() <= flatSlope*min(size.X(), size.Z())
}

// farCorner returns the vertex nearest the box's corner at -Z, on one side in X.
// X counts a little more, so that a diamond is held by opposite tips and not by one.
func farCorner(mesh *geo.Mesh, piece []int32, box geo.AABB, side float32) int32 {
	size := box.Size()
	toward := mgl32.Vec3{1.01 * side * size.Z(), 0, -size.X()}
	return slices.MaxFunc(piece, func(a, b int32) int {
		return cmp.Compare(mesh.Positions[a].Sub(box.Min).Dot(toward), mesh.Positions[b].Sub(box.Min).Dot(toward))
	})
}

// pieces groups the welded vertices that faces join, each by its first position.
func pieces(mesh *geo.Mesh) [][]int32 {
	weld := mesh.Weld()
	var joined unionfind.Sets
	joined.Reset(len(weld.Source))
	onFace := make([]bool, len(joined))
	for i, t := range weld.Triangles {
		if mesh.Triangle(i).Area() == 0 {
			continue // physics drops it, so it joins nothing
		}
		joined.Join(t[:]...)
		onFace[t[0]], onFace[t[1]], onFace[t[2]] = true, true, true
	}
	members := make([][]int32, len(joined))
	for v, position := range weld.Source {
		if root := joined.Find(int32(v)); onFace[v] {
			members[root] = append(members[root], position)
		}
	}
	return slices.DeleteFunc(members, func(piece []int32) bool { return len(piece) == 0 })
}
