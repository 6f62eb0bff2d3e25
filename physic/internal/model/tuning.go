package model

const (
	// An element claims at most sliverDemand times the median's share of its vertices' mass.
	sliverDemand = 4
	// Elements that are too stiff for the step may lose mostLost of a body's stiffness, and it still counts as whole.
	// A sliver spoils the bending of three rings, so that may lose more.
	mostLost, mostBendLost = 0.008, 0.02
	// See [Share]. Bending takes less, since the step is chosen to carry all of it.
	seriesShare, bendSeriesShare = 0.5, 0.15
	// One edge in probeEvery is watched for the peak strain.
	probeEvery = 7
	// A solid has collapsed when one tetrahedron in collapseShare has under flatVolume of its own.
	collapseShare, flatVolume = 5, 0.01
)

// samples is about how many elements stand for the whole body in an estimate.
const samples = 500

// PatchVertices is the most vertices that a patch owns. Their positions and
// forces then fit in a core's first cache.
const PatchVertices = 640
