package element

import "github.com/drape/drape/internal/vec"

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

	ShearRate, BulkRate float64 // see model.Model.Pin
}

// Deformation returns F for the given corners.
func (t *Tet) Deformation(a, b, c, d vec.V) vec.Mat {
	u, v, w := t.columns(a, b, c, d)
	return vec.Mat{X: u, Y: v, Z: w}
}

// columns returns F's. The energy works on them one by one, since Go keeps a whole matrix in memory.
func (t *Tet) columns(a, b, c, d vec.V) (u, v, w vec.V) {
	b, c, d = b.Sub(a), c.Sub(a), d.Sub(a)
	p, q, r := t.Grad[1], t.Grad[2], t.Grad[3]
	return b.Scale(p.X).Plus(q.X, c).Plus(r.X, d), b.Scale(p.Y).Plus(q.Y, c).Plus(r.Y, d), b.Scale(p.Z).Plus(q.Z, c).Plus(r.Z, d)
}

// Solid returns the energy in J/m3, and the factor of the cofactor in the first
// Piola stress. The rest of that is Mu F.
func (m *Material) Solid(u, v, w vec.V) (energy, tension float64) {
	swelling, bulk := u.Dot(v.Cross(w))-1, m.Lambda+m.Mu
	return m.Mu*((u.Dot(u)+v.Dot(v)+w.Dot(w)-3)/2-swelling) + bulk*swelling*swelling/2, bulk*swelling - m.Mu
}

func blend(u, v, w, by vec.V) vec.V { return u.Scale(by.X).Plus(by.Y, v).Plus(by.Z, w) }

// Energy returns the element's energy in joules, and adds the derivatives that are wanted.
func (t *Tet) Energy(m *Material, at *Evaluation) float64 {
	u, v, w := t.columns(at.X[t.V[0]], at.X[t.V[1]], at.X[t.V[2]], at.X[t.V[3]])
	density, tension := m.Solid(u, v, w)
	if at.Gradient == nil {
		return t.Volume * density
	}
	vw, wu, uv := v.Cross(w), w.Cross(u), u.Cross(v)
	byU, byV, byW := u.Scale(m.Mu).Plus(tension, vw), v.Scale(m.Mu).Plus(tension, wu), w.Scale(m.Mu).Plus(tension, uv)
	for i := range t.Grad {
		at.addGradient(t.V[i], t.Volume, blend(byU, byV, byW, t.Grad[i]))
	}
	if at.Hessian == nil {
		return t.Volume * density
	}
	// The Hessian is exact at rest, and turns with the element. Adding the cofactor
	// to F cancels strain to first order, so what is left of it is the rotation.
	x := u.Add(vw).Unit()
	y := v.Add(wu).Reject(x).Unit()
	var turned, swelling [4]vec.V
	for i, g := range t.Grad {
		turned[i], swelling[i] = blend(x, y, x.Cross(y), g), blend(vw, wu, uv, g)
		byTurned, bySwelling := turned[i].Scale(t.Volume*m.Mu), swelling[i].Scale(t.Volume*m.Lambda)
		for j := range i + 1 {
			at.addOuters(t.V[i], t.V[j], t.Volume*m.Mu*g.Dot(t.Grad[j]), turned[j], byTurned, bySwelling, swelling[j])
		}
	}
	return t.Volume * density
}

// UnitLimit is the multiple of a material at which the element vibrates at 1 rad/s, at unit density.
func (t *Tet) UnitLimit(m *Material) float64 {
	const stiffening = 1.3 // room for the volume term's growth under stretch
	return LimitOf(m.Mu*t.ShearRate + stiffening*m.Lambda*t.BulkRate)
}
