package island

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
)

// collider is a rigid body in an island's contact scene.
type collider struct {
	*body.Rigid
	surface *collide.Surface
}

// place writes a collider's vertices, a part of the way through the frame's animation.
func (c collider) place(is *island, array []vec.Packed, at motion.Pose, part float64) {
	at.Origin = at.Origin.Sub(is.system.Origin)
	out := c.surface.Of(array)
	if c.Kind == collide.Plane { // by the point nearest the island, for precision
		normal := at.Rotation.Y
		at.Origin = normal.Scale(at.Origin.Dot(normal))
	}
	from, to, r := c.From[:len(out)], c.To[:len(out)], &at.Rotation
	for i := range out { // at.Apply would copy the pose for each
		p := vec.At(&from[i]).Scale(1-part).Plus(part, vec.At(&to[i]))
		out[i] = r.X.Scale(p.X).Plus(p.Y, r.Y).Plus(p.Z, r.Z).Add(at.Origin).Pack()
	}
}

// moveColliders says where the rigid bodies will be after a step.
func (is *island) moveColliders(step motion.Interval) {
	for _, c := range is.colliders {
		f, moved := c.surface, !c.surface.Still
		f.Still, f.Friction, f.Velocity, f.Spin = !c.Free() && !c.Deforms() && c.Step[0] == c.Step[1], c.Motion.Friction, vec.V{}, vec.V{}
		f.Scripted = !c.Free() && c.Scripts()
		center := c.Pose().Undo(vec.From64(c.Motion.Center))
		f.Center = c.Step[0].Apply(center).Sub(is.system.Origin)
		if f.Still {
			if moved { // in a step that was then undone
				copy(f.Of(is.contact.End), f.Of(is.contact.Start))
			}
			continue
		}
		c.place(is, is.contact.End, c.Step[1], step.To.Part)
		f.Velocity = c.Step[1].Apply(center).Sub(c.Step[0].Apply(center)).Scale(1 / step.Length)
		f.Spin = c.Step[0].TurnTo(c.Step[1]).Scale(1 / step.Length)
		if f.Rigid > 0 {
			is.system.Rigids[f.Rigid-1] = constraint.Rigid{}
			if !is.preparing {
				is.system.Rigids[f.Rigid-1] = constraint.Rigid{InverseMass: c.Motion.InverseMass, InverseInertia: vec.MatFrom64(c.Motion.InverseInertia)}
			}
		}
	}
}

// tackFreeBodies hands contact the tacks that pull on free bodies in a step.
func (is *island) tackFreeBodies(step motion.Interval) {
	is.contact.Tacks = is.contact.Tacks[:0]
	for _, m := range is.members {
		for i := 0; i < len(is.colliders) && len(m.Tacks) > 0; i++ {
			if c := is.colliders[i]; c.Free() {
				is.contact.Tacks = m.TackContacts(is.contact.Tacks, c.Rigid, c.surface.Rigid, c.surface.Center, step)
			}
		}
	}
}

// spreadGravity makes the free bodies that cloth may carry gain their speed substep by
// substep. Gained all at once, it would shake whatever they rest on.
func (is *island) spreadGravity(gravity vec.V, seconds float64) {
	for i := range is.system.Contacts {
		if rigid := is.system.Contacts[i].Rigid; rigid > 0 {
			is.system.Rigids[rigid-1].Falling = gravity
		}
	}
	for _, c := range is.colliders {
		if c.surface.Rigid == 0 {
			continue
		}
		r, last := &is.system.Rigids[c.surface.Rigid-1], vec.From64(c.Motion.Velocity)
		if gained := last.Sub(c.VelocityBefore); r.InverseMass == 0 || gained.Plus(-seconds, r.Falling).Len() >= r.Falling.Len()*seconds/2 {
			r.Falling = vec.V{} // it touches no cloth, or something else holds it up
			continue
		}
		r.Falling, r.Velocity = last.Sub(c.VelocityBefore).Scale(1/seconds), c.VelocityBefore.Sub(c.surface.Velocity)
		c.Motion.Velocity = c.surface.Velocity.Vec64()
	}
}

// pushColliders gives the free bodies what contact did to them in a step.
func (is *island) pushColliders() {
	for _, c := range is.colliders {
		if c.surface.Rigid == 0 {
			continue
		}
		r := &is.system.Rigids[c.surface.Rigid-1]
		c.Motion.Velocity, c.Motion.Spin = c.Motion.Velocity.Add(r.Velocity.Vec64()), c.Motion.Spin.Add(r.Spin.Vec64())
		if r.Shift != (vec.V{}) {
			c.Motion.Nudge(r.Shift.Vec64(), r.Turn.Vec64())
			c.Step[1] = c.Pose()
			c.place(is, is.contact.End, c.Step[1], 1)
		}
		*r = constraint.Rigid{InverseMass: r.InverseMass, InverseInertia: r.InverseInertia}
	}
}
