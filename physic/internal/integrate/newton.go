package integrate

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/pool"
)

// Newton solves each backward Euler step in full: Newton's method with a line
// search, and each linear system by preconditioned conjugate gradients.
//
// Its unknowns are the velocities of nodes: the vertices, and then the free bodies.
type Newton struct {
	Iterations int // the most in a substep
	// Tolerance is the RMS acceleration that a step may leave unbalanced, as a
	// fraction of Earth's gravity.
	Tolerance float64

	implicit
	penalties
	conjugate
	preconditioner

	inertias   []vec.Mat // of the free bodies' nodes
	sheets     bool      // some body is one
	smoothCost float64   // J, without the constraints
	smooth     []vec.V   // its gradient
	correction []vec.V   // to the step; see [Newton.correct]
	unbalanced float64   // what the last step left, in the units of Tolerance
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
		n.finish(n.moveRigids)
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

// guess starts from the cheapest of the old velocities, coasting, which is exact in free fall, and rest.
func (n *Newton) guess() {
	copy(n.v, n.coasting)
	copy(n.trial, n.coasting)
	for i, v := range n.system.V {
		n.v[i], n.trial[i] = v.V(), v.V()
		if n.mass[i] > 0 {
			n.trial[i] = vec.V{}
		}
	}
	other, least := n.coasting, n.total(n.coasting)
	if cost := n.total(n.trial); cost < least {
		other, least = n.trial, cost
	}
	if least < n.total(n.v) {
		copy(n.v, other)
		n.total(n.v)
	}
}

// speedOf returns the RMS change of velocity that some impulses would cause in the vertices, or a free body's if that is more.
func (n *Newton) speedOf(impulses []vec.V) float64 {
	var sum, total float64
	vertices := len(n.system.X)
	for i, mass := range n.mass[:vertices] {
		if mass > 0 {
			sum, total = sum+impulses[i].LenSquared()/mass, total+mass
		}
	}
	sum /= max(total, math.SmallestNonzeroFloat64)
	for i := vertices; i < len(n.mass); i += 2 {
		if mass := n.mass[i]; mass > 0 {
			sum = max(sum, (impulses[i].LenSquared()/mass+impulses[i+1].LenSquared()/cmp.Or(n.mass[i+1], math.Inf(1)))/mass)
		}
	}
	return math.Sqrt(sum)
}

func (n *Newton) minimise() {
	goal := n.Tolerance * EarthGravity * n.h
	whole := false // the line search took all of the last step
	for iteration := 0; !pool.Closed(n.system.Done); iteration++ {
		n.terms = n.terms[:0]
		cost := n.constrained(n.v, &n.terms)
		left := n.speedOf(n.gradient)
		n.unbalanced = left / (EarthGravity * n.h)
		if !(left > goal) || iteration == n.Iterations {
			return
		}
		if !n.findStep(max(goal/2, left*forcing), whole && iteration >= settling) {
			return
		}
		n.correct()
		length := n.search(cost, left)
		if length == 0 {
			return
		}
		softness := firstSoftness * math.Pow(lastSoftness/firstSoftness, float64(iteration+1)/float64(n.Iterations))
		for i := range n.contacts {
			n.contacts[i].updateGrip(n.v, n.step)
			n.contacts[i].update(n.trial, softness, n.h)
		}
		n.v, n.trial, whole = n.trial, n.v, length == 1
	}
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
