package integrate

// The conjugate gradient solve gives each thread's task rowsPerChunk rows, and gives up after maxConjugates iterations.
const rowsPerChunk, maxConjugates = 256, 4000

// chebyshevRadius is the spectral radius that the classic method's acceleration assumes.
const chebyshevRadius = 0.995

// With forces taken at x + damping v, a substep of length h is stable for modes up to
//
//	frequency^2 (h^2 + 2 damping h) = 4
//
// That is stiffness-proportional (Rayleigh) damping, with a time in seconds. So stiffness and damping
// draw on one stability limit, and so do stretching and bending.
const (
	stabilityLimit = 3.8
	// The damping, in substeps, when stiffness wants the whole stability limit.
	leastDamping, usualDamping = 0.05, 0.15
	// Between the springs of a coarse level the cloth is soft, so the same shiver would strain it more.
	coarseDamping = 0.25
	// A longer damping, in seconds, would make a turning body look stretched.
	longestDamping = 0.01
	// Bending's most of the stability limit, and its longest damping in substeps, unless stretching leaves more.
	bendShare, firmDamping = 0.6, 0.25
	// Bending that is soft enough is found once in up to maxStride substeps. It
	// then keeps well under the stability limit, so as not to resonate with stretching.
	maxStride, strideLimit = 6, 1.5
)

// firmness is how many times its own mass a penalty weighs on a point.
const firmness = 200

// MaxClassicIterations is the most iterations that [Classic] takes in a substep.
const MaxClassicIterations = 32

// Up to mostLatePins vertices may be pinned before the coarse levels are built again to hang from them.
const mostLatePins = 16
