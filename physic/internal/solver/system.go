// Package solver advances elastic bodies through time, by any of three methods
// that share one state, one set of energies and one set of constraints.
package solver

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/elastic"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// System is the state of some bodies, one after another in flat arrays.
type System struct {
	Bodies []*Body

	X, V []vec.Packed // m, m/s; a step may swap in other arrays
	// Fine is what X lost to rounding. Only the float64 methods keep it: in a very stiff
	// body the last bit of X is a force as large as gravity.
	Fine []vec.Packed
	Load []vec.Packed // N from outside; W is the inverse mass, and 0 where fixed
	Drag float64      // 1/s

	Constraints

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
	Residual() elastic.Softening
}

// Append adds a body, at rest at the origin.
func (s *System) Append(b *Body) {
	b.First, b.pace = len(s.X), pace{}
	s.Bodies = append(s.Bodies, b)
	zeros := make([]vec.Packed, len(b.Model.Size))
	s.X, s.V = append(s.X, zeros...), append(s.V, zeros...)
	s.Fine, s.Load = append(s.Fine, zeros...), append(s.Load, zeros...)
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
