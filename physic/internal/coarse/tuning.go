package coarse

import "math"

// Which levels a sheet gets.
const (
	// A sheet of fewer than leastVertices is quick without them, and its aggregates would be as wide as its folds.
	leastVertices = 2000
	// A level needs more than leastRuns aggregates to be worth its serial work.
	leastRuns = 8
)

// Which springs a level gets.
const (
	// Laid flat, a run's surroundings may tear by mostGap of its width, and their border turn inward by
	// mostNotch radians. Past either, a straight line there says little about the cloth.
	mostGap, mostNotch = 0.3, math.Pi / 3
	// Springs from one aggregate are leastAngle radians apart, and leastDistance widths long.
	leastAngle, leastDistance = 0.2, 0.55
)

// How stiff they are.
const (
	// At this crowding a level alone uses about two fifths of the stability limit, which usually passes calibration.
	crowding = 1.5
	// In powerIterations a mode that is too fast grows thousands of times more than those of the elements alone.
	powerIterations = 14
	// Without leastShear of the shear modulus, a spring that is a hair off the grain could carry nothing.
	leastShear = 0.02
)

// The elements give up this part of their limit scale to levels that are in full use.
const levelShare = 0.1

// The levels bring cloth up to this part of its stiffness at most. They draw stretched cloth
// into shallow pleats, so they may act only while its strain is near the tolerance.
const mostSupplied = 0.7
