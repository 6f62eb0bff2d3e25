package island

// Grouping, in parts of a body's size.
const (
	// A body joins an island that it may come within joinShare of, and leaves it at partShare.
	joinShare, partShare = 0.02, 0.5
)

// An island falls asleep after sleepSeconds in which no body has moved by restingShare of the tolerance times its size.
const sleepSeconds, restingShare = 0.5, 0.05

// Pins that jump for more than longestJump frames in a row are just fast, unless they outrun soundSpeed, in m/s.
const longestJump, soundSpeed = 2, 340

// longestLeadIn is the most seconds of a pre-roll that a body takes to reach its first pose.
const longestLeadIn = 1.5

// followedSpeed is the m/s at which a collider that is too fast is made to meet cloth.
const followedSpeed = 1

// Substeps in a second.
const (
	// The fewest. Below fallingRate, a body with no pins is more than 1% off after falling for a second.
	leastRate, leastNewtonRate, fallingRate = 240, 60, 120
	// mostWork bounds the vertices times substeps in a second that are picked automatically.
	mostWork, mostWorkFloor = 1.5e9, 20_000
	// A body keeps foreseenShare of the rate that hanging would need, so that a sudden load finds it
	// firm. It may have loadHeadroom times the rate that its loads explain, which is twelve times their force.
	foreseenShare, loadHeadroom = 0.6, 3.5
	// A garment may have its rate again for each 1 / yankGain of a typical edge by which one is past its limit.
	yankGain = 20
	// A sheet of under smallSheet vertices is cheap at any rate, so it may have far more where it is held and its stiffness shows.
	smallSheet = 1000
	// A clamped sheet may have clampedWork vertices times substeps for its bending, which is about real time.
	clampedWork = 5e7
)

// The added strain.
const (
	// It is steered to aim times the tolerance, from below in about softeningTime seconds.
	aim, softeningTime = 0.8, 0.12
	// The peak strain counts when it is over peakTolerances times the mean, and for at most mostForPeak times.
	peakTolerances, mostForPeak = 40, 6
	// A debt takes the kinetic energy in about repayingTime seconds. It fades in forgivingTime
	// seconds, and ends when it is negligibleDebt of what hanging stores at the tolerance.
	repayingTime, forgivingTime, negligibleDebt = 0.008, 0.5, 0.005
)

// Steps.
const (
	// Close pairs slide by about wantedSlide of an edge in a step, and collide by wantedDepth at most.
	// A collision deeper than deepestCollision of one has the step taken again in parts.
	wantedSlide, wantedDepth, deepestCollision = 0.6, 0.15, 0.3
	// So does one whose response adds mostHarm times the energy that is harmless.
	mostHarm = 3
	// Clothes take up to crushingRate steps a second while there are collisions for over crushingShare of their vertices.
	crushingRate, crushingShare = 1.5 * leastRate, 0.015
	// Whole substeps make a step up to unevenSteps times as long as was asked.
	unevenSteps = 1.3
	// A step lasts at most longestStep seconds, and there are at most mostSweeps in a second. Turning cuts a frame in at most mostTurns.
	longestStep, mostSweeps, mostTurns = 1, 1200, 64
)

// Choosing Newton's method.
const (
	// Its substep costs as much as so many of the diagonal method's, up to stepWorkVertices, and then more as the root of their number.
	solidStepWork, sheetStepWork, stepWorkVertices = 80, 700, 1000
	// It must be newtonMargin times cheaper at full stiffness, and at most stiffnessPrice times dearer than the softened body.
	newtonMargin, stiffnessPrice = 2, 4
)

// roughTolerance is that of an island at rough detail. Twice as much would save little more, and stretch a cape by half.
const roughTolerance = 0.02

// MaxSubsteps is the most in a frame.
const MaxSubsteps = 100_000

// defaultNewtonIterations bounds a substep whose contacts keep it from converging.
const defaultNewtonIterations = 30

const (
	// The air's force is held while it changes the cloth's speed by legShare, and for at least shortestLeg seconds.
	legShare, shortestLeg = 0.3, 1e-3
	// fastest is a speed in m/s that only a broken state has.
	fastest = 1e7
)

// Untangling, before the first frame.
const (
	untanglingDrag = 20 // 1/s, so that freed cloth does not fly on
	// It takes rounds of roundSeconds, and gives up after mostRounds, or after patientRounds with no new best. Once
	// free, cloth gets calmRounds to relax. A brief try must come under briefShare of its tangles in every briefRounds.
	roundSeconds, briefShare                           = 1.0 / 60, 0.8
	mostRounds, briefRounds, patientRounds, calmRounds = 400, 24, 40, 6
)

// Cloth between a free body and another collider.
const (
	// It is squeezed where its slack is under tightSlack of half its thickness. Its grip has a Give of gripGive edges.
	tightSlack, gripGive = 0.5, 0.05
	// A step in which contact gives way to a free body is taken again, up to mostRetries times.
	mostRetries = 3
)
