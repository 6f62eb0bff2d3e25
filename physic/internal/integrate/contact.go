package integrate

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// impulse is a contact's, in N s.
type impulse struct {
	normal float64
	shear  vec.V
}

// spring is a contact's penalty.
type spring struct {
	stiffness float64 // kg
	still     impulse // if the contact's point stood still
}

// contact is one as a term of Newton's cost. It is an augmented Lagrangian whose
// multiplier is its force in the last substep, so at rest it neither sinks nor creeps.
//
// That penalty is so much firmer than cloth is heavy that each touch would stall the line search.
// So an iteration has it in series with a softer one, which is centred on the last iteration's
// impulse (the proximal method of multipliers). Where the iterations converge, that changes nothing.
type contact struct {
	joint
	along      vec.V
	firm, both spring
	mass       float64 // kg; infinite if the contact has only the firm penalty
	mostNormal float64 // N s

	// The limit on shear follows the normal impulse, by a part of the way that shrinks if it swings.
	friction, mostShear, lastChange, part float64
	// Grip is an estimate of the shear over its limit, apart from the velocities. With it Newton's
	// method is primal-dual, and neither crawls while a contact slides nor overshoots when it stops.
	grip vec.V
}

func (n *Newton) beginContacts() {
	s, now := n.system, constraint.Substep(n.h, n.elapsed)
	n.contacts = resize(n.contacts, len(s.Contacts))
	for i := range s.Contacts {
		c, p := &s.Contacts[i], &n.contacts[i]
		last := impulse{float64(c.Force) * n.h, c.Shear.V().Scale(n.h)}
		*p = contact{joint: joint{&c.Point, n.nodeOf(c.Rigid), c.Arm.V()}, along: c.Normal.V().Unit(), friction: float64(c.Friction), part: 0.5}
		mass, elastic := n.resistance(&p.joint)
		if mass == 0 {
			continue
		}
		stiffness := firmness*mass + elastic
		drift, leastSpeed := c.DriftAt(float32(n.elapsed+n.h/2)).V(), float64(now.LeastSpeed(c.Gap(s.X, s.Rigids, now.Elapsed)))
		p.firm = spring{stiffness, impulse{last.normal + stiffness*(leastSpeed-p.along.Dot(drift)), last.shear.Plus(-stiffness, drift)}}
		p.mostNormal, p.mostShear, p.mass = float64(c.Give)/n.h*(mass+elastic), p.friction*last.normal, mass
		for _, v := range c.V[:c.Count] {
			if len(n.system.bodyOf(v).Model.Tets) > 0 { // a solid resists with its whole stiffness, in any direction
				p.mass = math.Inf(1)
			}
		}
		p.center(last, firstSoftness, n.h)
		if p.mostShear > 0 {
			p.grip = last.shear.Scale(1 / max(p.mostShear, last.shear.Len()))
		}
	}
}

// center puts the two penalties in series, with the soft one at rest under some impulse. That
// one is a multiple of the contact's own mass and of the mass whose weight it carries.
func (c *contact) center(on impulse, softness, h float64) {
	soft := softness * (c.mass + on.normal/(EarthGravity*h))
	share, firm := 1/(1+c.firm.stiffness/soft), &c.firm.still
	c.both = spring{share * c.firm.stiffness, impulse{on.normal + share*(firm.normal-on.normal), on.shear.Lerp(firm.shear, share)}}
}

// needed returns the normal impulse that would hold the contact, and the shear that would stop it sliding.
func (c *contact) needed(v []vec.V) impulse {
	velocity, s := c.at(v), &c.both
	return impulse{max(0, s.still.normal-s.stiffness*c.along.Dot(velocity)), s.still.shear.Plus(-s.stiffness, velocity).Reject(c.along)}
}

// within returns as much of an impulse as the limits allow.
func (i impulse) within(mostNormal, mostShear float64) impulse {
	if length := i.shear.Len(); length > mostShear {
		i.shear = i.shear.Scale(mostShear / length)
	}
	return impulse{min(i.normal, mostNormal), i.shear}
}

// update takes the multipliers and the limit on friction from the end of a step. A step that
// did not know of the contact overshoots it, and says nothing of the impulse that it needs.
func (c *contact) update(from, to []vec.V, softness, h float64) {
	needed := c.needed(to)
	if c.firm.stiffness == 0 || needed.normal > 0 && c.needed(from).normal == 0 {
		return
	}
	change := c.friction*min(needed.normal, c.mostNormal) - c.mostShear
	switch {
	case change*c.lastChange < 0:
		c.part = max(c.part/2, 0.25)
	case change*c.lastChange > 0:
		c.part = min(c.part*1.5, 1)
	}
	c.lastChange, c.mostShear = change, c.mostShear+c.part*change
	c.center(needed.within(c.mostNormal, c.mostShear), softness, h)
}

// updateGrip takes the dual variable through a whole Newton step from v.
func (c *contact) updateGrip(v, step []vec.V) {
	if c.mostShear == 0 {
		c.grip = vec.V{}
		return
	}
	shear, change := c.needed(v).shear, c.at(step).Reject(c.along).Scale(-c.both.stiffness)
	next, needed := shear.Add(change), shear.Len()
	if needed > c.mostShear {
		next = next.Plus(-shear.Dot(change)/needed, c.grip)
	}
	c.grip = next.Scale(1 / max(needed, c.mostShear, next.Len()))
}

// penalty returns the contact's cost, and adds its gradient. It adds its term to a list, if one is given.
func (c *contact) penalty(v, gradient []vec.V, terms *[]term) float64 {
	stiffness := c.both.stiffness
	if stiffness == 0 || c.mostShear == 0 && c.both.still.normal <= stiffness*c.along.Dot(c.at(v)) {
		return 0
	}
	needed := c.needed(v)
	shear, way := needed.shear.Len(), needed.shear.Unit()
	shearCost, held := capped(shear, c.mostShear, stiffness)
	normalCost, pushed := capped(needed.normal, c.mostNormal, stiffness)
	c.spread(gradient, c.along.Scale(-pushed).Plus(-held, way))
	if terms != nil {
		var across, pressing float64
		var block vec.Mat
		if needed.normal > 0 {
			pressing = stiffness * pushed / needed.normal
		}
		if held < shear {
			across = stiffness * held / shear
			grip := c.grip.Reject(c.along).Scale(-across / 2)
			block = vec.Outer(way, grip).Plus(1, vec.Outer(grip, way))
		} else if c.mostShear > 0 {
			across = stiffness
		}
		*terms = append(*terms, term{c.joint, block.Plus(1, vec.Diagonal(across)).Plus(pressing-across, vec.Outer(c.along, c.along))})
	}
	return normalCost + shearCost
}

// keepForces stores the contacts' forces for the next substep.
func (n *Newton) keepForces() {
	for i := range n.contacts {
		c, p := &n.system.Contacts[i], &n.contacts[i]
		needed := p.needed(n.v)
		carried := needed.within(p.mostNormal, min(p.mostShear, p.friction*min(needed.normal, p.mostNormal)))
		c.Force, c.Shear = float32(carried.normal/n.h), carried.shear.Scale(1/n.h).Pack()
	}
}
