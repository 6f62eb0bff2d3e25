package integrate

import (
	"slices"

	"github.com/drape/drape/physic/internal/pool"
)

// pattern is all that decides which blocks a system's Hessian has.
type pattern struct {
	hessians []*hessian
	free     []bool     // per node
	links    [][2]int32 // between free nodes, that only constraints make
}

func (p *pattern) equal(o *pattern) bool {
	return slices.Equal(p.hessians, o.hessians) && slices.Equal(p.free, o.free) && slices.Equal(p.links, o.links)
}

// findPattern leaves room for every constraint, whether or not it is in force.
func (n *Newton) findPattern() {
	p := &n.pattern
	p.hessians, p.free, p.links = p.hessians[:0], p.free[:0], p.links[:0]
	for _, b := range n.system.Bodies {
		p.hessians = append(p.hessians, b.hessian)
	}
	for _, mass := range n.mass {
		p.free = append(p.free, mass > 0)
	}
	for i := range n.contacts {
		n.link(&n.contacts[i].joint)
	}
	for i := range n.system.MaxDistances {
		n.link(&joint{Point: &n.system.MaxDistances[i].Point})
	}
}

func (n *Newton) link(j *joint) {
	p := &n.pattern
	nodes, _, count := j.legs()
	for i, a := range nodes[:count] {
		for _, b := range nodes[:i] {
			if p.free[a] && p.free[b] && !n.joined(a, b) {
				p.links = append(p.links, [2]int32{a, b})
			}
		}
	}
}

// joined reports whether an element joins two nodes.
func (n *Newton) joined(a, b int32) bool {
	body := n.system.bodyOf(a)
	a -= body.First
	if int(a) >= len(body.Model.Size) {
		return false
	}
	m := &body.hessian.stretch
	return slices.Contains(m.columns[m.starts[a]:m.starts[a+1]], b-body.First)
}

// analyse orders the factor, if the pattern has changed.
func (n *Newton) analyse() {
	n.findPattern()
	if n.pattern.equal(&n.analysed) {
		return
	}
	n.pattern, n.analysed = n.analysed, n.pattern
	free := n.analysed.free
	n.edges = append(n.edges[:0], n.analysed.links...)
	for _, b := range n.system.Bodies {
		m := &b.hessian.stretch
		for row := range int32(len(b.Model.Size)) {
			for k := m.starts[row]; m.columns[k] < row; k++ {
				if i, j := b.First+row, b.First+m.columns[k]; free[i] && free[j] {
					n.edges = append(n.edges, [2]int32{i, j})
				}
			}
		}
	}
	n.hubs = n.hubs[:0]
	for node := len(n.system.X); node < len(free); node++ {
		if free[node] {
			n.hubs = append(n.hubs, int32(node))
		}
	}
	cost := n.factor.Analyse(free, n.edges, n.hubs)
	n.twoLevel = cost.Products > n.mostProducts*len(free)
	if n.twoLevel {
		n.group(n.system, len(free))
		n.used, n.edges = n.coarsen(append(n.used[:0], free...), n.edges)
		cost = n.factor.Analyse(n.used, n.edges, nil)
	}
	if pool.Closed(n.system.Done) {
		n.analysed = pattern{} // it was cut short
	}
	n.patience = 1 + cost.Products/max(2*cost.Tiles, 1)
}
