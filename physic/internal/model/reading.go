package model

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// Reading is the state of one triangle or tetrahedron.
type Reading struct {
	Vertices []int32
	Size     float64 // its area or its volume
	Strain   float64 // the largest principal strain
	Stress   float64 // von Mises
}

// Read reads every triangle or tetrahedron in shape x, and returns the body's energy.
func (m *Model) Read(material *element.Material, held Limit, x []vec.V, visit func(Reading)) (energy float64) {
	at := &element.Evaluation{X: x}
	for i := range m.Triangles {
		t := &m.Triangles[i]
		carried := held.Membrane(material, t)
		u, v := t.Threads(x[t.V[0]], x[t.V[1]], x[t.V[2]])
		stress, density := carried.MembraneStress(u, v)
		most, _ := element.Symmetric{UU: u.Dot(u), UV: u.Dot(v), VV: v.Dot(v)}.Eigenvalues()
		a, b := stress.Eigenvalues()
		visit(Reading{t.V[:], t.Area, math.Sqrt(most) - 1, math.Sqrt(a*a - a*b + b*b)})
		if material.Spring == 0 {
			energy += t.Area * density
		}
	}
	for i := 0; i < len(m.Springs) && material.Spring > 0; i++ {
		energy += m.Springs[i].Energy(held.spring(material, &m.Springs[i]), at)
	}
	for i := 0; i < len(m.Rings) && material.Bend > 0; i++ {
		energy += m.Rings[i].Energy(min(material.Bend, held.Bend*m.Rings[i].UnitLimit), at)
	}
	for i := range m.Tets {
		t := &m.Tets[i]
		kept := held.solid(material, t)
		f := t.Deformation(x[t.V[0]], x[t.V[1]], x[t.V[2]], x[t.V[3]])
		density, tension := material.Solid(f.X, f.Y, f.Z)
		cauchy := f.Scale(material.Mu).Plus(tension, f.Cofactor()).Mul(f.Transpose()).Scale(kept / max(f.Det(), 0.1))
		deviator := cauchy.Plus(-1, vec.Diagonal(cauchy.Trace()/3))
		visit(Reading{t.V[:], t.Volume, math.Sqrt(f.Transpose().Mul(f).Eigenvalues().X) - 1, math.Sqrt(1.5 * deviator.NormSquared())})
		energy += kept * t.Volume * density
	}
	return energy
}

// Strained returns the integral of strain rate times stress rate, estimated from a sample.
func (m *Model) Strained(material *element.Material, x, v []vec.Packed) float64 {
	sum, size := 0.0, 0.0
	for i := 0; i < len(m.Tets); i += Stride(len(m.Tets)) {
		t := &m.Tets[i]
		f := t.Deformation(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V(), x[t.V[3]].V())
		rate := f.Transpose().Mul(t.Deformation(v[t.V[0]].V(), v[t.V[1]].V(), v[t.V[2]].V(), v[t.V[3]].V()))
		sum += t.Volume * (material.Mu*rate.Plus(1, rate.Transpose()).NormSquared()/2 + material.Lambda*rate.Trace()*rate.Trace())
		size += t.Volume
	}
	membrane := material.Membrane()
	for i := 0; i < len(m.Triangles); i += Stride(len(m.Triangles)) {
		t := &m.Triangles[i]
		warp, weft := t.Threads(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V())
		byWarp, byWeft := t.Threads(v[t.V[0]].V(), v[t.V[1]].V(), v[t.V[2]].V())
		uu, vv, shear := warp.Dot(byWarp), weft.Dot(byWeft), warp.Dot(byWeft)+weft.Dot(byWarp)
		own := t.Blend.Of(&membrane)
		sum += t.Area * (own.Warp*uu*uu + own.Weft*vv*vv + own.Shear*shear*shear)
		size += t.Area
	}
	return sum * m.Total / size
}

// Stored returns the energy of stretching in shape x, estimated from a sample.
func (m *Model) Stored(material *element.Material, held Limit, x []vec.Packed) (energy float64) {
	for i, n := 0, Stride(len(m.Tets)); i < len(m.Tets); i += n {
		t := &m.Tets[i]
		f := t.Deformation(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V(), x[t.V[3]].V())
		density, _ := material.Solid(f.X, f.Y, f.Z)
		energy += float64(n) * held.solid(material, t) * t.Volume * density
	}
	for i, n := 0, Stride(len(m.Springs)); i < len(m.Springs) && material.Spring > 0; i += n {
		s := &m.Springs[i]
		extension := s.Strain(x) * s.Length
		energy += float64(n) * held.spring(material, s) * extension * extension / 2
	}
	for i, n := 0, Stride(len(m.Triangles)); i < len(m.Triangles) && material.Spring == 0; i += n {
		t := &m.Triangles[i]
		left := held.Membrane(material, t)
		_, density := left.MembraneStress(t.Threads(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V()))
		energy += float64(n) * t.Area * density
	}
	return energy
}
