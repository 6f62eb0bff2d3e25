package integrate

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/pool"
)

// Newton solves each backward Euler step in full: Newton's method with a line
// search, and each linear system by preconditioned conjugate gradients.
//
// Its unknowns are the velocities of nodes: the vertices, and then the free bodies.
type Newton struct {
	Iterations int // the most in a substep
	// Tolerance is the RMS error in acceleration that a step may leave, as a
	// fraction of Earth's gravity; see also [Newton.decrement].
	Tolerance float64

	implicit
	penalties
	conjugate
	preconditioner

	inertias   []vec.Mat      // of the free bodies' nodes
	lostSpin   []motion.Twist // per body
	sheets     bool           // some body is one
	smoothCost float64        // J, without the constraints
	smooth     []vec.V        // its gradient
	correction []vec.V        // to the step; see [Newton.correct]
	errorSpeed float64        // m/s, RMS: at most what the last substep left
}

// EarthGravity is in m/s2.
const EarthGravity = 9.81

// NewNewton returns the method for one system, whose bodies it lays out now so that the first frame is no slower.
func NewNewton(s *System) *Newton {
	n := &Newton{implicit: implicit{system: s}, preconditioner: preconditioner{mostProducts: mostProducts}}
	n.finishJob, n.multiplyJob, n.load = n.finishRows, n.multiplyRows, n.loadRow
	for _, b := range s.Bodies {
		b.layOut()
	}
	return n
}

// Advance implements [Stepper].
func (n *Newton) Advance(span Span) {
	s := n.system
	n.sheets = slices.ContainsFunc(s.Bodies, func(b *Body) bool { return len(b.Model.Tets) == 0 })
	n.listRowTasks()
	n.forget()
	for i := 0; i < span.Substeps && !pool.Closed(s.Done); i++ {
		n.begin(span.H, 2*len(s.Rigids))
		n.elapsed, n.smooth, n.correction = span.Elapsed+float64(i)*span.H, resize(n.smooth, len(n.v)), resize(n.correction, len(n.v))
		n.beginRigids()
		n.beginContacts()
		n.guess()
		n.minimise()
		n.keepMomentum()
		n.keepForces()
		n.findLostSpin()
		n.finish(n.moveRigids)
		n.restoreSpin()
	}
}

// total returns the whole cost of some velocities, and sets its gradient.
func (n *Newton) total(v []vec.V) float64 {
	n.smoothCost = n.cost(v, n.smooth)
	n.smoothCost += n.rigidCost(v, n.smooth)
	return n.constrained(v, nil)
}

// constrained does the same where only the constraints have changed, and lists their terms.
func (n *Newton) constrained(v []vec.V, terms *[]term) float64 {
	copy(n.gradient, n.smooth)
	return n.smoothCost + n.penalty(v, n.gradient, terms)
}

// guess starts from the cheapest of the old velocities, coasting, which is exact in free fall, and rest, in which free solids still spin.
func (n *Newton) guess() {
	copy(n.v, n.coasting)
	copy(n.trial, n.coasting)
	for i, v := range n.system.V {
		n.v[i], n.trial[i] = v.V(), v.V()
		if n.mass[i] > 0 {
			n.trial[i] = vec.V{}
		}
	}
	n.turnSolids(n.trial)
	other, least := n.coasting, n.total(n.coasting)
	if cost := n.total(n.trial); cost < least {
		other, least = n.trial, cost
	}
	if least < n.total(n.v) {
		copy(n.v, other)
		n.total(n.v)
	}
}

func (n *Newton) minimise() {
	goal := n.Tolerance * EarthGravity * n.h
	n.errorSpeed = math.Inf(1)
	for iteration := 0; !pool.Closed(n.system.Done); iteration++ {
		n.terms = n.terms[:0]
		cost := n.constrained(n.v, &n.terms)
		left := n.speedOf(n.gradient) // a bound on the error, since the Hessian is at least the mass
		n.errorSpeed = min(n.errorSpeed, left)
		if !(left > goal) || iteration == n.Iterations || !n.findStep(max(goal/2, left*forcing)) {
			return
		}
		var slight bool
		n.errorSpeed, slight = n.decrement(goal)
		n.correct()
		length := n.search(cost, left)
		if length == 0 {
			return
		}
		softness := firstSoftness * math.Pow(lastSoftness/firstSoftness, float64(iteration+1)/float64(n.Iterations))
		for i := range n.contacts {
			n.contacts[i].updateGrip(n.v, n.step)
			n.contacts[i].update(n.v, n.trial, softness, n.h)
		}
		n.v, n.trial = n.trial, n.v
		// The first step may be short only because a contact that is about to open holds it.
		if slight && iteration > 0 {
			return
		}
	}
}

// Residual implements [Stepper]. It is the part of an edge that the solve's error amounts to.
func (n *Newton) Residual(*Body) model.Softening {
	spacing := math.Inf(1)
	for _, b := range n.system.Bodies {
		spacing = min(spacing, b.Model.Spacing)
	}
	return model.Softening{Strain: min(n.errorSpeed*n.h/spacing, 1), Kept: 1}
}
