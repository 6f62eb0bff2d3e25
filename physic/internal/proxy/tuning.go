package proxy

// Lengths in the proxy's edges.
const (
	// A piece whose box has a diagonal under smallPiece, such as a button, rides rigidly on one point.
	smallPiece = 2.5
	// Two surfaces within thickest of each other are one sheet.
	thickest = 0.5
	// Edges under shortest are collapsed, unless that makes one over longest.
	shortest, longest = 0.72, 1.6
	// A collapse may move a corner of the border by cornerCut.
	cornerCut = 0.06
)

const (
	// A proxy covers what is within an edge of it, but always leastCover of the mesh's size, and never over mostCover.
	leastCover, mostCover = 0.04, 0.1
	// A corner's own UV is in its triangle's chart if it is within sameChart of a side from where that would put it.
	sameChart = 0.4
	// A piece is a shell if over shellShare of its faces have one behind them whose normal is opposite within backedCos.
	shellShare, backedCos = 0.6, 0.7
	// A shell's rim is up to rimFaces faces wide.
	rimFaces = 4
	// The border has a corner where it turns by more than the angle of cornerCos.
	cornerCos = 0.8
	// A collapse may not turn a face past the angle of turnCos, nor leave it with under leastShape of an equilateral's area for its sides.
	turnCos, leastShape = 0.3, 0.25
	// An edge is flipped only between faces that agree within flatCos.
	flatCos = 0.7
	// Each round of collapses takes edges up to growth times longer than the last.
	growth = 1.25
)
