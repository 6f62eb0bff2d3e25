package bvh

import "github.com/drape/drape/geo"

// MaxDepth bounds the levels of any tree, so that a fixed stack can walk it.
const MaxDepth = 64

// Node is a box round two children, or round a few primitives.
type Node struct {
	Box   geo.AABB
	First int32 // a leaf's start in Tree.Order; otherwise the left child, with the right one next
	Count int32 // a leaf's primitives; otherwise 0
}

// Leaf reports whether the node has primitives, and no children.
func (n *Node) Leaf() bool { return n.Count > 0 }

// Tree is a binary hierarchy of boxes. The zero value is an empty tree.
type Tree struct {
	Nodes []Node  // the root first, and children after their parent; read only
	Order []int32 // the primitives, leaf after leaf from left to right; read only

	depth int
	items []item // kept for the next build
}

// Build replaces the tree by one over the boxes. A box that is empty or holds a
// NaN is kept, and is never the reason that a query enters a node.
func (t *Tree) Build(boxes []geo.AABB, options Options) {
	t.arrange(len(boxes), func(i int32, box *geo.AABB) { *box = boxes[i] }, options)
	t.Refit(boxes)
}

// Refit fits the nodes to new boxes for the same primitives.
func (t *Tree) Refit(boxes []geo.AABB) {
	for i := len(t.Nodes) - 1; i >= 0; i-- {
		node := &t.Nodes[i]
		if !node.Leaf() {
			join(&node.Box, &t.Nodes[node.First].Box, &t.Nodes[node.First+1].Box)
			continue
		}
		primitives := t.Order[node.First : node.First+node.Count]
		node.Box = boxes[primitives[0]]
		for _, p := range primitives[1:] {
			join(&node.Box, &node.Box, &boxes[p])
		}
		if !solid(&node.Box) {
			node.Box = joinSolid(primitives, func(p int32) geo.AABB { return boxes[p] })
		}
	}
}

// Near appends the primitives of every leaf whose box overlaps box.
func (t *Tree) Near(box geo.AABB, primitives []int32) []int32 {
	var stack [MaxDepth + 1]int32
	for top := min(len(t.Nodes), 1); top > 0; {
		top--
		node := &t.Nodes[stack[top]]
		switch {
		case overlapBit(&node.Box, &box) == 0:
		case node.Leaf():
			primitives = append(primitives, t.Order[node.First:node.First+node.Count]...)
		default:
			stack[top], stack[top+1] = node.First+1, node.First
			top += 2
		}
	}
	return primitives
}

// Depth returns the number of levels: 1 for a lone leaf.
func (t *Tree) Depth() int { return t.depth }

// Cost returns the surface area heuristic: the expected number of nodes and
// primitives that a random ray through the root's box must test.
func (t *Tree) Cost() float64 {
	if len(t.Nodes) == 0 {
		return 0
	}
	sum, flat := 0.0, 0.0
	for i := range t.Nodes {
		node := &t.Nodes[i]
		tests := float64(max(node.Count, 1))
		sum, flat = sum+tests*halfArea(&node.Box), flat+tests
	}
	if cost := sum / halfArea(&t.Nodes[0].Box); cost <= flat {
		return cost
	}
	return flat // the root has no finite area, so nothing can be ruled out
}

// Parent returns a node's parent, or -1 for the root.
func (t *Tree) Parent(node int) int {
	parent, _ := t.locate(node)
	return parent
}

// Level returns how far a node is below the root, which is at level 0.
func (t *Tree) Level(node int) int {
	_, level := t.locate(node)
	return level
}

// locate descends to a node. A left child's descendants all come before those of its sibling.
func (t *Tree) locate(node int) (parent, level int) {
	parent = -1
	for at := 0; at != node; level++ {
		parent, at = at, int(t.Nodes[at].First)
		if right := &t.Nodes[at+1]; node == at+1 || !right.Leaf() && node >= int(right.First) {
			at++
		}
	}
	return parent, level
}

// Primitives returns the part of Order that lies under a node.
func (t *Tree) Primitives(node int) []int32 {
	left, right := &t.Nodes[node], &t.Nodes[node]
	for !left.Leaf() {
		left = &t.Nodes[left.First]
	}
	for !right.Leaf() {
		right = &t.Nodes[right.First+1]
	}
	return t.Order[left.First : right.First+right.Count]
}

// Walk visits the nodes depth first, and skips what is under a node for which visit returns false.
func (t *Tree) Walk(visit func(node, level int) bool) {
	if len(t.Nodes) > 0 {
		t.walk(0, 0, visit)
	}
}

func (t *Tree) walk(node, level int, visit func(node, level int) bool) {
	if n := &t.Nodes[node]; visit(node, level) && !n.Leaf() {
		t.walk(int(n.First), level+1, visit)
		t.walk(int(n.First)+1, level+1, visit)
	}
}
