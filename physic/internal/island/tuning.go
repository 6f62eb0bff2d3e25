package island

const (
	// The fewest substeps a second. Below fallingRate, a body with no pins is more than 1% off after falling for a second.
	leastRate, leastNewtonRate, fallingRate = 240, 60, 120
	// mostWork bounds the vertices times substeps in a second that are picked automatically.
	mostWork, mostWorkFloor = 1.5e9, 20_000
	// defaultNewtonIterations bounds a substep whose contacts keep it from converging.
	defaultNewtonIterations = 30

	// Close pairs slide by about wantedSlide of an edge in a step. A collision
	// deeper than deepestCollision of one has the step taken again in parts.
	wantedSlide, deepestCollision = 0.6, 0.3
)

// MaxSubsteps is the most in a frame.
const MaxSubsteps = 100_000

const (
	// The air's force is held while it changes the cloth's speed by legShare, and for at least shortestLeg seconds.
	legShare, shortestLeg = 0.3, 1e-3
	// fastest is a speed in m/s that only a broken state has.
	fastest = 1e7
)

// Untangling, before the first frame.
const (
	untanglingDrag = 20 // 1/s, so that freed cloth does not fly on
	// It takes rounds of roundSeconds, and gives up after mostRounds, or after
	// patientRounds with no new best. Once free, cloth gets calmRounds to relax.
	roundSeconds                          = 1.0 / 60
	mostRounds, patientRounds, calmRounds = 400, 40, 6
)
