package bvh

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/drape/drape/geo"
)

const width = 8

// wideNode stands for several levels of a binary tree, laid out so that a ray
// can be tested against all its children at once.
type wideNode struct {
	planes   [6][width]float32 // the children's Min and then Max; empty boxes where there are fewer
	children [width]child
}

// child is a leaf, as in [Node], or with no count the number of a wide node.
type child struct{ first, count int32 }

// packed is a triangle that takes one cache miss to read, and not three.
type packed struct {
	corners geo.Triangle
	id      int32
}

// wideTree is a surface laid out for rays. The first ray after a change derives
// it, so that a surface which meets no rays does not pay for it.
type wideTree struct {
	nodes     []wideNode
	triangles []packed // in the tree's order
	fresh     atomic.Bool
	lock      sync.Mutex
}

func (w *wideTree) refresh(s *Surface) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.fresh.Load() {
		return
	}
	w.nodes, w.triangles = resize(w.nodes, len(s.Tree.Nodes)/4+1)[:0], resize(w.triangles, len(s.sorted))
	w.collapse(s.Tree.Nodes, &s.Tree.Nodes[0])
	for slot, t := range s.sorted {
		into := &w.triangles[slot]
		into.corners[0], into.corners[1], into.corners[2] = s.positions[t[0]], s.positions[t[1]], s.positions[t[2]]
		into.id = s.Tree.Order[slot]
	}
	w.fresh.Store(true)
}

// collapse adds the wide nodes for a subtree, and returns the number of the first.
func (w *wideTree) collapse(nodes []Node, root *Node) int32 {
	number, inf := len(w.nodes), float32(math.Inf(1))
	w.nodes = append(w.nodes, wideNode{})
	for i, member := range openLargest(nodes, root) {
		into := &w.nodes[number]
		if member == nil {
			for k := range 3 {
				into.planes[k][i], into.planes[k+3][i] = inf, -inf
			}
			continue
		}
		for k := range 3 {
			into.planes[k][i], into.planes[k+3][i] = member.Box.Min[k], member.Box.Max[k]
		}
		c := w.childFor(nodes, member) // this may move the nodes
		w.nodes[number].children[i] = c
	}
	return int32(number)
}

func (w *wideTree) childFor(nodes []Node, node *Node) child {
	if node.Leaf() {
		return child{node.First, node.Count}
	}
	// Testing two leaves costs less than fetching a wide node to choose between them.
	if left, right := &nodes[node.First], &nodes[node.First+1]; left.Leaf() && right.Leaf() {
		return child{left.First, left.Count + right.Count}
	}
	return child{first: w.collapse(nodes, node)}
}

// openLargest replaces the largest node by its children until there are enough, or only leaves.
func openLargest(nodes []Node, root *Node) (members [width]*Node) {
	var sizes [width]int64 // the bits of each area, plus one; 0 for a leaf
	set := func(i int, node *Node) {
		members[i], sizes[i] = node, 0
		if !node.Leaf() {
			sizes[i] = int64(math.Float64bits(halfArea(&node.Box))>>1) + 1
		}
	}
	set(0, root)
	for count := 1; count < width; count++ {
		largest := 0
		for i := 1; i < count; i++ {
			if sizes[i] > sizes[largest] {
				largest = i
			}
		}
		if sizes[largest] == 0 {
			break
		}
		first := members[largest].First
		set(largest, &nodes[first])
		set(count, &nodes[first+1])
	}
	return members
}
