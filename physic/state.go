package physic

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// State implements [Engine]. It is zero for a body that is not in the world.
func (w *World) State(body Body) (s State) {
	if r := w.rigids.find(body); r != nil {
		m := r.motion
		s = State{Pose: m.Pose(), Velocity: narrow(m.Velocity), Spin: narrow(m.Spin), CenterOfMass: narrow(m.Center), Mass: r.known.Mass}
		for i, value := range m.Inertia() {
			s.Inertia[i] = float32(value)
		}
	}
	d := w.deformable(body)
	if d == nil {
		return s
	}
	origin, x, v := d.state()
	s.Positions, s.Velocities = slices.Clone(d.mesh.Positions), make([]mgl32.Vec3, len(d.index))
	d.place(s.Positions, w.pool)
	for i, vertex := range d.index {
		if vertex >= 0 {
			s.Velocities[i] = v[vertex].V().Vec3()
		}
	}
	var center, velocity vec.V
	model := d.body.Model
	for i, size := range model.Size {
		center, velocity = center.Plus(size/model.Total, x[i].V()), velocity.Plus(size/model.Total, v[i].V())
	}
	s.CenterOfMass, s.Velocity, s.Mass = origin.Add(center).Vec3(), velocity.Vec3(), d.mass()
	return s
}

// SetState implements [Engine]. Cloth or a soft body with no Positions stays
// where it is, and with no Velocities moves as one at Velocity.
func (w *World) SetState(body Body, s State) error {
	err := errors.New("it is not in the world")
	if r := w.rigids.find(body); r != nil {
		err = r.setState(s)
	} else if d := w.deformable(body); d != nil {
		// Pins take their places from where the body was added.
		err = d.sync(w)
		if err == nil {
			err = d.setState(s)
		}
	}
	if err != nil {
		return bodyError(body, err)
	}
	w.regroup, w.prepared = true, w.prepared || s.Positions != nil
	return nil
}

func (r *rigidBody) setState(s State) error {
	wanted := Rigid{Pose: s.Pose, Velocity: s.Velocity, Spin: s.Spin}
	if err := wanted.check(); err != nil {
		return err
	}
	r.setPose(poseOf(s.Pose))
	r.motion.Velocity, r.motion.Spin = widen(s.Velocity), widen(s.Spin)
	if !r.free() && len(r.known.Keys) == 0 && r.velocity == (vec.V{}) && r.spin == (vec.V{}) {
		r.source.Pose, r.known.Pose, r.base, r.lastBase = s.Pose, s.Pose, poseOf(s.Pose), poseOf(s.Pose)
	}
	return nil
}

func (d *deformable) setState(s State) error {
	for _, array := range [][]mgl32.Vec3{s.Positions, s.Velocities} {
		if array != nil && len(array) != len(d.index) {
			return fmt.Errorf("the state has %d vertices, and the body %d", len(array), len(d.index))
		}
		for _, v := range array {
			if err := finite("a vertex's state", v); err != nil {
				return err
			}
		}
	}
	if err := finite("velocity", s.Velocity); err != nil {
		return err
	}
	d.leaveIsland()
	for i, vertex := range d.index {
		if vertex < 0 {
			continue
		}
		if s.Positions != nil {
			d.x[vertex] = vec.From(s.Positions[i]).Sub(d.origin).Pack()
		}
		d.v[vertex] = vec.From(s.Velocity).Pack()
		if s.Velocities != nil {
			d.v[vertex] = vec.From(s.Velocities[i]).Pack()
		}
	}
	return nil
}
