// Package elastic defines the elements that bodies are made of: their rest
// data, and in float64 their energy, gradient and Hessian, side by side.
//
// Each Hessian is made positive semidefinite by dropping the terms that
// compression turns negative. The SIMD kernels compute the same forces.
package elastic

import "github.com/drape/drape/internal/vec"

// Material holds the moduli of every kind of element.
type Material struct {
	Density float64 // kg/m2 or kg/m3
	Damping float64 // s

	Spring            float64 // N/m; above zero, springs stand in for the membrane
	Warp, Weft, Shear float64 // N/m, with the other direction held fixed
	Poisson           float64
	Bend              float64 // N m
	Pressure          float64 // Pa

	Mu, Lambda float64 // Pa
}

// Model is a body at rest. It has either Tets, or the other elements.
type Model struct {
	Size    []float64 // each vertex's share of the area or the volume
	Total   float64   // their sum
	Spacing float64   // m, a typical edge's length
	Extent  float64   // m, the longest side of the body's box

	Springs   []Spring // in order of their vertices
	Triangles []Triangle
	Rings     []Ring
	Curved    bool // some ring is not flat at rest
	Tets      []Tet
	Nets      []Net // from fine to coarse; only the diagonal method uses them

	probes []probe      // of a sheet with nets
	rest   []vec.Packed // a sheet's shape, if its lengths come from that
}

// Hessian receives 3 x 3 blocks of second derivatives, to be summed.
type Hessian interface {
	// Add takes a block by its columns, which Go passes in registers. Off the diagonal it adds the mirror too.
	Add(row, column int32, x, y, z vec.V)
}

// Evaluation is a shape, and where its derivatives go.
type Evaluation struct {
	X        []vec.V
	Gradient []vec.V // added to; nil if not wanted
	Hessian  Hessian // nil if not wanted; needs Gradient
}

// Energy returns the elastic energy in joules.
func (m *Model) Energy(material *Material, at *Evaluation) (energy float64) {
	if material.Spring > 0 {
		for i := range m.Springs {
			energy += m.Springs[i].energy(material.Spring, at)
		}
	} else {
		for i := range m.Triangles {
			energy += m.Triangles[i].energy(material, at)
		}
	}
	if material.Bend > 0 {
		for i := range m.Rings {
			energy += m.Rings[i].energy(material.Bend, at)
		}
	}
	for i := range m.Tets {
		energy += m.Tets[i].energy(material, at)
	}
	return energy
}

func (at *Evaluation) addGradient(vertex int32, scale float64, g vec.V) {
	at.Gradient[vertex] = at.Gradient[vertex].Plus(scale, g)
}

// addScalar adds s times the identity.
func (at *Evaluation) addScalar(row, column int32, s float64) {
	at.Hessian.Add(row, column, vec.V{X: s}, vec.V{Y: s}, vec.V{Z: s})
}

// addOuters adds s I + a b^T + c d^T.
func (at *Evaluation) addOuters(row, column int32, s float64, a, b, c, d vec.V) {
	x, y, z := a.Scale(b.X).Plus(d.X, c), a.Scale(b.Y).Plus(d.Y, c), a.Scale(b.Z).Plus(d.Z, c)
	x.X, y.Y, z.Z = x.X+s, y.Y+s, z.Z+s
	at.Hessian.Add(row, column, x, y, z)
}
