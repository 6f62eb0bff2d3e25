// Package integrate advances elastic bodies through time, by any of three methods
// that share one state, one set of energies and one set of constraints.
package integrate

import (
	"math"

	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/state"
)

// System is some bodies, their state and their constraints.
type System struct {
	Bodies []*Body
	state.State
	constraint.Set
	Drag float64 // 1/s

	Kernels *kernel.Set
	Pool    *pool.Pool
}

// Span is a run of equal substeps.
type Span struct {
	Substeps int
	H        float64 // s, the length of each
	Elapsed  float64 // s since the constraints were made
}

// Stepper is a method of solving.
type Stepper interface {
	// Advance moves the system through a span.
	Advance(Span)
	// Residual returns the mean strain that the solve has added to the present
	// shape, and the part of the asked stiffness that it kept.
	Residual() model.Softening
}

// Add moves a body's state into the system.
func (s *System) Add(b *Body) {
	first := s.Append(b.State.Origin, b.Of(b.State.X), b.Of(b.State.V))
	b.State, b.First, b.limits = &s.State, int32(first), limits{}
	s.Bodies = append(s.Bodies, b)
}

// keep is the part of a velocity that drag leaves after h seconds.
func (s *System) keep(h float64) float64 { return math.Exp(-s.Drag * h) }

// resize returns a slice of length n, in the same memory if it fits.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Method names a [Stepper], as physic.Method does.
type Method string

// NewStepper returns a method for one system.
func NewStepper(method Method, s *System) Stepper {
	switch method {
	case "classic":
		return NewClassic(s)
	case "pcg":
		return NewNewton(s)
	}
	return NewDiagonal(s)
}
