package geo

import (
	"slices"

	"github.com/drape/drape/internal/buckets"
)

// Edges lists each edge of some triangles once.
type Edges struct {
	Ends       [][2]int32 // the lower vertex first; sorted
	OfTriangle [][3]int32 // per triangle, the edge from corner k to the next; -1 if both are one vertex
}

// EdgesOf finds the edges of triangles, in about linear time.
func EdgesOf(triangles [][3]int32) Edges {
	sides, vertices := sidesByLowerVertex(triangles)
	e := Edges{Ends: make([][2]int32, 0, len(sides.Items)/2+len(sides.Items)/16), OfTriangle: make([][3]int32, len(triangles))}
	for low := range vertices {
		bucket := sides.At(low)
		slices.Sort(bucket)
		for i, packed := range bucket {
			high, side := int32(packed>>32), uint32(packed)
			edge := int32(-1)
			if high != low {
				if i == 0 || int32(bucket[i-1]>>32) != high {
					e.Ends = append(e.Ends, [2]int32{low, high})
				}
				edge = int32(len(e.Ends) - 1)
			}
			e.OfTriangle[side/3][side%3] = edge
		}
	}
	return e
}

// sidesByLowerVertex packs each side as its higher vertex above 3 triangle + corner.
func sidesByLowerVertex(triangles [][3]int32) (sides buckets.Lists[uint64], vertices int32) {
	for _, t := range triangles {
		vertices = max(vertices, t[0]+1, t[1]+1, t[2]+1)
	}
	return buckets.Collect(int(vertices), func(add func(int32, uint64)) {
		for i, t := range triangles {
			for k, a := range t {
				b := t[(k+1)%3]
				add(min(a, b), uint64(max(a, b))<<32|uint64(3*i+k))
			}
		}
	}), vertices
}
