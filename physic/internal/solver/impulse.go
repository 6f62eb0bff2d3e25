package solver

import "github.com/drape/drape/physic/internal/vec"

// carried is the part of a contact's force that starts the next substep. Contacts
// that wedge against each other would otherwise keep any force they once had.
// Friction is carried whole, which is what stops creep.
const carried = 0.9

// relaxation is the part of its correction that a contact among several vertices
// takes. At 1, contacts that share vertices overshoot in turn, and cloth shivers.
const relaxation = 0.4

// begin finds the contacts' masses, and reports whether there is anything to solve.
func (cs *Constraints) begin(load []vec.Packed) bool {
	for i := range cs.Contacts {
		c := &cs.Contacts[i]
		for k := range c.share {
			c.share[k] = c.Weight[k] * load[c.V[k]].W
		}
		normal := c.inverseMass(load)
		shear := normal
		if c.Rigid > 0 {
			r := &cs.Rigids[c.Rigid-1]
			lever := c.Arm.Cross(c.Normal).V()
			normal += float32(r.InverseMass + lever.Dot(r.InverseInertia.Apply(lever)))
			shear += float32(r.InverseMass + r.InverseInertia.Trace()*float64(c.Arm.Dot(c.Arm)))
		}
		c.mass, c.shearMass = 0, 0
		if normal > 0 {
			part := float32(1)
			if c.Count > 1 {
				part = relaxation
			}
			c.mass, c.shearMass = part/normal, part/shear
		}
	}
	return len(cs.Driven)+len(cs.Leashes)+len(cs.Contacts) > 0
}

// solve corrects the velocities v that will carry the system through a substep,
// by one sweep of impulses. One is enough because substeps are short, and each
// starts from the forces of the last.
func (cs *Constraints) solve(s *System, v []vec.Packed, h, elapsed float32) {
	for _, d := range cs.Driven {
		v[d.V] = d.Velocity
	}
	for i := range cs.Contacts {
		if c := &cs.Contacts[i]; c.Force > 0 {
			c.Force *= carried
			cs.strike(c, v, c.Normal.Scale(c.Force).Add(c.Shear).Scale(h))
		}
	}
	for i := range cs.Leashes {
		cs.Leashes[i].solve(s, v, h, elapsed+h)
	}
	for i := range cs.Contacts {
		cs.solveContact(&cs.Contacts[i], s.X, v, h, elapsed)
	}
	cs.moveRigids(h)
}

func (cs *Constraints) moveRigids(h float32) {
	for i := range cs.Rigids {
		r := &cs.Rigids[i]
		r.Shift, r.Turn = r.Shift.Plus(float64(h), r.Velocity), r.Turn.Plus(float64(h), r.Spin)
	}
}

func (cs *Constraints) strike(c *Contact, v []vec.Packed, impulse vec.Packed) {
	for k := range c.Count {
		v[c.V[k&3]].Push(c.share[k&3], impulse)
	}
	if c.Rigid > 0 {
		cs.Rigids[c.Rigid-1].Strike(impulse, c.Arm)
	}
}

func (cs *Constraints) solveContact(c *Contact, x, v []vec.Packed, h, elapsed float32) {
	gap, velocity := c.gap(x, elapsed), c.At(v).Add(c.Drift)
	if c.Rigid > 0 {
		r := &cs.Rigids[c.Rigid-1]
		gap -= c.Normal.Dot(r.Shift.Add(r.Turn.Cross(c.Arm.V())).Pack())
		velocity = velocity.Sub(r.Velocity.Add(r.Spin.Cross(c.Arm.V())).Pack())
	}
	inverseH, separating := 1/h, c.Normal.Dot(velocity)
	force := c.Force + c.mass*inverseH*(leastSpeed(gap, inverseH)-separating)
	var shear vec.Packed
	if force > 0 {
		if most := c.Give * c.mass * inverseH * inverseH; force > most {
			force = most
		}
		shear = c.Shear.Sub(velocity.Sub(c.Normal.Scale(separating)).Scale(c.shearMass * inverseH))
		if most, squared := c.Friction*force, shear.Dot(shear); squared > most*most {
			shear = shear.Scale(most / vec.Sqrt(squared))
		}
	} else if force = 0; c.Force == 0 {
		return
	}
	cs.strike(c, v, c.Normal.Scale(force-c.Force).Add(shear.Sub(c.Shear)).Scale(h))
	c.Force, c.Shear = force, shear
}

// reach returns the leash's vector at the end of a substep.
func (l *Leash) reach(x []vec.Packed, velocity vec.Packed, h, elapsed float32) vec.Packed {
	return l.At(x).Sub(l.Anchor).Add(l.Drift.Scale(elapsed)).Add(velocity.Scale(h))
}

func (l *Leash) solve(s *System, v []vec.Packed, h, elapsed float32) {
	d := l.reach(s.X, l.At(v), h, elapsed)
	if d.Dot(d) <= l.Length*l.Length {
		return
	}
	length, inverseMass := d.Len(), l.inverseMass(s.Load)
	if inverseMass == 0 {
		return
	}
	impulse := min(min(length-l.Length, l.Give)/(h*inverseMass), l.MaxForce*h)
	for k := range l.Count {
		v[l.V[k]].Push(-impulse/length*l.Weight[k]*s.Load[l.V[k]].W, d)
	}
}
