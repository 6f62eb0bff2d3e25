package element

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Triangle is a piece of membrane. With u and v the images of unit warp and
// weft threads, S the stretch of the polar decomposition of [u v], and G the
// shear modulus, its energy for each unit of area is
//
//	G |S - I|^2 + (Warp - 2G) eu^2 / 2 + (Weft - 2G) ev^2 / 2 + coupling eu ev
//
// where eu = |u| - 1 and ev = |v| - 1. That is orthotropic elasticity at small
// strain. Unlike StVK it pushes back however far it is compressed, and stiffens
// no further however far it is stretched.
type Triangle struct {
	V         [3]int32
	Grad      [3][2]float64 // of each corner's shape function, along warp and weft
	Area      float64
	UnitLimit float64 // see model.Model.Pin
	Blend     *Blend  // nil for the body's own material
}

// Blend is the membrane of a part of a cloth, as factors of at most 1 on the body's.
type Blend struct{ Warp, Weft, Shear, Poisson float64 }

// Of returns the part's material. A nil blend changes nothing.
func (b *Blend) Of(m *Material) Material {
	own := *m
	if b != nil {
		own.Warp, own.Weft, own.Shear, own.Poisson = b.Warp*m.Warp, b.Weft*m.Weft, b.Shear*m.Shear, b.Poisson*m.Poisson
	}
	return own
}

// SetSides gives the triangle its shape: its sides from the first corner, with the warp along the real axis.
func (t *Triangle) SetSides(first, second complex128) {
	twiceArea := real(first)*imag(second) - imag(first)*real(second)
	t.Area = math.Abs(twiceArea) / 2
	for k, opposite := range [3]complex128{second - first, -second, first} {
		t.Grad[k][0], t.Grad[k][1] = -imag(opposite)/twiceArea, real(opposite)/twiceArea
	}
}

// Sides returns those from a corner to the next and to the last. They are mirrored in the warp, if that makes them counter-clockwise.
func (t *Triangle) Sides(corner int) (next, last complex128) {
	a, b, along := &t.Grad[uint(corner+2)%3], &t.Grad[uint(corner+1)%3], 2*t.Area
	across := math.Copysign(along, b[0]*a[1]-b[1]*a[0])
	return complex(along*a[1], -across*a[0]), complex(-along*b[1], across*b[0])
}

// Threads returns the images of unit warp and weft threads.
func (t *Triangle) Threads(a, b, c vec.V) (u, v vec.V) {
	e1, e2 := b.Sub(a), c.Sub(a)
	return e1.Scale(t.Grad[1][0]).Plus(t.Grad[2][0], e2), e1.Scale(t.Grad[1][1]).Plus(t.Grad[2][1], e2)
}

// Symmetric is a symmetric 2 x 2 tensor in the warp and weft axes.
type Symmetric struct{ UU, UV, VV float64 }

// Eigenvalues returns the larger and the smaller.
func (s Symmetric) Eigenvalues() (larger, smaller float64) {
	mean, half := (s.UU+s.VV)/2, (s.UU-s.VV)/2
	radius := math.Sqrt(half*half + s.UV*s.UV)
	return mean + radius, mean - radius
}

// positivePart sets any negative eigenvalue to zero.
func (s Symmetric) positivePart() Symmetric {
	larger, smaller := s.Eigenvalues()
	switch {
	case smaller >= 0:
		return s
	case larger <= 0:
		return Symmetric{}
	}
	scale := larger / (larger - smaller)
	return Symmetric{scale * (s.UU - smaller), scale * s.UV, scale * (s.VV - smaller)}
}

func (s Symmetric) between(a, b [2]float64) float64 {
	return a[0]*(s.UU*b[0]+s.UV*b[1]) + a[1]*(s.UV*b[0]+s.VV*b[1])
}

func (m *Material) coupling() float64 { return m.Poisson * min(m.Warp, m.Weft) }

// Moduli returns a multiple of the material, for the float64 kernels.
func (m *Material) Moduli(scale float64) kernel.Moduli {
	return kernel.Moduli{
		Warp: scale * m.Warp, Weft: scale * m.Weft, Shear: scale * m.Shear, Coupling: scale * m.coupling(),
		Mu: scale * m.Mu, Lambda: scale * m.Lambda,
	}
}

// MembraneStress returns the second Piola stress in N/m, and the energy in J/m2.
func (m *Material) MembraneStress(u, v vec.V) (stress Symmetric, energy float64) {
	uu, uv, vv := u.Dot(u)+kernel.Tiny, u.Dot(v), v.Dot(v)+kernel.Tiny
	lengthU, lengthV := math.Sqrt(uu), math.Sqrt(vv)
	eu, ev := lengthU-1, lengthV-1
	area := math.Sqrt(max(uu*vv-uv*uv, kernel.FlatArea))
	trace := math.Sqrt(uu + vv + 2*area)
	twiceShear := 2 * m.Shear
	tensionU, tensionV := (m.Warp-twiceShear)*eu+m.coupling()*ev, (m.Weft-twiceShear)*ev+m.coupling()*eu

	// S - I is formed first, since a difference of near-equal energies would have no digits left.
	suu, suv, svv := (uu+area)/trace-1, uv/trace, (vv+area)/trace-1
	energy = m.Shear*(suu*suu+2*suv*suv+svv*svv) + (tensionU*eu+tensionV*ev)/2
	turn := twiceShear / (area * trace)
	return Symmetric{
		UU: twiceShear - turn*(area+vv) + tensionU/lengthU,
		UV: turn * uv,
		VV: twiceShear - turn*(area+uu) + tensionV/lengthV,
	}, energy
}

// Energy returns the element's energy in joules, and adds the derivatives that are wanted.
func (t *Triangle) Energy(m *Material, at *Evaluation) float64 {
	if t.Blend != nil {
		own := t.Blend.Of(m)
		m = &own
	}
	u, v := t.Threads(at.X[t.V[0]], at.X[t.V[1]], at.X[t.V[2]])
	stress, density := m.MembraneStress(u, v)
	if at.Gradient != nil {
		byU, byV := u.Scale(stress.UU).Plus(stress.UV, v), u.Scale(stress.UV).Plus(stress.VV, v)
		for i, g := range t.Grad {
			at.addGradient(t.V[i], t.Area, byU.Scale(g[0]).Plus(g[1], byV))
		}
	}
	if at.Hessian != nil {
		t.hessian(m, u.Unit(), v.Unit(), stress.positivePart(), at)
	}
	return t.Area * density
}

// hessian adds the stiffness of the three strains, and that which tension lends.
func (t *Triangle) hessian(m *Material, warp, weft vec.V, tension Symmetric, at *Evaluation) {
	coupling := m.coupling()
	for i, a := range t.Grad {
		for j, b := range t.Grad[:i+1] {
			byWarp := warp.Scale(m.Warp*a[0]*b[0]+m.Shear*a[1]*b[1]).Plus(coupling*a[0]*b[1]+m.Shear*a[1]*b[0], weft)
			byWeft := weft.Scale(m.Weft*a[1]*b[1]+m.Shear*a[0]*b[0]).Plus(coupling*a[1]*b[0]+m.Shear*a[0]*b[1], warp)
			at.addOuters(t.V[i], t.V[j], t.Area*tension.between(a, b), warp, byWarp.Scale(t.Area), weft, byWeft.Scale(t.Area))
		}
	}
}

// Side returns the rest length of the side opposite a corner.
func (t *Triangle) Side(corner int) float64 {
	return 2 * t.Area * math.Hypot(t.Grad[corner][0], t.Grad[corner][1])
}
