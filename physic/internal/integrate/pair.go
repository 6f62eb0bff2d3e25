package integrate

import (
	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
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
	pairs, taken := pages.Reserve[pair](len(m.Triangles)*3/5), make([]bool, len(m.Triangles))
	for i := range m.Triangles {
		if taken[i] {
			continue
		}
		t := &m.Triangles[i]
		own := pair{[4]int32{t.V[0], t.V[1], t.V[2], t.V[2]}, [2]int32{int32(i), -1}}
		for k, longest := 0, longestSide(t); k < 3 && own.triangles[1] < 0; k++ {
			tip := corner.Corner(3*i + (longest+k)%3)
			side := tip.Next()
			other := m.Sides.Radial[side]
			a, b, far := m.Sides.Vertex(side), m.Sides.Vertex(side.Next()), m.Sides.Vertex(other.Previous())
			if partner := other.Triangle(); !taken[partner] && m.Sides.Vertex(other) == b && far != m.Sides.Vertex(tip) && m.Triangles[partner].Blend == t.Blend {
				own, taken[partner] = pair{[4]int32{a, b, m.Sides.Vertex(tip), far}, [2]int32{int32(i), partner}}, true
			}
		}
		pairs, taken[i] = append(pairs, own), true
	}
	return pairs
}

// longestSide returns the corner that it is opposite.
func longestSide(t *element.Triangle) (place int) {
	squared := func(k int) float64 { return t.Grad[k][0]*t.Grad[k][0] + t.Grad[k][1]*t.Grad[k][1] }
	for k := 1; k < 3; k++ {
		if squared(k) > squared(place) {
			place = k
		}
	}
	return place
}
