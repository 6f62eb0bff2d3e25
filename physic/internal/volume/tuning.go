package volume

const (
	// A mesh encloses nothing if its holes have mostOpenness of its area. An open box has 0.2, and a bowl 0.5.
	mostOpenness = 0.15
	// A surface is covered if the point clearShare of a triangle's size above it is inside.
	clearShare = 0.02
	// A triangle's middle is chordReach of an edge from its corners.
	chordReach = 0.6
	// MostSagitta is a part of an edge.
	MostSagitta = 0.2
	// leafSize is the most triangles in a leaf of the tree.
	leafSize = 4
)
