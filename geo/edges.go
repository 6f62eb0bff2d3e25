package geo

import "slices"

// Edges lists each edge of some triangles once.
type Edges struct {
	Ends       [][2]int32 // the lower vertex first; sorted
	OfTriangle [][3]int32 // per triangle, the edge from corner k to the next; -1 if both are one vertex
}

// EdgesOf finds the edges of triangles, in about linear time.
func EdgesOf(triangles [][3]int32) Edges {
	sides, starts := sidesByLowerVertex(triangles)
	e := Edges{Ends: make([][2]int32, 0, len(sides)/2+len(sides)/16), OfTriangle: make([][3]int32, len(triangles))}
	for low := range len(starts) - 1 {
		bucket := sides[starts[low]:starts[low+1]]
		slices.Sort(bucket)
		for i, packed := range bucket {
			high, side := int32(packed>>32), uint32(packed)
			edge := int32(-1)
			if int(high) != low {
				if i == 0 || int32(bucket[i-1]>>32) != high {
					e.Ends = append(e.Ends, [2]int32{int32(low), high})
				}
				edge = int32(len(e.Ends) - 1)
			}
			e.OfTriangle[side/3][side%3] = edge
		}
	}
	return e
}

// sidesByLowerVertex is a counting sort. Each side is packed as its higher
// vertex above 3 triangle + corner.
func sidesByLowerVertex(triangles [][3]int32) (sides []uint64, starts []int32) {
	last := int32(-1)
	for _, t := range triangles {
		last = max(last, t[0], t[1], t[2])
	}
	starts = make([]int32, last+3)
	for _, t := range triangles {
		for k := range 3 {
			starts[min(t[k], t[(k+1)%3])+2]++
		}
	}
	for v := 1; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	sides = make([]uint64, 3*len(triangles))
	for i, t := range triangles {
		for k := range 3 {
			a, b := t[k], t[(k+1)%3]
			next := &starts[min(a, b)+1]
			sides[*next] = uint64(max(a, b))<<32 | uint64(3*i+k)
			*next++
		}
	}
	return sides, starts[:last+2]
}
