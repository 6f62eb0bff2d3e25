package cholesky

import (
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// ordering gives each node a place in a tile, by nested dissection.
type ordering struct {
	neighbours lists[int32]
	place      []int32 // per node: its tile times TileNodes plus its position there, or -1 if it is left out
	placed     int32
	done       <-chan struct{}

	// The part of the graph in hand is the nodes that have the latest label.
	label  []int32
	labels int32

	nodes, hubs, queue, rank, reach, crossing []int32
}

// link lists each node's neighbours once.
func (o *ordering) link(nodes int, edges [][2]int32) {
	l := &o.neighbours
	l.expect(nodes)
	for _, e := range edges {
		l.reserve(e[0])
		l.reserve(e[1])
	}
	l.allot()
	for _, e := range edges {
		l.put(e[0], e[1])
		l.put(e[1], e[0])
	}
	o.label = filled(o.label, nodes, -1)
	kept := l.items[:0]
	for node := range int32(nodes) {
		all := l.at(node)
		l.start[node], o.label[node] = int32(len(kept)), node
		for _, other := range all {
			if o.label[other] != node {
				o.label[other], kept = node, append(kept, other)
			}
		}
	}
	l.start[nodes], l.items = int32(len(kept)), kept
}

// order places the nodes that are used, and returns how many tiles they take.
func (o *ordering) order(used []bool, edges [][2]int32, hubs []int32) (tiles int32) {
	n := len(used)
	o.link(n, edges)
	o.place, o.label, o.placed, o.labels = filled(o.place, n, -1), filled(o.label, n, 0), 0, 0
	o.queue, o.rank, o.reach, o.crossing = resized(o.queue, n), resized(o.rank, n), resized(o.reach, n), resized(o.crossing, n+1)
	o.nodes, o.hubs = o.nodes[:0], o.hubs[:0]
	for _, node := range hubs {
		o.label[node] = -1
	}
	for node := range int32(n) {
		switch {
		case o.label[node] < 0 || len(o.neighbours.at(node)) > hubDegree:
			o.hubs = append(o.hubs, node)
		case used[node]:
			o.nodes = append(o.nodes, node)
		}
	}
	o.dissect(o.nodes)
	o.put(o.hubs)
	return (o.placed + kernel.TileNodes - 1) / kernel.TileNodes
}

func (o *ordering) put(nodes []int32) {
	for _, node := range nodes {
		o.place[node] = o.placed
		o.placed++
	}
}

func (o *ordering) mark(nodes []int32) {
	o.labels++
	for _, node := range nodes {
		o.label[node] = o.labels
	}
}

// dissect places some nodes, which are in ascending order: two halves, and then what separates them.
func (o *ordering) dissect(nodes []int32) {
	if len(nodes) <= leafNodes || pool.Closed(o.done) {
		// A tile that it shared with an earlier part would join the two, and fill would spread.
		o.placed += (kernel.TileNodes - o.placed%kernel.TileNodes) % kernel.TileNodes
		o.put(nodes)
		return
	}
	// Bodies number their vertices by halving space, which gives straight cuts. A
	// breadth-first sweep finds those that follow contacts and the shape of the mesh.
	o.mark(nodes)
	cut, cost := o.bestCut(nodes)
	if cost > 0 {
		far := o.search(nodes, nodes[0])[len(nodes)-1]
		sweep := o.search(nodes, far)
		if other, otherCost := o.bestCut(sweep); otherCost < cost {
			cut = other
		} else {
			o.bestCut(nodes)
		}
	}
	first, second := o.split(nodes, cut)
	o.dissect(first)
	o.dissect(second)
	o.put(nodes[len(first)+len(second):])
}

// search lists the part in hand breadth first, piece after piece, and labels it anew.
func (o *ordering) search(nodes []int32, from int32) []int32 {
	part, next := o.labels, 0
	o.labels++
	o.queue = append(o.queue[:0], from)
	queue := o.queue
	o.label[from] = o.labels
	for head := 0; len(queue) < len(nodes); head++ {
		if head == len(queue) {
			for o.label[nodes[next]] != part {
				next++
			}
			o.label[nodes[next]], queue = o.labels, append(queue, nodes[next])
		}
		for _, other := range o.neighbours.at(queue[head]) {
			if o.label[other] == part {
				o.label[other], queue = o.labels, append(queue, other)
			}
		}
	}
	return queue
}

// bestCut finds where a sweep through a part has the fewest nodes that reach across, for
// the sizes of the two sides. It leaves each node's rank in the sweep, and the highest among its neighbours.
func (o *ordering) bestCut(sweep []int32) (best int32, least float32) {
	n, part := int32(len(sweep)), o.labels
	for rank, node := range sweep {
		o.rank[node] = int32(rank)
	}
	clear(o.crossing[:n+1])
	best, least = n/2, float32(n)
	separator := int32(0)
	for rank, node := range sweep[:n-1] {
		reach := int32(rank)
		for _, other := range o.neighbours.at(node) {
			if o.label[other] == part {
				reach = max(reach, o.rank[other])
			}
		}
		o.reach[node] = reach
		o.crossing[reach]++
		separator += 1 - o.crossing[rank]
		cut := int32(rank) + 1
		if min(cut, n-cut) < n/leastSide {
			continue
		}
		if cost := float32(separator) / (float32(cut-separator) * float32(n-cut)); cost < least {
			best, least = cut, cost
		}
	}
	return best, least
}

// split sorts the nodes into the two sides of a cut and then its separator, keeping their order in each.
func (o *ordering) split(nodes []int32, cut int32) (first, second []int32) {
	first, second, separator := nodes[:0], o.queue[:0], o.crossing[:0]
	for _, node := range nodes {
		switch {
		case o.rank[node] >= cut:
			second = append(second, node)
		case o.reach[node] >= cut:
			separator = append(separator, node)
		default:
			first = append(first, node)
		}
	}
	rest := nodes[len(first):]
	copy(rest[copy(rest, second):], separator)
	return first, rest[:len(second)]
}
