package integrate

// A thread's task in an implicit method is the elements of chunkVertices vertices, or taskRows rows of a matrix.
const chunkVertices, taskRows = 128, 256

// Newton's linear solves.
const (
	// One ends when it leaves forcing times the residual that it began with, or after maxConjugates iterations.
	forcing, maxConjugates = 0.1, 400
	// Past mostProducts products of tiles for each node, two levels are cheaper than a whole factor.
	mostProducts = 60
	// leastShift is the part by which the factor's diagonal is raised: a few roundings of float32.
	leastShift = 3e-7
	// A ring is factored in full if, in a substep of usualStep seconds, it is stiffBending times as stiff as its centre is heavy.
	usualStep, stiffBending = 1.0 / 60, 1e4
)

// Newton's penalties, as multiples of a point's mass.
const (
	firmness = 200
	// The proximal penalty on a sheet grows from firstSoftness to lastSoftness over a substep's iterations.
	firstSoftness, lastSoftness = 5.0, 2000
)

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
	// Bending that is soft enough is found once in up to maxStride substeps. It would resonate with
	// stretching if it then used over strideLimit of the stability limit for each substep of that one's damping.
	maxStride, strideLimit = 6, 6
)

// MaxClassicIterations is the most iterations that [Classic] takes in a substep.
const MaxClassicIterations = 32

// Up to mostLatePins vertices may be pinned before the coarse levels are built again to hang from them.
const mostLatePins = 16
