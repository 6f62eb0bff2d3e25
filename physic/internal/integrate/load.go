package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/cholesky"
	"github.com/drape/drape/physic/internal/kernel"
)

// leg is one of a term's nodes.
type leg struct {
	term, previous int32
	weight         float64
}

// listLegs chains each node's terms, since the factor asks for the Hessian row by row.
func (n *Newton) listLegs() {
	n.legs, n.lastLeg = n.legs[:0], resize(n.lastLeg, len(n.mass))
	clear(n.lastLeg)
	for i := range n.terms {
		nodes, weights, count := n.terms[i].legs()
		for k, node := range nodes[:count] {
			n.legs = append(n.legs, leg{int32(i), n.lastLeg[node], weights[k]})
			n.lastLeg[node] = int32(len(n.legs))
		}
	}
}

// loadRow gives the factor a row of either level.
func (n *Newton) loadRow(r *cholesky.Row) {
	if int(r.Node) < len(n.mass) {
		n.loadFine(r, r.Node)
		return
	}
	first, end := n.members(r.Node)
	for node := first; node < end; node++ {
		if n.mass[node] > 0 {
			n.loadFine(r, node)
		}
	}
}

// loadFine goes through a node's row of the Hessian.
func (n *Newton) loadFine(r *cholesky.Row, node int32) {
	if i := int(node) - len(n.system.X); i >= 0 {
		n.loadBlock(r, node, node, &n.inertias[i], 0)
	} else {
		b := n.system.bodyOf(node)
		m, bend := &b.hessian.stretch, n.h*b.reach(n.h)*b.Material.Bend
		for k := m.starts[node-b.First]; k < m.starts[node-b.First+1]; k++ {
			if column := b.First + m.columns[k]; n.twoLevel || r.Holds(column) {
				n.loadBlock(r, node, column, &m.entries[k], bend*b.hessian.standIn[k])
			}
		}
	}
	for i := n.lastLeg[node]; i > 0; i = n.legs[i-1].previous {
		own := &n.legs[i-1]
		t := &n.terms[own.term]
		nodes, weights, count := t.legs()
		for k, column := range nodes[:count] {
			if !n.twoLevel && !r.Holds(column) {
				continue
			}
			block := t.block.Scale(own.weight * weights[k])
			if t.isSpin(node) {
				block = turnRows(&block, t.arm)
			}
			if t.isSpin(column) {
				block = turnColumns(&block, t.arm)
			}
			n.loadBlock(r, node, column, &block, 0)
		}
	}
}

// loadBlock adds a block of the Hessian, plus a multiple of the identity.
func (n *Newton) loadBlock(r *cholesky.Row, row, column int32, block *vec.Mat, identity float64) {
	if row == column {
		shift := n.shift * (identity + (block.X.X+block.Y.Y+block.Z.Z)/3)
		identity += shift
		if n.twoLevel && r.Node > n.of[row] { // an aggregate whose free nodes are in a line has no inertia about it
			r.Add(r.Node, &vec.Mat{}, shift*(n.arm[row].LenSquared()+kernel.Tiny))
		}
	}
	switch {
	case !n.twoLevel || r.Node == row && n.of[row] == n.of[column] && r.Holds(column):
		r.Add(column, block, identity)
	case r.Node != row && n.mass[column] > 0:
		n.project(r, row, column, vec.Diagonal(identity).Plus(1, *block))
	}
}
