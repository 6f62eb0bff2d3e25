package faces

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// tree is a k-d tree of the corners that are not convex: only they can lie in
// an ear. The middle of each range of nodes is its root.
type tree struct {
	nodes []node

	// budget is how many nodes may still be visited. A tangled face could take
	// quadratic time without it; a simple one takes a small part of it.
	budget int
}

type node struct {
	corner    int32
	low, high mgl64.Vec2 // the box of its whole range
}

func (t *tree) build(ring []corner) {
	const visitsPerCorner = 1000
	t.nodes, t.budget = t.nodes[:0], visitsPerCorner*len(ring)
	for i, k := range ring {
		if !k.convex {
			t.nodes = append(t.nodes, node{corner: int32(i)})
		}
	}
	arrange(ring, t.nodes)
}

func arrange(ring []corner, nodes []node) {
	if len(nodes) == 0 {
		return
	}
	low := ring[nodes[0].corner].at
	high := low
	for _, n := range nodes {
		for k, x := range ring[n.corner].at {
			low[k], high[k] = min(low[k], x), max(high[k], x)
		}
	}
	axis := 0
	if high[1]-low[1] > high[0]-low[0] {
		axis = 1
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Compare(ring[a.corner].at[axis], ring[b.corner].at[axis]) })
	middle := len(nodes) / 2
	nodes[middle].low, nodes[middle].high = low, high
	arrange(ring, nodes[:middle])
	arrange(ring, nodes[middle+1:])
}

// blocks reports whether a corner lies in the ear or on its edge. One at the
// same point as a corner of the ear, as at a bridge to a hole, does not count.
func (t *tree) blocks(ring []corner, ear [3]mgl64.Vec2) bool {
	return t.search(ring, t.nodes, &ear)
}

func (t *tree) search(ring []corner, nodes []node, ear *[3]mgl64.Vec2) bool {
	if len(nodes) == 0 || t.budget == 0 {
		return false
	}
	t.budget--
	middle := len(nodes) / 2
	root := &nodes[middle]
	if root.low == root.high && slices.Contains(ear[:], root.low) || !touches(ear, root.low, root.high) {
		return false
	}
	k := &ring[root.corner]
	if !k.cut && !k.convex && !slices.Contains(ear[:], k.at) && touches(ear, k.at, k.at) {
		return true
	}
	return t.search(ring, nodes[:middle], ear) || t.search(ring, nodes[middle+1:], ear)
}

// touches reports whether a counter-clockwise triangle and a box share a point.
func touches(triangle *[3]mgl64.Vec2, low, high mgl64.Vec2) bool {
	a, b, c := triangle[0], triangle[1], triangle[2]
	for k := range 2 {
		if a[k] < low[k] && b[k] < low[k] && c[k] < low[k] || a[k] > high[k] && b[k] > high[k] && c[k] > high[k] {
			return false
		}
	}
	for k, from := range triangle {
		to, leftmost := triangle[(k+1)%3], low
		if to[1] < from[1] {
			leftmost[0] = high[0]
		}
		if to[0] > from[0] {
			leftmost[1] = high[1]
		}
		if side(from, to, leftmost) < 0 {
			return false
		}
	}
	return true
}
