// Package integrate advances elastic bodies through time, by any of three methods
// that share one state, one set of energies and one set of constraints.
package integrate

import (
	"math"
	"slices"
	"sort"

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
	Drag float64         // 1/s
	Done <-chan struct{} // when it is closed, a stepper gives up, and leaves the state unfit for use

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
	// Residual returns the mean strain that the solve has added to a body's present
	// shape, and the part of the asked stiffness that it kept.
	Residual(*Body) model.Softening
}

// Add moves a body's state into the system.
func (s *System) Add(b *Body) {
	first := s.Append(b.State, int(b.First), len(b.Model.Size))
	b.State, b.First = &s.State, int32(first)
	s.Bodies = append(s.Bodies, b)
}

// bodyOf returns the body that has a vertex.
func (s *System) bodyOf(vertex int32) *Body {
	return s.Bodies[sort.Search(len(s.Bodies), func(i int) bool { return s.Bodies[i].First > vertex })-1]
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

// The methods.
const (
	DiagonalMethod Method = "diagonal"
	ClassicMethod  Method = "classic"
	NewtonMethod   Method = "pcg"
)

// Common returns the method that solves bodies which ask for two, when they meet: the more exact.
func Common(a, b Method) Method {
	order := []Method{ClassicMethod, DiagonalMethod, NewtonMethod}
	return order[max(slices.Index(order, a), slices.Index(order, b), 0)]
}

// NewStepper returns a method for one system.
func NewStepper(method Method, s *System) Stepper {
	switch method {
	case ClassicMethod:
		return NewClassic(s)
	case NewtonMethod:
		return NewNewton(s)
	}
	return NewDiagonal(s)
}
