package collide

import "math"

const (
	// A scripted body may pinch cloth against itself or another, so its contacts have
	// a Give of only scriptedGive edges. The others' is firmGive.
	scriptedGive, firmGive = 0.08, 2
	// easing is the least part of the way that a resting pair's point of contact moves in a step.
	easing = 0.1
	// flatCos is the cosine of 84 degrees, within which a cluster's neighbours count as facing its way.
	flatCos = 0.1
	// A cluster is not plain if its border turns inward by mostNotch radians, or if a
	// vertex is in over mostClusters, which would take long to list.
	mostNotch, mostClusters = math.Pi / 3, 32
)

const (
	// skinShare of a thickness is the gap below which motion counts as a collision.
	skinShare = 0.1
	// Edges, and vertices beside a face, keep rimShare of the thickness. Stacked
	// cloth then rests on one contact for each vertex, and not on ten.
	rimShare = 0.75
	// A pair keeps at most restShare of its distance at rest, so thick cloth does not swell.
	restShare = 0.6
	// Along a seam, a pair keeps seamShare of its gap, so that it does not push the seam open.
	seamShare = 0.27
)

// A pair becomes a constraint within nearFactor of its thickness, plus what it
// may move in the next step, up to mostAhead of an edge.
const nearFactor, mostAhead = 1.1, 0.2

// A tree is over groups of leaves, and a chunk of groups is one thread's task.
const leavesPerGroup, leavesPerChunk = 8, 16

// Pairs are pushed apart in gentleSweeps sweeps of gentleRounds rounds. What
// still collides is then frozen into zones.
const gentleSweeps, gentleRounds = 4, 24

// That ends early if patientRounds do not halve the collisions, and over fewCollisions are left.
const patientRounds, fewCollisions = 8, 8

// A crossing's constraint acts as if it had an overlap of pullDepth of an edge. The
// pulls on a tangle may disagree, so each has only pullGive of an edge as its Give.
const pullDepth, pullGive = 0.08, 0.02

// A tree's cost is looked at once in reviewEvery fits, and it is rebuilt when that has grown by worstGrowth.
const reviewEvery, worstGrowth = 32, 1.3

// maxAdvances bounds the work on one pair. Running out counts as a collision.
const maxAdvances = 32

// Solids that deform.
const (
	// An edge keeps edgeShare of the gap that a vertex does.
	edgeShare = 0.5
	// Its neighbours may give a vertex unforeseenSpeed m/s in a step, so it is held from that much further off.
	unforeseenSpeed = 0.4
	// A point of an edge or a face with a weight under leastWeight is left to its neighbours.
	leastWeight = 0.1
	// Two surfaces make a crease if the cosine between them is under creaseCos.
	creaseCos = 0.9
	// A limb is some edges wide, so sliding on it counts for slideShare of sliding on cloth.
	slideShare = 0.4
	// Two colliders pinch only where the cosine between them is under pinchCos.
	pinchCos = -0.7
	// A pinched vertex follows the surface with at most pinchGrip m/s2, times its friction.
	pinchGrip = 200
	// Near another collider a contact has squeezedShare of its force, and pins leave room for spareLayers of cloth.
	squeezedShare, spareLayers = 0.1, 5
	// That is looked for once the contact carries squeezingLoad m/s2.
	squeezingLoad = 50
	// Contact fades as an edge's strain goes from yieldingStrain to twice that. The edge is held at limitingStrain.
	yieldingStrain, limitingStrain = 0.3, 0.45
	// itemsPerStint vertices or edges are one thread's task.
	itemsPerStint = 512
)

// A load passes to the vertices that have over leastBearing of a contact, through contacts whose normals agree within facingCos.
const leastBearing, facingCos = 0.3, 0.7

// A vertex looks for other layers within layerReach of its cloth's size. Up to mostVoters find which side of a cloth is out.
const layerReach, mostVoters = 0.15, 2000

// Two layers face one way if the cosine between them is at least layerCos.
const layerCos = 0.3

// A layer is lifted over a lower one with a Give of liftGive edges, to layerSagitta of an edge over their thickness.
const liftGive, layerSagitta = 0.06, 0.15

// Each crossing, in each step, adds widening of an edge to that, up to mostWidened.
const widening, mostWidened = 0.01, 0.5

// layerFriction keeps layers from creeping along each other while they are sorted.
const layerFriction = 0.5

// A Verlet list is made to last listSteps steps, with leastListSkin of an edge to spare, and not at all for under leastListSteps.
const listSteps, leastListSteps, leastListSkin = 24, 5, 0.02
