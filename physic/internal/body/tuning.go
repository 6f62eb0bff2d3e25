package body

const (
	// A collapsed solid keeps limpness of its moduli, so that a knot cannot hold, and is
	// drawn to its rest shape at recoveryRate rad/s, which takes about a fifth of a second.
	limpness, recoveryRate = 1e-4, 25
	// A modulus that is raised grows by a factor of e in quickestStiffening to slowestStiffening
	// seconds. Between those, it adds stiffeningPower W/kg to the body's strain.
	quickestStiffening, slowestStiffening, stiffeningPower = 0.03, 0.3, 40
	// oilDrag, in 1/s, slows weightless cloth while it is sewn or untangled, so that it does not overshoot.
	oilDrag = 15
	// Cloth that shrinks snaps from rest, faster than its speed foretells. For snappingSeconds, contact looks snappingReach edges further.
	snappingSeconds, snappingReach = 0.05, 3
	// A stitch that starts within shutAlready of an edge needs no drawing shut.
	shutAlready = 0.02
	// A tack is tackLength times the gap that its two bodies keep, so that it does not fight their contact.
	tackLength = 1.25
	// MostTurn is how many degrees a body or a pin may turn in a step, in which its points move straight.
	// A ball has no corners to cut, and may turn ballTurns times as far.
	MostTurn, ballTurns = 10, 8
	// dragSpinDamping, in 1/s, calms a rigid body that dangles from the mouse.
	dragSpinDamping = 3
)

// Once it is sewn, a garment that is held up is let down at loweringSpeed m/s for loweringSeconds. Dropped, a heavy skirt would jump the hips.
const loweringSpeed, loweringSeconds = 0.15, 1
