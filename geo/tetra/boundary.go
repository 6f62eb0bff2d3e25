package tetra

import (
	"cmp"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/vec"
)

// Orient gives each of a mesh's tetrahedra a positive volume, and replaces its
// triangles by their boundary, facing out. It returns how many tetrahedra it
// reversed. The indices must be in range.
func Orient(mesh *geo.Mesh) (reversed int) {
	p := mesh.Positions
	for i, t := range mesh.Tetrahedra {
		if sixVolume(vec.From(p[t[0]]), vec.From(p[t[1]]), vec.From(p[t[2]]), vec.From(p[t[3]])) < 0 {
			mesh.Tetrahedra[i] = [4]int32{t[0], t[2], t[1], t[3]}
			reversed++
		}
	}
	mesh.Triangles = boundary(mesh.Tetrahedra)
	mesh.UVIndices, mesh.NormalIndices, mesh.MaterialIndices = nil, nil, nil
	mesh.Polygons, mesh.Groups = geo.Polygons{}, nil
	mesh.Notify(geo.TopologyChanged)
	return reversed
}

// facesOf returns the faces of a positive tetrahedron, facing out. Face k is opposite corner k.
func facesOf(t [4]int32) [4][3]int32 {
	return [4][3]int32{{t[1], t[2], t[3]}, {t[0], t[3], t[2]}, {t[0], t[1], t[3]}, {t[0], t[2], t[1]}}
}

// boundary returns the faces that belong to only one tetrahedron, in the tetrahedra's order.
func boundary(tetrahedra [][4]int32) (triangles [][3]int32) {
	for i, across := range neighbours(tetrahedra) {
		for k, other := range across {
			if other < 0 {
				triangles = append(triangles, facesOf(tetrahedra[i])[k])
			}
		}
	}
	return triangles
}

// neighbours returns, for each face of each tetrahedron, another tetrahedron with that face, or -1.
func neighbours(tetrahedra [][4]int32) [][4]int32 {
	type side struct {
		upper uint64 // the face's two higher vertices
		owner int32  // 4 tetrahedron + face
	}
	count := int32(0)
	for _, t := range tetrahedra {
		count = max(count, t[0]+1, t[1]+1, t[2]+1, t[3]+1)
	}
	lists := buckets.Collect(int(count), func(add func(int32, side)) {
		for i, t := range tetrahedra {
			for k, f := range facesOf(t) {
				low, high := min(f[0], f[1], f[2]), max(f[0], f[1], f[2])
				add(low, side{uint64(f[0]^f[1]^f[2]^low^high)<<32 | uint64(high), int32(4*i + k)})
			}
		}
	})
	across := slices.Repeat([][4]int32{{-1, -1, -1, -1}}, len(tetrahedra))
	for v := range count {
		sides := lists.At(v)
		slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.upper, b.upper) })
		for i := 1; i < len(sides); i++ {
			if a, b := sides[i-1], sides[i]; a.upper == b.upper {
				across[a.owner/4][a.owner%4], across[b.owner/4][b.owner%4] = b.owner/4, a.owner/4
			}
		}
	}
	return across
}
