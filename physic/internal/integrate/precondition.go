package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/cholesky"
	"github.com/drape/drape/physic/internal/pool"
)

// preconditioner is a Cholesky factor of the Hessian. Where that would fill in too much, it has
// two levels: each aggregate's own part of the Hessian, and a coarse correction.
type preconditioner struct {
	factor  cholesky.Factor
	shift   float64 // the part by which the diagonal is raised, to outweigh rounding to float32
	load    func(*cholesky.Row)
	legs    []leg   // of the terms
	lastLeg []int32 // per node, one more than its last

	factored bool // in this span
	reusable bool // no old factor has failed in this span
	patience int  // iterations with an old factor that are cheaper than a new one

	mostProducts int // for each node, in one level
	twoLevel     bool
	aggregates

	pattern, analysed pattern
	used              []bool
	hubs              []int32
	edges             [][2]int32
}

// forget starts a span. Nothing that changes the result outlives one, so a world can be saved or rewound between them.
func (n *Newton) forget() {
	n.factor.Use(n.system.Kernels, n.system.Pool, n.system.Done)
	n.shift, n.factored, n.reusable = leastShift, false, true
}

// factorise makes the preconditioner for the Hessian as it stands.
func (n *Newton) factorise() bool {
	s := n.system
	if !n.factored {
		n.analyse()
	}
	if n.twoLevel {
		n.measure(n.shape)
	}
	n.listLegs()
	for ; n.shift < 1 && !pool.Closed(s.Done); n.shift *= 8 {
		n.factored = n.factor.Factorise(n.load)
		if n.factored {
			return true
		}
	}
	return false
}

// precondition sets z to about the Hessian's inverse times r.
func (n *Newton) precondition(z, r []vec.V) {
	if !n.twoLevel {
		n.factor.Solve(z, r)
		return
	}
	both := n.restrict(r, n.analysed.free)
	n.factor.Solve(both, both)
	n.prolong(z, n.analysed.free)
}
