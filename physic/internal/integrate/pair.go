package integrate

import (
	"slices"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/model"
)

// pair is two triangles as a [kernel.MembraneBatch] has them. One that found no partner has its tip twice.
type pair struct {
	vertices  [4]int32
	triangles [2]int32 // the second may be -1
}

// pairUp gives each triangle a partner of its own fabric that is still free, across its longest side if it can. That finds every cell of a grid.
func pairUp(m *model.Model) []pair {
	around := buckets.Collect(len(m.Size), func(add func(vertex, triangle int32)) {
		for i := range m.Triangles {
			for _, v := range m.Triangles[i].V {
				add(v, int32(i))
			}
		}
	})
	pairs, taken := make([]pair, 0, len(m.Triangles)*3/5), make([]bool, len(m.Triangles))
	// partner returns a free triangle with a side that runs between two vertices, and its tip.
	partner := func(from, to int32) (triangle, tip int32) {
		candidates := around.At(from)
		if fewer := around.At(to); len(fewer) < len(candidates) {
			candidates = fewer
		}
		for _, other := range candidates {
			v := &m.Triangles[other].V
			if k := slices.Index(v[:], from); !taken[other] && k >= 0 && v[(k+1)%3] == to {
				return other, v[(k+2)%3]
			}
		}
		return -1, -1
	}
	for i := range m.Triangles {
		if taken[i] {
			continue
		}
		t := &m.Triangles[i]
		own := pair{[4]int32{t.V[0], t.V[1], t.V[2], t.V[2]}, [2]int32{int32(i), -1}}
		for k, longest := 0, longestSide(t); k < 3 && own.triangles[1] < 0; k++ {
			tip, a, b := t.V[(longest+k)%3], t.V[(longest+k+1)%3], t.V[(longest+k+2)%3]
			if other, far := partner(b, a); other >= 0 && far != tip && m.Triangles[other].Blend == t.Blend {
				own, taken[other] = pair{[4]int32{a, b, tip, far}, [2]int32{int32(i), other}}, true
			}
		}
		pairs, taken[i] = append(pairs, own), true
	}
	return pairs
}

// longestSide returns the corner that it is opposite.
func longestSide(t *element.Triangle) (corner int) {
	squared := func(k int) float64 { return t.Grad[k][0]*t.Grad[k][0] + t.Grad[k][1]*t.Grad[k][1] }
	for k := 1; k < 3; k++ {
		if squared(k) > squared(corner) {
			corner = k
		}
	}
	return corner
}
