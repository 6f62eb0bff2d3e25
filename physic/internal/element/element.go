// Package element defines what bodies are made of: springs, membrane triangles,
// bending rings and tetrahedra. Each has its rest data, and in float64 its energy,
// gradient and Hessian, side by side.
//
// Each Hessian is made positive semidefinite by dropping the terms that
// compression turns negative. The SIMD kernels compute the same forces.
package element

import (
	"cmp"
	"math"

	"github.com/drape/drape/internal/vec"
)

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

// boundless is the stability limit of an element that cannot move.
const boundless = 1e20

// LimitOf returns the unit limit of what vibrates at a squared frequency, at unit modulus and density.
func LimitOf(rate float64) float64 { return min(1/rate, boundless) }

// Membrane returns the material with its springs read as the membrane that equilateral triangles of them make.
func (m *Material) Membrane() Material {
	membrane := *m
	if m.Spring > 0 {
		direct := 0.75 * math.Sqrt(3) * m.Spring
		membrane.Warp, membrane.Weft, membrane.Shear, membrane.Poisson = direct, direct, direct/3, 1.0/3
	}
	return membrane
}

// Toward returns another material, but with no modulus more than some times this one's.
func (m *Material) Toward(goal Material, growth float64) Material {
	from := m.Membrane()
	rise := func(from, to float64) float64 { return min(to, growth*cmp.Or(from, to/newModulus)) }
	goal.Spring = rise(cmp.Or(m.Spring, m.Warp), goal.Spring)
	goal.Warp, goal.Weft, goal.Shear = rise(from.Warp, goal.Warp), rise(from.Weft, goal.Weft), rise(from.Shear, goal.Shear)
	goal.Bend, goal.Mu, goal.Lambda = rise(m.Bend, goal.Bend), rise(m.Mu, goal.Mu), rise(m.Lambda, goal.Lambda)
	return goal
}

// newModulus is how many times too small a modulus starts, when it rises from zero.
const newModulus = 1000
