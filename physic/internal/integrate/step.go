package integrate

import "github.com/drape/drape/physic/internal/pool"

// findStep solves for Newton's step, until the speed of what is left is under a goal. The Hessian is
// always new, but its factor is the dear part, and in a solid an old one often serves. In a sheet it
// does not: the least turn brings the threads' stiffness into a direction that had none.
func (n *Newton) findStep(goal float64) bool {
	n.assemble()
	n.startLinear()
	if n.factored && n.reusable && !n.twoLevel && !n.sheets {
		n.reusable = n.solveLinear(goal, n.patience)
		if n.reusable {
			return true
		}
	}
	if !n.factorise() {
		return false
	}
	n.solveLinear(goal, maxConjugates)
	return true
}

// correct finds a second-order correction. A straight step stretches whatever
// it turns, which in a stiff body soon costs more than the step gains. It takes a close
// inverse of the Hessian, which two levels do not give.
func (n *Newton) correct() {
	clear(n.correction)
	if n.twoLevel {
		return
	}
	clear(n.residual)
	for _, b := range n.system.Bodies {
		reach := b.reach(n.h)
		n.addOverstretch(n.system, b, b.ofWide(n.shape), b.ofWide(n.step), b.ofWide(n.residual), -n.h*reach*reach)
	}
	n.precondition(n.correction, n.residual)
}

// search halves the step until it lowers the cost, leaves it in trial, and returns its length or 0. In a very
// stiff body rounding hides the last changes in cost, so it is also enough to halve what is left unbalanced.
func (n *Newton) search(cost, left float64) float64 {
	slope := dot(n.step, n.gradient)
	for length := 1.0; length > 1e-6 && !pool.Closed(n.system.Done); length /= 2 {
		for i, step := range n.step {
			n.trial[i] = n.v[i].Plus(length, step.Plus(length, n.correction[i]))
		}
		if n.total(n.trial) <= cost+1e-4*length*slope || n.speedOf(n.gradient) < left/2 {
			return length
		}
	}
	return 0
}
