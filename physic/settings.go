package physic

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/island"
)

// Settings describe a world. Start from [DefaultSettings].
type Settings struct {
	Gravity    mgl32.Vec3 // m/s2
	FPS        float64    // frames in a simulated second
	Drag       float64    // 1/s: dv/dt = -Drag v
	AirDensity float64    // kg/m3; 0 turns lift and air drag off
	Wind       mgl32.Vec3 // m/s
	WindKeys   *WindKeys  // if there are any, they replace Wind; behind a pointer so that settings can be compared
	Turbulence float64    // the gusts' RMS speed as a fraction of the wind's
	Seed       uint64     // picks the gusts
	Solver     Solver
	Threads    int // 0 uses every core

	// Preroll is the seconds that [World.Prepare] simulates before frame 0. Seams close, animations go from their rest
	// pose to their first, and cloth settles; clips and keys wait. It may be changed only until the world is prepared.
	Preroll float64
	// Settle, in m/s, ends the pre-roll early once every body's RMS speed has fallen below it; 0 never does.
	Settle float64

	// Budget is the wall time that a frame may take, with its publishing; 0 means any. Bodies lose
	// [Detail] to keep within it, so results then depend on the machine, and do not repeat.
	Budget time.Duration
	// ContactEvents makes the world list its [World.Contacts].
	ContactEvents bool
}

// Method names a way to step through time.
type Method string

// The solver methods.
const (
	// Diagonal takes small steps, each one Newton step with a mass-proportional diagonal
	// Hessian. That amounts to a symplectic step on a softened material. Bodies
	// for which PCG is far cheaper get that, unless Substeps or their own Method is set.
	Diagonal Method = "diagonal"
	// Classic is backward Euler by the textbook update x -= g / (m/h^2 + 4k), kept for comparison.
	Classic Method = "classic"
	// PCG is backward Euler by Newton's method and preconditioned conjugate gradients.
	PCG Method = "pcg"
)

// Quality trades time for accuracy.
type Quality string

// The qualities.
const (
	// Draft allows ten times the default tolerance. Contact is as safe as ever.
	Draft Quality = "draft"
	// Normal softens a body only until that adds the tolerance to its strain.
	Normal Quality = "normal"
	// Exact keeps at least 99% of every modulus, whatever that costs.
	Exact Quality = "exact"
)

// Solver says how hard to work on each frame.
type Solver struct {
	Method     Method
	Substeps   int     // in a frame; 0 picks them from Tolerance
	Iterations int     // in a substep, for Classic (at most 32) and PCG; 0 picks them
	Tolerance  float64 // the mean strain that an unconverged solve may add
	StillGuess bool    // Classic starts from x, and not from x + hv
	Chebyshev  bool    // Classic accelerates its iterations
	// Quality is Normal if empty. Substeps win over it, and so does a Tolerance that is not 0 or the default.
	Quality Quality
}

// DefaultSettings returns still air on Earth at 60 frames a second.
func DefaultSettings() Settings {
	return Settings{
		Gravity:    mgl32.Vec3{0, -9.81, 0},
		FPS:        60,
		AirDensity: 1.2,
		Solver:     Solver{Method: Diagonal, Tolerance: defaultTolerance},
	}
}

func (s *Settings) internal(gusts air.Gusts) island.Settings {
	tolerance, quality := cmp.Or(s.Solver.Tolerance, defaultTolerance), Normal
	if tolerance == defaultTolerance {
		quality = cmp.Or(s.Solver.Quality, Normal)
		tolerance = tolerances[quality]
	}
	return island.Settings{
		Gravity: vec.From(s.Gravity), FPS: s.FPS, Drag: s.Drag,
		Air:      air.Air{Density: s.AirDensity, Wind: vec.From(s.Wind), Turbulence: s.Turbulence, Gusts: gusts},
		Substeps: s.Solver.Substeps, Iterations: s.Solver.Iterations, Tolerance: tolerance, Exact: quality == Exact,
		StillGuess: s.Solver.StillGuess, Chebyshev: s.Solver.Chebyshev, Touches: s.ContactEvents,
	}
}

const defaultTolerance = 0.004

var tolerances = map[Quality]float64{Draft: 10 * defaultTolerance, Normal: defaultTolerance, Exact: defaultTolerance / 4}
