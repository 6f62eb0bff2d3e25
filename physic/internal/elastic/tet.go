package elastic

import (
	"math"

	"github.com/drape/drape/physic/internal/vec"
)

// Tet is a stable Neo-Hookean tetrahedron. With F its deformation and J = det F,
// its energy for each unit of volume is
//
//	Mu (|F|^2 - 3) / 2 - Mu (J - 1) + (Lambda + Mu) (J - 1)^2 / 2
//
// which is linear elasticity at small strain, and stays smooth through inversion.
type Tet struct {
	V      [4]int32
	Grad   [4]vec.V // of each corner's shape function
	Volume float64

	shearRate, bulkRate float64 // see [Model.Hold]
}

// NewSolid returns the model of a body of tetrahedra. None may be flat.
func NewSolid(x []vec.V, tetrahedra [][4]int32) *Model {
	m := &Model{Size: make([]float64, len(x)), Extent: longestSide(x)}

	for _, v := range tetrahedra {
		edges := vec.Mat{X: x[v[1]].Sub(x[v[0]]), Y: x[v[2]].Sub(x[v[0]]), Z: x[v[3]].Sub(x[v[0]])}
		volume := math.Abs(edges.Det()) / 6
		rows := edges.Inverse().Transpose()
		first := rows.X.Add(rows.Y).Add(rows.Z).Scale(-1)
		m.Tets = append(m.Tets, Tet{V: v, Grad: [4]vec.V{first, rows.X, rows.Y, rows.Z}, Volume: volume})
		for _, corner := range v {
			m.Size[corner] += volume / 4
		}
		m.Total += volume
	}
	m.Spacing = math.Cbrt(6 * m.Total / float64(max(len(m.Tets), 1)))
	return m
}

// Deformation returns F for the given corners.
func (t *Tet) Deformation(a, b, c, d vec.V) vec.Mat {
	return vec.Outer(b.Sub(a), t.Grad[1]).Plus(1, vec.Outer(c.Sub(a), t.Grad[2])).Plus(1, vec.Outer(d.Sub(a), t.Grad[3]))
}

// SolidStress returns the first Piola stress in Pa, and the energy in J/m3.
func (m *Material) SolidStress(f vec.Mat) (stress vec.Mat, energy float64) {
	swelling := f.Det() - 1
	bulk := m.Lambda + m.Mu
	energy = m.Mu*((f.NormSquared()-3)/2-swelling) + bulk*swelling*swelling/2
	return f.Scale(m.Mu).Plus(bulk*swelling-m.Mu, f.Cofactor()), energy
}

func (t *Tet) energy(m *Material, at *Evaluation) float64 {
	f := t.Deformation(at.X[t.V[0]], at.X[t.V[1]], at.X[t.V[2]], at.X[t.V[3]])
	stress, density := m.SolidStress(f)
	if at.Gradient != nil {
		for i, g := range t.Grad {
			at.addGradient(t.V[i], t.Volume, stress.Apply(g))
		}
	}
	if at.Hessian != nil {
		t.hessian(m, f, at)
	}
	return t.Volume * density
}

// hessian is exact at rest, and turns with the element.
func (t *Tet) hessian(m *Material, f vec.Mat, at *Evaluation) {
	rotation, cofactor := nearestRotation(f), f.Cofactor()
	var turned, swelling [4]vec.V
	for i, g := range t.Grad {
		turned[i], swelling[i] = rotation.Apply(g), cofactor.Apply(g)
		for j := range i + 1 {
			block := vec.Diagonal(g.Dot(t.Grad[j])).Plus(1, vec.Outer(turned[j], turned[i])).Scale(t.Volume * m.Mu)
			at.addPair(t.V[i], t.V[j], block.Plus(t.Volume*m.Lambda, vec.Outer(swelling[i], swelling[j])))
		}
	}
}

// nearestRotation estimates the polar decomposition's rotation. Adding the
// cofactor cancels strain to first order, and survives a flattened element.
func nearestRotation(f vec.Mat) vec.Mat {
	f = f.Plus(1, f.Cofactor())
	x := f.X.Unit()
	y := f.Y.Reject(x).Unit()
	return vec.Mat{X: x, Y: y, Z: x.Cross(y)}
}

func longestSide(x []vec.V) float64 {
	size := vec.BoxOf(x).Size()
	return max(size.X, size.Y, size.Z)
}

// Inverted reports whether a good part of a solid is flat or inside out. If it
// was before, it takes only one element to say that it still is.
func (m *Model) Inverted(x []vec.Packed, before bool) bool {
	step, count, inverted := stride(len(m.Tets)), 0, 0
	if before {
		step = 1
	}
	for i := 0; i < len(m.Tets); i += step {
		t := &m.Tets[i]
		if count++; t.Deformation(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V(), x[t.V[3]].V()).Det() < 0.01 {
			inverted++
		}
	}
	return inverted > count/5 || before && inverted > 0
}
