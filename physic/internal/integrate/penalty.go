package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// penalties are the constraints as terms of Newton's cost.
type penalties struct {
	elapsed  float64 // s since they were made
	contacts []contact
	terms    []term // the Hessians of those in force
}

// resistance returns a joint's mass, and the mass that elasticity acts as in a substep.
// Against fixed vertices, all there is to move is the free body.
func (n *Newton) resistance(j *joint) (mass, elastic float64) {
	if inverseMass := float64(j.InverseMass(n.system.Load)); inverseMass > 0 {
		return 1 / inverseMass, n.system.bodyOf(j.V[0]).stiffness() * n.h * n.h
	}
	if j.body > 0 {
		return n.mass[j.body], 0
	}
	return 0, 0
}

// capped returns the cost of a spring that gives way at a most, and its impulse.
func capped(impulse, most, stiffness float64) (cost, carried float64) {
	carried = min(impulse, most)
	return carried * (impulse - carried/2) / stiffness, carried
}

// penalty returns the constraints' cost, and adds its gradient. It adds their terms to a list, if one is given.
func (n *Newton) penalty(v, gradient []vec.V, terms *[]term) (cost float64) {
	for i := range n.contacts {
		cost += n.contacts[i].penalty(v, gradient, terms)
	}
	for i := range n.system.MaxDistances {
		cost += n.distancePenalty(&n.system.MaxDistances[i], v, gradient, terms)
	}
	return cost
}

func (n *Newton) distancePenalty(l *constraint.MaxDistance, v, gradient []vec.V, terms *[]term) float64 {
	j := joint{Point: &l.Point}
	d := j.at(n.start).Sub(l.Anchor.V()).Plus(n.elapsed+n.h, l.Drift.V()).Plus(n.h, j.at(v))
	excess := d.Len() - float64(l.Length)
	l.Pull = vec.Packed{}
	if excess <= 0 {
		return 0
	}
	mass, elastic := n.resistance(&j)
	if mass == 0 {
		return 0
	}
	stiffness := firmness*mass + elastic
	needed, along := excess/n.h*stiffness, d.Unit()
	cost, pull := capped(needed, min(float64(l.MaxForce)*n.h, float64(l.Give)/n.h*(mass+elastic)), stiffness)
	j.spread(gradient, along.Scale(pull))
	l.Pull = along.Scale(pull / n.h).Pack()
	if terms != nil {
		across := pull * n.h / d.Len()
		*terms = append(*terms, term{j, vec.Diagonal(across).Plus(stiffness*pull/needed-across, vec.Outer(along, along))})
	}
	return cost
}
