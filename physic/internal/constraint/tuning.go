package constraint

import "math"

// Unlimited is a force, in N, that nothing reaches.
const Unlimited = 1e15

// The impulse solver.
const (
	// relaxation is the part of its correction that a contact among several vertices
	// takes. At 1, contacts that share vertices overshoot in turn, and cloth shivers.
	relaxation = 0.4
	// warmShare is the part of a push that starts the next substep. Contacts that wedge against
	// each other would keep any push they once had, were it all. Friction is, and that stops creep.
	// What is lost has to be made up by closing, at up to mostLeak m/s, so a heavy load loses less.
	warmShare, mostLeak = 0.9, 0.01
	// Overlap is undone at recoveryRate (1/s) times its depth, up to recoverySpeed (m/s). That
	// speed outlasts the overlap, so more would launch the cloth. Tethers draw cloth in no faster.
	recoveryRate, recoverySpeed = 60, 0.6
)

// The Give of each kind of constraint, in edges; see [Contact].
const pinGive, dragGive, tetherGive, seamGive, gentleGive = 0.25, 0.5, 1, 1, 0.025

const (
	// catchUpSpeed, in body lengths a second, is how fast a pin that contact held back returns to its path.
	catchUpSpeed = 2
	// mostSlack, in m, is as good as none, and its square fits a float32.
	mostSlack = 1e9
	// tetherSlack multiplies a tether's length, so that rounding does not make flat cloth taut.
	tetherSlack = 1.001
	// Seams are drawn shut in sewingSeconds. For sewingRest seconds more the cloth
	// has no weight, so that panels meet before they fall.
	sewingSeconds, sewingRest = 0.75, 0.25
	// A weld that would tangle the cloth is put off until twice the time, and given up after weldTries.
	weldTries = 3
	// seamGap is the part of the cloth's half thickness that a seam keeps until it is welded, so that its sides still collide.
	seamGap = 0.75
	// A drag closes on its target in dragResponse seconds, at up to dragSpeed body lengths
	// a second, and with at most dragPull m/s2 times the body's mass, which is three weights.
	dragResponse, dragSpeed, dragPull = 0.03, 15, 3 * 9.81
)

// SewingSeconds is how long a cloth with seams has no weight.
const SewingSeconds = sewingSeconds + sewingRest

// JumpSpeed m/s is too much to gain on a body in one frame, and jumpTurn radians too far to turn.
const JumpSpeed, jumpTurn = 25, math.Pi / 2

// A tetrahedron with under watchedVolume of its own is held to leastVolume, with a Give of crushGive edges.
const watchedVolume, leastVolume, crushGive = 0.65, 0.3, 2
