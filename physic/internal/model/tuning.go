package model

const (
	// An element claims at most sliverDemand times the median's share of its vertices' mass.
	sliverDemand = 4
	// Elements that are too stiff for the step may lose mostLost of a body's stiffness, and it still counts as whole.
	mostLost = 0.008
	// On a border, a ring whose spokes are nearly in line is far too stiff. So many may be lost besides.
	strayRings = 2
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
