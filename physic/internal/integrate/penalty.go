package integrate

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// penalties are the constraints as terms of Newton's cost. A contact is an
// augmented Lagrangian whose multiplier is its force in the last substep, so at
// rest it neither sinks nor creeps.
type penalties struct {
	elapsed  float64
	contacts []contactPenalty
	terms    []term // the Hessians of those in force
}

type contactPenalty struct {
	stiffness, shearStiffness float64 // kg
	leastSpeed                float64
	mostNormal                float64    // N s
	mostShear                 float64    // N s; it lags an iteration behind the normal impulse
	change                    vec.Packed // N s, in the whole impulse since the last substep
}

type term struct {
	*constraint.Point
	block vec.Mat
}

func sumAt(p *constraint.Point, array []vec.V) (sum vec.V) {
	for k := range p.Count {
		sum = sum.Plus(float64(p.Weight[k]), array[p.V[k]])
	}
	return sum
}

func spread(p *constraint.Point, array []vec.V, v vec.V) {
	for k := range p.Count {
		array[p.V[k]] = array[p.V[k]].Plus(float64(p.Weight[k]), v)
	}
}

// resistance returns a point's mass, and the mass that elasticity acts as in a substep.
func (n *Newton) resistance(p *constraint.Point) (mass, elastic float64) {
	inverseMass := float64(p.InverseMass(n.system.Load))
	if inverseMass == 0 {
		return 0, 0
	}
	for _, b := range n.system.Bodies {
		if p.V[0] >= b.First {
			elastic = b.stiffness() * n.h * n.h
		}
	}
	return 1 / inverseMass, elastic
}

// stiffnessAt returns a penalty that is firm beside both.
func (n *Newton) stiffnessAt(p *constraint.Point) float64 {
	mass, elastic := n.resistance(p)
	return firmness*mass + elastic
}

// mostImpulse returns the impulse that moves a point by a constraint's Give.
func (n *Newton) mostImpulse(p *constraint.Point, give float32) float64 {
	mass, elastic := n.resistance(p)
	return float64(give) / n.h * (mass + elastic)
}

func (n *Newton) beginPenalties(elapsed float64) {
	s, now := n.system, constraint.Substep(n.h, elapsed)
	n.elapsed, n.contacts = elapsed, resize(n.contacts, len(s.Contacts))
	s.DropRigids(n.h)
	for i := range s.Rigids {
		s.Rigids[i].Contacts = 0
	}
	for i := range s.Contacts {
		if c := &s.Contacts[i]; c.Rigid > 0 && c.Force > 0 {
			s.Rigids[c.Rigid-1].Contacts++
		}
	}
	for i := range s.Contacts {
		c := &s.Contacts[i]
		n.contacts[i] = contactPenalty{
			stiffness:      n.stiffnessAt(&c.Point),
			shearStiffness: n.stiffnessAt(&c.Point),
			leastSpeed:     float64(now.LeastSpeed(c.Gap(s.X, s.Rigids, now.Elapsed))),
			mostNormal:     n.mostImpulse(&c.Point, c.Give),
			mostShear:      float64(c.Friction*c.Force) * n.h,
		}
		if c.Rigid > 0 {
			// The body does not move during the solve. It is given the last forces beforehand,
			// and its contacts together may change them by no more than its mass can answer.
			r := &s.Rigids[c.Rigid-1]
			r.Strike(c.Total().Scale(float32(n.h)), c.Arm)
			p := &n.contacts[i]
			normal, shear := r.Masses(c, 1/float32(r.Contacts+1))
			p.stiffness, p.shearStiffness = min(p.stiffness, normal), min(p.stiffness, shear)
		}
	}
}

// impulses returns a contact's normal impulse, and the shear that would stop it sliding.
func (n *Newton) impulses(i int, v []vec.V) (normal float64, shear vec.V) {
	c, p := &n.system.Contacts[i], &n.contacts[i]
	velocity, along := sumAt(&c.Point, v).Add(c.DriftAt(float32(n.elapsed+n.h/2)).V()), c.Normal.V()
	if c.Rigid > 0 {
		r := &n.system.Rigids[c.Rigid-1]
		velocity = velocity.Sub(r.Velocity.Add(r.Spin.Cross(c.Arm.V())))
	}
	normal = max(0, float64(c.Force)*n.h+p.stiffness*(p.leastSpeed-along.Dot(velocity)))
	return normal, c.Shear.V().Scale(n.h).Plus(-p.shearStiffness, velocity).Reject(along)
}

func (n *Newton) limitFriction() {
	for i := range n.contacts {
		normal, _ := n.impulses(i, n.v)
		p := &n.contacts[i]
		p.mostShear = (p.mostShear + float64(n.system.Contacts[i].Friction)*min(normal, p.mostNormal)) / 2
	}
}

// capped returns the cost of a spring that gives way at a most, and its impulse.
func capped(impulse, most, stiffness float64) (cost, carried float64) {
	carried = min(impulse, most)
	return carried * (impulse - carried/2) / stiffness, carried
}

func (n *Newton) penalty(v []vec.V, want derivatives) (cost float64) {
	n.terms = n.terms[:0]
	for i, p := range n.contacts {
		if p.stiffness == 0 {
			continue
		}
		c := &n.system.Contacts[i]
		normal, shear := n.impulses(i, v)
		needed := max(shear.Len(), math.SmallestNonzeroFloat64)
		shearCost, held := capped(needed, p.mostShear, p.shearStiffness)
		normalCost, pushed := capped(normal, p.mostNormal, p.stiffness)
		cost += normalCost + shearCost
		along := c.Normal.V()
		if want > costOnly {
			spread(&c.Point, n.gradient, along.Scale(-pushed).Plus(-held/needed, shear))
		}
		if want == withHessian && normal+held > 0 {
			sliding, pressing := p.shearStiffness*held/needed, 0.0
			if normal > 0 {
				pressing = p.stiffness * pushed / normal
			}
			n.terms = append(n.terms, term{&c.Point, vec.Diagonal(sliding).Plus(pressing-sliding, vec.Outer(along, along))})
		}
	}
	for i := range n.system.MaxDistances {
		cost += n.distancePenalty(&n.system.MaxDistances[i], v, want)
	}
	return cost
}

func (n *Newton) distancePenalty(l *constraint.MaxDistance, v []vec.V, want derivatives) float64 {
	d := sumAt(&l.Point, n.start).Sub(l.Anchor.V()).Plus(n.elapsed+n.h, l.Drift.V()).Plus(n.h, sumAt(&l.Point, v))
	needed := (d.Len() - float64(l.Length)) / n.h * n.stiffnessAt(&l.Point)
	if needed <= 0 {
		return 0
	}
	stiffness := n.stiffnessAt(&l.Point)
	cost, impulse := capped(needed, min(float64(l.MaxForce)*n.h, n.mostImpulse(&l.Point, l.Give)), stiffness)
	along := d.Unit()
	if want > costOnly {
		spread(&l.Point, n.gradient, along.Scale(impulse))
	}
	if want == withHessian {
		across := impulse * n.h / d.Len()
		n.terms = append(n.terms, term{&l.Point, vec.Diagonal(across).Plus(stiffness*impulse/needed-across, vec.Outer(along, along))})
	}
	return cost
}

// keepForces stores the contacts' forces for the next substep.
func (n *Newton) keepForces() {
	for i := range n.contacts {
		c := &n.system.Contacts[i]
		normal, shear := n.impulses(i, n.v)
		normal = min(normal, n.contacts[i].mostNormal)
		if most := min(n.contacts[i].mostShear, float64(c.Friction)*normal); shear.Len() > most {
			shear = shear.Unit().Scale(most)
		}
		before := c.Total()
		c.Force, c.Shear = float32(normal/n.h), shear.Scale(1/n.h).Pack()
		n.contacts[i].change = c.Total().Sub(before).Scale(float32(n.h))
	}
}

// pushRigids gives free bodies the reaction to the forces that the solve found.
func (n *Newton) pushRigids([]vec.Packed) {
	s := n.system
	for i := range s.Contacts {
		if c := &s.Contacts[i]; c.Rigid > 0 {
			s.Rigids[c.Rigid-1].Strike(n.contacts[i].change, c.Arm)
		}
	}
	s.MoveRigids(n.h)
}
