package bvh

import (
	"math/bits"

	"github.com/drape/drape/internal/pages"
)

type builder struct {
	tree     *Tree
	split    Split
	leafSize int
	bins     binning
}

// arrange decides the tree's shape, and leaves its boxes for a refit to fill.
func (t *Tree) arrange(count int, boxOf boxSource, options Options) {
	t.Nodes, t.Order, t.depth = t.Nodes[:0], resize(t.Order, count), 0
	if count == 0 {
		return
	}
	t.items = resize(t.items, count)
	for i := range t.items {
		t.items[i].id = int32(i)
	}
	quantize(t.items, boxOf)
	if cap(t.Nodes) < 2*count-1 {
		// Starting one node in puts each pair of children on one cache line.
		t.Nodes = pages.Make[Node](2 * count)[1:1]
	}
	t.Nodes = append(t.Nodes, Node{})
	b := builder{tree: t, split: options.Split, leafSize: options.leafSize()}
	b.grow(0, 0, count, 1, boxOf)
	for i := range t.items {
		t.Order[i] = t.items[i].id
	}
}

// resize keeps a list's memory if it is enough, but not its contents.
func resize[T any](list []T, length int) []T {
	if cap(list) < length {
		return pages.Make[T](length)
	}
	return list[:length]
}

// grow makes a node the root of a subtree over count items.
func (b *builder) grow(node, first, count, depth int, boxOf boxSource) {
	t := b.tree
	if count <= b.leafSize {
		t.Nodes[node] = Node{First: int32(first), Count: int32(count)}
		t.depth = max(t.depth, depth)
		return
	}
	items := t.items[first : first+count]
	split, stride := b.split, 1
	if depth+bits.Len(uint(count)) >= MaxDepth {
		split = Median
	} else if split == SAH {
		stride = sampleStride(count)
	}
	centers := centersOf(items, stride)
	if centers.lo == centers.hi { // a distant primitive may have made the lattice too coarse here
		quantize(items, boxOf)
		centers, stride = centersOf(items, 1), 1
	}
	left, child := b.divide(items, stride, &centers, split), len(t.Nodes)
	t.Nodes[node] = Node{First: int32(child)}
	t.Nodes = t.Nodes[:child+2]
	b.grow(child, first, left, depth+1, boxOf)
	b.grow(child+1, first+left, count-left, depth+1, boxOf)
}

// divide reorders the items and returns how many go left: some, but not all.
// The centres are those of every stride-th item.
func (b *builder) divide(items []item, stride int, centers *cell, split Split) int {
	axis := centers.longestAxis()
	if split == XMidpoint && centers.extent(0) > 0 {
		axis, split = 0, LongestMidpoint
	}
	switch {
	case centers.extent(axis) == 0:
		return len(items) / 2
	case split == SAH:
		axis, plane := b.bins.cheapestPlane(items, stride, centers)
		return partition(items, axis, plane)
	case split == LongestMidpoint:
		return partition(items, axis, centers.hi[axis]-centers.extent(axis)/2)
	}
	selectNth(items, axis, len(items)/2)
	return len(items) / 2
}

// partition moves the items centred below a plane to the front, and counts them.
// It swaps every item, which is quicker than a branch that cannot be predicted.
func partition(items []item, axis int, plane int32) int {
	below := 0
	for i := range items {
		step := int(uint32(items[i].center(axis)-plane) >> 31)
		items[i], items[below] = items[below], items[i]
		below += step
	}
	return below
}

// selectNth reorders the items so that none before the n-th is centred above any from it on.
func selectNth(items []item, axis, n int) {
	for random := uint64(len(items)); len(items) > 1; {
		random = random*6364136223846793005 + 1442695040888963407
		pivot := items[(random>>33)%uint64(len(items))].center(axis)
		below := partition(items, axis, pivot)
		if n < below {
			items = items[:below]
			continue
		}
		through := below + partition(items[below:], axis, pivot+1)
		if n <= through {
			return
		}
		items, n = items[through:], n-through
	}
}
