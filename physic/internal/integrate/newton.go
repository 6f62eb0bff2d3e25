package integrate

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/pool"
)

// Newton solves each backward Euler step in full: Newton's method with a line
// search, each linear system by conjugate gradients with the Hessian's diagonal
// blocks as the preconditioner.
type Newton struct {
	Iterations int // the most in a substep
	// Tolerance is the RMS acceleration that a step may leave unbalanced, as a
	// fraction of Earth's gravity.
	Tolerance float64

	implicit
	penalties
	conjugate

	multiplyJob pool.Job
	unbalanced  float64 // what the last step left, in the units of Tolerance
}

// EarthGravity is in m/s2.
const EarthGravity = 9.81

// NewNewton returns the method, for one system.
func NewNewton(s *System) *Newton {
	n := &Newton{implicit: implicit{system: s}}
	n.multiplyJob = n.multiplyRows
	return n
}

// Advance implements [Stepper].
func (n *Newton) Advance(span Span) {
	for i := 0; i < span.Substeps && !pool.Closed(n.system.Done); i++ {
		n.begin(span.H)
		n.beginPenalties(span.Elapsed + float64(i)*span.H)
		n.guess()
		n.minimise()
		n.keepForces()
		n.finish(n.pushRigids)
	}
}

func (n *Newton) total(v []vec.V, want derivatives) float64 {
	return n.cost(v, want) + n.penalty(v, want)
}

// guess starts from the cheapest of coasting, which is exact in free fall, the old velocities, and rest.
func (n *Newton) guess() {
	for i, v := range n.system.V {
		n.v[i], n.trial[i] = v.V(), v.V()
		if n.mass[i] > 0 {
			n.trial[i] = vec.V{}
		}
	}
	least := n.total(n.v, costOnly)
	for _, other := range [2][]vec.V{n.coasting, n.trial} {
		if cost := n.total(other, costOnly); cost < least {
			least = cost
			copy(n.v, other)
		}
	}
}

// speedOf returns the RMS change of velocity that some impulses would cause.
func (n *Newton) speedOf(impulses []vec.V) float64 {
	var sum, total float64
	for i, mass := range n.mass {
		if mass > 0 {
			sum, total = sum+impulses[i].Dot(impulses[i])/mass, total+mass
		}
	}
	return math.Sqrt(sum / max(total, math.SmallestNonzeroFloat64))
}

func (n *Newton) minimise() {
	goal := n.Tolerance * EarthGravity * n.h
	for iteration := 0; ; iteration++ {
		n.limitFriction()
		cost := n.total(n.v, withGradient)
		left := n.speedOf(n.gradient)
		n.unbalanced = left / (EarthGravity * n.h)
		if !(left > goal) || iteration == n.Iterations {
			return
		}
		n.total(n.v, withHessian)
		n.solveLinear(max(goal/2, min(left/30, 10*goal*math.Sqrt(left/goal))))
		if !n.search(cost) {
			return
		}
	}
}

// search halves the step until it lowers the cost, and reports whether it did.
func (n *Newton) search(cost float64) bool {
	slope := 0.0
	for i, step := range n.step {
		slope += step.Dot(n.gradient[i])
	}
	for length := 1.0; length > 1e-6; length /= 2 {
		for i, step := range n.step {
			n.trial[i] = n.v[i].Plus(length, step)
		}
		if n.total(n.trial, costOnly) <= cost+1e-4*length*slope {
			n.v, n.trial = n.trial, n.v
			return true
		}
	}
	return false
}

// Residual implements [Stepper]. Unbalanced forces could move a vertex by at most
// this part of an edge in a substep.
func (n *Newton) Residual(*Body) model.Softening {
	spacing := math.Inf(1)
	for _, b := range n.system.Bodies {
		spacing = min(spacing, b.Model.Spacing)
	}
	return model.Softening{Strain: min(n.unbalanced*EarthGravity*n.h*n.h/spacing, 1), Kept: 1}
}
