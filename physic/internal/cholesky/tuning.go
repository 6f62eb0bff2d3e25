package cholesky

const (
	// Dissection stops at leafNodes, and leaves at least one part in leastSide on each side of a cut.
	leafNodes, leastSide = 15, 8
	// A node with over hubDegree neighbours is a hub, whether or not it was named as one.
	hubDegree = 100
	// A thread's task is a subtree with at most one part in subtrees of the tiles.
	subtrees = 16
)
