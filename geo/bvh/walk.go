package bvh

import (
	"math"
	"unsafe"

	"github.com/drape/drape/geo"
)

// rank orders distances that are not negative as integers, and puts negative ones below them.
func rank(distance float32) int32 { return int32(math.Float32bits(distance)) }

// rankSlack widens a box by more ranks than rounding can narrow it.
const rankSlack = 8

// rayWalk visits the leaves along a ray, nearer children first.
type rayWalk struct {
	// Lanes 0 to 2 are for the planes of a box that the ray meets first on each
	// axis, and lanes 4 to 6 for those it meets last, whose distances come out negated.
	planes  [8]int32 // which of a box's six numbers
	origin  [8]float32
	inverse [8]float32

	limit int32 // the rank of the ray's reach
	top   int32
	stack [MaxDepth]struct{ node, entry int32 }
}

func (w *rayWalk) start(ray *geo.Ray, within float32) {
	const most = math.MaxFloat32
	for k := range int32(3) {
		near, far, origin, inverse := k, k+3, ray.Origin[k], 1/ray.Direction[k]
		w.origin[k], w.origin[k+4] = origin, origin
		if inverse > most || inverse < -most {
			// A ray that runs along a box's face is inside it, and must not meet 0 times infinity.
			inverse = float32(math.Inf(1))
			w.origin[k], w.origin[k+4] = math.Nextafter32(origin, most), math.Nextafter32(origin, -most)
		}
		if rank(inverse) < 0 {
			near, far = far, near
		}
		w.planes[k], w.planes[k+4], w.inverse[k], w.inverse[k+4] = near, far, inverse, -inverse
	}
	w.limit, w.top = rank(min(max(within, 0), most)), 1
}

// enter returns the rank at which the ray enters a node, and whether it does so in reach.
func (w *rayWalk) enter(node *Node) (entry int32, met bool) {
	box := (*[8]float32)(unsafe.Pointer(node))
	lane := func(i int) float32 { return (box[w.planes[i]&7] - w.origin[i]) * w.inverse[i] }
	entry = max(rank(lane(0)), rank(lane(1)), rank(lane(2)), 0) - rankSlack
	// Subtracting from zero, unlike negating, never gives -0.
	return entry, entry <= min(rank(0-lane(4)), rank(0-lane(5)), rank(0-lane(6)), w.limit)
}

// nextLeafGo returns the next leaf in reach, or nil.
func nextLeafGo(w *rayWalk, s *Surface) *Node {
	nodes := s.Tree.Nodes
	for w.top > 0 {
		w.top--
		if w.stack[w.top].entry > w.limit {
			continue
		}
		if leaf := w.descend(nodes, &nodes[w.stack[w.top].node]); leaf != nil {
			return leaf
		}
	}
	return nil
}

func (w *rayWalk) descend(nodes []Node, node *Node) *Node {
	for !node.Leaf() {
		near, far := node.First, node.First+1
		nearEntry, metNear := w.enter(&nodes[near])
		farEntry, metFar := w.enter(&nodes[far])
		switch {
		case metNear && metFar:
			if farEntry < nearEntry {
				near, far, farEntry = far, near, nearEntry
			}
			w.stack[w.top].node, w.stack[w.top].entry = far, farEntry
			w.top++
		case metFar:
			near = far
		case !metNear:
			return nil
		}
		node = &nodes[near]
	}
	return node
}
