// Package quality says how a solver's quality and its tolerance bear on each
// other, for the scene files, the panel and the commands.
package quality

import (
	"math"

	"github.com/drape/drape/physic"
)

// usual is the tolerance that physic takes for no choice at all.
func usual() float64 { return physic.DefaultSettings().Solver.Tolerance }

// Tolerance returns the one that the user chose, or 0 if it is left to the quality.
func Tolerance(s physic.Solver) float64 {
	switch s.Tolerance {
	case usual():
		return 0
	case math.Nextafter(usual(), 1):
		return usual()
	}
	return s.Tolerance
}

// SetTolerance makes a tolerance win over the quality, or with 0 leaves it to
// the quality. The default can win only as the next number above it.
func SetTolerance(s *physic.Solver, tolerance float64) {
	switch tolerance {
	case 0:
		s.Tolerance = usual()
	case usual():
		s.Tolerance = math.Nextafter(usual(), 1)
	default:
		s.Tolerance = tolerance
	}
}

// Set picks a quality, and clears what would win over it.
func Set(s *physic.Solver, q physic.Quality) { s.Quality, s.Substeps, s.Tolerance = q, 0, usual() }

// Exact reports whether exact is picked, and nothing wins over it.
func Exact(s physic.Solver) bool {
	return s.Quality == physic.Exact && s.Substeps == 0 && Tolerance(s) == 0
}

// TooSoft reports whether a solve left the material softer than the solver was
// asked to. Softness within the tolerance does not show, but exact allows none.
func TooSoft(s physic.Solver, residual, stiffness float64) bool {
	const whole = 0.99
	return stiffness < whole && (residual > s.ToleranceInForce() || s.Quality == physic.Exact && Tolerance(s) == 0)
}
