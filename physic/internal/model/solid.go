package model

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// NewSolid returns the model of a body of tetrahedra. None may be flat.
func NewSolid(x []vec.V, tetrahedra [][4]int32) *Model {
	m := &Model{Size: make([]float64, len(x)), Extent: longestSide(x)}

	for _, v := range tetrahedra {
		edges := vec.Mat{X: x[v[1]].Sub(x[v[0]]), Y: x[v[2]].Sub(x[v[0]]), Z: x[v[3]].Sub(x[v[0]])}
		volume := math.Abs(edges.Det()) / 6
		rows := edges.Inverse().Transpose()
		first := rows.X.Add(rows.Y).Add(rows.Z).Scale(-1)
		m.Tets = append(m.Tets, element.Tet{V: v, Grad: [4]vec.V{first, rows.X, rows.Y, rows.Z}, Volume: volume})
		for _, corner := range v {
			m.Size[corner] += volume / 4
		}
		m.Total += volume
	}
	m.Spacing = math.Cbrt(6 * m.Total / float64(max(len(m.Tets), 1)))
	return m
}

func longestSide(x []vec.V) float64 {
	size := vec.BoxOf(x).Size()
	return max(size.X, size.Y, size.Z)
}

// Inverted reports whether a good part of a solid is flat or inside out. If it
// was before, it takes only one element to say that it still is.
func (m *Model) Inverted(x []vec.Packed, before bool) bool {
	step, count, inverted := Stride(len(m.Tets)), 0, 0
	if before {
		step = 1
	}
	for i := 0; i < len(m.Tets); i += step {
		t := &m.Tets[i]
		count++
		if t.Deformation(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V(), x[t.V[3]].V()).Det() < flatVolume {
			inverted++
		}
	}
	return inverted > count/collapseShare || before && inverted > 0
}
