package physic

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/contact"
	"github.com/drape/drape/physic/internal/solver"
)

// island is the bodies that one method solves, and what they collide with.
// Only the first island pushes rigid bodies back.
type island struct {
	method  Method
	members []*deformable
	origin  vec.V // of its positions, which are float32

	system    solver.System
	stepper   solver.Stepper
	contact   *contact.Scene
	colliders []collider
	leads     bool

	pacing
	atFrame, atStep snapshot
}

// collider is a rigid body in an island's contact scene.
type collider struct {
	*rigidBody
	surface *contact.Surface
}

// snapshot is a state to go back to.
type snapshot struct {
	x, v, fine []vec.Packed
	rigids     []byte
}

func (s *snapshot) take(is *island) {
	n := len(is.system.X)
	s.x, s.v = slices.Grow(s.x[:0], n)[:n], slices.Grow(s.v[:0], n)[:n]
	is.system.Pool.Copy(s.x, is.system.X)
	is.system.Pool.Copy(s.v, is.system.V)
	if is.method != Diagonal {
		s.fine = append(s.fine[:0], is.system.Fine...)
	}
}

func (s *snapshot) restore(system *solver.System) {
	copy(system.X, s.x)
	copy(system.V, s.v)
	copy(system.Fine, s.fine)
}

// group puts the bodies into islands afresh.
func (w *World) group() {
	old := w.islands
	w.islands, w.regroup = nil, false
	for _, d := range w.deformables {
		d.leaveIsland()
		i := slices.IndexFunc(w.islands, func(is *island) bool { return is.method == d.method })
		if i < 0 {
			i, w.islands = len(w.islands), append(w.islands, &island{method: d.method, leads: len(w.islands) == 0})
		}
		w.islands[i].members = append(w.islands[i].members, d)
	}
	for _, is := range w.islands {
		is.assemble(w)
		if i := slices.IndexFunc(old, func(o *island) bool { return o.method == is.method }); i >= 0 {
			is.pacing = old[i].pacing
		}
	}
}

func (is *island) assemble(w *World) {
	box := vec.EmptyBox()
	for _, d := range is.members {
		for _, p := range d.x {
			box.Grow(d.origin.Add(p.V()))
		}
	}
	is.origin = originFor(box)
	is.system = solver.System{Kernels: w.kernels, Pool: w.pool}
	var surfaces []*contact.Surface
	for _, d := range is.members {
		is.system.Append(d.body)
		for i, p := range d.x {
			d.body.Of(is.system.X)[i] = d.origin.Sub(is.origin).Add(p.V()).Pack()
		}
		copy(d.body.Of(is.system.V), d.v)
		d.island, d.x, d.v, surfaces = is, nil, nil, append(surfaces, d.surface)
	}
	for _, r := range w.rigids.bodies {
		surface := &contact.Surface{Kind: r.kind, Triangles: r.triangles, Solid: r.solid, MayBeHollow: r.known.Shape.Kind == TriangleMesh}
		for _, p := range r.to {
			surface.Rest = append(surface.Rest, vec.From(p).Pack())
		}
		if r.kind == contact.Round {
			surface.Core = r.known.Shape.Radius
		}
		if r.free() && is.leads {
			is.system.Rigids = append(is.system.Rigids, solver.Rigid{})
			surface.Rigid = int32(len(is.system.Rigids))
		}
		is.colliders, surfaces = append(is.colliders, collider{r, surface}), append(surfaces, surface)
	}
	is.contact = contact.New(surfaces, w.kernels, w.pool)
	switch is.method {
	case Classic:
		is.stepper = solver.NewClassic(&is.system)
	case PCG:
		is.stepper = solver.NewNewton(&is.system)
	case Diagonal:
		is.stepper = solver.NewDiagonal(&is.system)
	}
	is.jump()
}

// jump tells contact that things were put somewhere, and did not move there.
func (is *island) jump() {
	copy(is.contact.Start, is.system.X)
	for _, c := range is.colliders {
		c.surface.Still = false
		c.place(is, is.contact.Start, c.pose(), 1)
	}
	is.contact.Jump()
}

// place writes a collider's vertices, a part of the way through the frame's animation.
func (c collider) place(is *island, array []vec.Packed, at pose, part float64) {
	at.origin = at.origin.Sub(is.origin)
	out := c.surface.Of(array)
	if c.kind == contact.Plane { // by the point nearest the island, for precision
		normal := at.rotation.Y
		at.origin = normal.Scale(at.origin.Dot(normal))
	}
	for i := range out {
		out[i] = at.apply(vec.From(c.from[i]).Scale(1-part).Plus(part, vec.From(c.to[i]))).Pack()
	}
}

// moveColliders says where the rigid bodies will be after a step.
func (is *island) moveColliders(step interval) {
	for _, c := range is.colliders {
		f := c.surface
		f.Still, f.Friction, f.Velocity, f.Spin = !c.moves(), c.known.Friction, vec.V{}, vec.V{}
		center := c.pose().undo(fromWide(c.motion.Center))
		f.Center = c.step[0].apply(center).Sub(is.origin)
		if f.Still {
			continue
		}
		c.place(is, is.contact.End, c.step[1], step.to.part)
		f.Velocity = c.step[1].apply(center).Sub(c.step[0].apply(center)).Scale(1 / step.length)
		f.Spin = rotationVector(c.step[1].quat().Mul(c.step[0].quat().Conjugate())).Scale(1 / step.length)
		if f.Rigid > 0 {
			is.system.Rigids[f.Rigid-1] = solver.Rigid{}
			if step.from != step.to {
				is.system.Rigids[f.Rigid-1] = solver.Rigid{InverseMass: c.motion.InverseMass, InverseInertia: fromMat3(c.motion.InverseInertia)}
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
		r, last := &is.system.Rigids[c.surface.Rigid-1], fromWide(c.motion.Velocity)
		if gained := last.Sub(c.velocityBefore); r.InverseMass == 0 || gained.Plus(-seconds, r.Falling).Len() >= r.Falling.Len()*seconds/2 {
			r.Falling = vec.V{} // it touches no cloth, or something else holds it up
			continue
		}
		r.Falling, r.Velocity = last.Sub(c.velocityBefore).Scale(1/seconds), c.velocityBefore.Sub(c.surface.Velocity)
		c.motion.Velocity = wide(c.surface.Velocity)
	}
}

// pushColliders gives the free bodies what contact did to them in a step.
func (is *island) pushColliders() {
	for _, c := range is.colliders {
		if c.surface.Rigid == 0 {
			continue
		}
		r := &is.system.Rigids[c.surface.Rigid-1]
		c.motion.Velocity, c.motion.Spin = c.motion.Velocity.Add(wide(r.Velocity)), c.motion.Spin.Add(wide(r.Spin))
		if r.Shift != (vec.V{}) {
			c.motion.Nudge(wide(r.Shift), wide(r.Turn))
			c.step[1], c.frame[1] = c.pose(), c.pose()
			c.place(is, is.contact.End, c.step[1], 1)
		}
		*r = solver.Rigid{InverseMass: r.InverseMass, InverseInertia: r.InverseInertia}
	}
}

// recenter moves the origin to bodies that have travelled far from it.
func (is *island) recenter(box vec.Box) {
	shift := originFor(box)
	if shift == (vec.V{}) || shift.Len() < 4*is.extent() {
		return
	}
	is.origin = is.origin.Add(shift)
	for i, p := range is.system.X {
		is.system.X[i] = p.V().Sub(shift).Pack()
	}
	is.jump()
}

func (is *island) extent() (longest float64) {
	for _, d := range is.members {
		longest = max(longest, d.body.Model.Extent)
	}
	return longest
}
