package constraint

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/state"
)

// Rigid is a free body, and how far contacts have turned it from the even
// motion that their Drift assumes.
type Rigid struct {
	InverseMass    float64
	InverseInertia vec.Mat

	Falling        vec.V // m/s2, gained by Velocity
	Velocity, Spin vec.V
	Shift, Turn    vec.V
}

// Strike gives the body the reaction to an impulse on the other side of a contact.
func (r *Rigid) Strike(impulse, arm vec.Packed) {
	r.Velocity = r.Velocity.Plus(-r.InverseMass, impulse.V())
	r.Spin = r.Spin.Sub(r.InverseInertia.Apply(arm.Cross(impulse).V()))
}

// DropRigids gives the free bodies a substep of their fall.
func (cs *Set) DropRigids(h float64) {
	for i := range cs.Rigids {
		r := &cs.Rigids[i]
		r.Velocity = r.Velocity.Plus(h, r.Falling)
	}
}

// MoveRigids carries them through a substep.
func (cs *Set) MoveRigids(h float64) {
	for i := range cs.Rigids {
		r := &cs.Rigids[i]
		r.Shift, r.Turn = r.Shift.Plus(h, r.Velocity), r.Turn.Plus(h, r.Spin)
	}
}

// contactWith returns a contact with the body, given the inverse mass of its vertices and its relaxation.
func (r *Rigid) contactWith(c *Contact, inverseMass, part float32) rigidContact {
	lever := c.Arm.Cross(c.Normal).V()
	normal := inverseMass + float32(r.InverseMass+lever.Dot(r.InverseInertia.Apply(lever)))
	if normal == 0 {
		return rigidContact{Contact: c, body: r}
	}
	return rigidContact{c, r, part / normal, part / (inverseMass + float32(r.InverseMass+r.InverseInertia.Trace()*float64(c.Arm.Dot(c.Arm))))}
}

func (c rigidContact) strike(s *state.State, v []vec.Packed, impulse vec.Packed) {
	for k, vertex := range c.V[:c.Count] {
		v[vertex].Push(c.Weight[k]*s.Load[vertex].W, impulse)
	}
	c.body.Strike(impulse, c.Arm)
}

func (c rigidContact) solve(s *state.State, v []vec.Packed, rigids []Rigid, now *kernel.Substep) {
	r := c.body
	velocity := c.At(v).Add(c.DriftAt(now.Elapsed + 0.5/now.InverseH)).Sub(r.Velocity.Add(r.Spin.Cross(c.Arm.V())).Pack())
	separating := c.Normal.Dot(velocity)
	force := c.Force + c.mass*now.InverseH*(now.LeastSpeed(c.Gap(s.X, rigids, now.Elapsed))-separating)
	if force <= 0 && c.Force == 0 {
		return
	}
	force = min(max(force, 0), c.Give*c.mass*now.InverseH*now.InverseH)
	shear := c.Shear.Sub(velocity.Sub(c.Normal.Scale(separating)).Scale(c.shearMass * now.InverseH))
	if most := c.Friction * force; shear.Len() > most {
		shear = shear.Scale(most / shear.Len())
	}
	c.strike(s, v, c.Normal.Scale(force-c.Force).Add(shear.Sub(c.Shear)).Scale(1/now.InverseH))
	c.Force, c.Shear = force, shear
}
