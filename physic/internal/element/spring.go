package element

import "github.com/drape/drape/internal/vec"

// Spring is an edge, with energy k (l - Length)^2 / 2.
type Spring struct {
	V         [2]int32
	Length    float64
	UnitLimit float64 // see model.Model.Pin
}

// Strain returns the change of length over the rest length.
func (s *Spring) Strain(x []vec.Packed) float64 {
	return float64(x[s.V[1]].Sub(x[s.V[0]]).Len())/s.Length - 1
}

// Energy returns the element's energy in joules, and adds the derivatives that are wanted.
func (s *Spring) Energy(k float64, at *Evaluation) float64 {
	d := at.X[s.V[1]].Sub(at.X[s.V[0]])
	length := d.Len()
	tension := k * (length - s.Length)
	along := d.Unit()
	if at.Gradient != nil {
		at.addGradient(s.V[0], -tension, along)
		at.addGradient(s.V[1], tension, along)
	}
	if at.Hessian != nil {
		across := s.across(k, length)
		at.addOuters(s.V[0], s.V[0], across, along, along.Scale(k-across), vec.V{}, vec.V{})
		at.addOuters(s.V[1], s.V[1], across, along, along.Scale(k-across), vec.V{}, vec.V{})
		at.addOuters(s.V[0], s.V[1], -across, along, along.Scale(across-k), vec.V{}, vec.V{})
	}
	return tension * (length - s.Length) / 2
}

// across returns the stiffness that tension lends across the spring.
func (s *Spring) across(k, length float64) float64 {
	return k * max(length-s.Length, 0) / max(length, s.Length)
}

// AddCoupling adds the Hessian's block between the spring's ends, which is symmetric.
func (s *Spring) AddCoupling(k float64, x []vec.V, to *vec.Mat) {
	d := x[s.V[1]].Sub(x[s.V[0]])
	across, along := s.across(k, d.Len()), d.Unit()
	by := along.Scale(across - k)
	to.X, to.Y, to.Z = to.X.Plus(by.X, along), to.Y.Plus(by.Y, along), to.Z.Plus(by.Z, along)
	to.X.X, to.Y.Y, to.Z.Z = to.X.X-across, to.Y.Y-across, to.Z.Z-across
}
