package physic

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/island"
	"github.com/drape/drape/physic/internal/motion"
)

// State implements [Engine]. It is zero for a body that is not in the world.
func (w *World) State(body Body) (s State) {
	if r := w.rigid(body); r != nil {
		m := r.Motion
		s = State{Pose: m.Pose(), Velocity: vec.From64(m.Velocity).Vec3(), Spin: vec.From64(m.Spin).Vec3(), CenterOfMass: vec.From64(m.Center).Vec3(), Mass: r.Mass}
		for i, value := range m.Inertia() {
			s.Inertia[i] = float32(value)
		}
	}
	d := w.deformable(body)
	if d == nil {
		return s
	}
	origin, x, v := d.State.Origin, d.X(), d.V()
	s.Positions, s.Velocities = d.copyPositions(nil), make([]mgl32.Vec3, d.count)
	d.place(s.Positions, &w.sim)
	for i := range s.Velocities {
		if vertex := d.vertexAt(int32(i)); vertex >= 0 {
			s.Velocities[i] = v[vertex].V().Vec3()
		}
	}
	var center, velocity vec.V
	model := d.Model
	for i, size := range model.Size {
		center, velocity = center.Plus(size/model.Total, x[i].V()), velocity.Plus(size/model.Total, v[i].V())
	}
	s.CenterOfMass, s.Velocity, s.Mass = origin.Add(center).Vec3(), velocity.Vec3(), d.TotalMass()
	return s
}

// SetState implements [Engine]. Cloth or a soft body with no Positions stays
// where it is, and with no Velocities moves as one at Velocity.
func (w *World) SetState(body Body, s State) error {
	err := errAbsent
	if r := w.rigid(body); r != nil {
		err = r.setState(s)
	} else if d := w.deformable(body); d != nil {
		// Pins take their places from where the body was added.
		err = d.sync(w)
		if err == nil {
			err = d.setState(s, &w.sim)
		}
	}
	if err != nil {
		return bodyError(body, err)
	}
	w.sim.Prepared = w.sim.Prepared || s.Positions != nil
	return nil
}

func (r *rigidBody) setState(s State) error {
	wanted := Rigid{Pose: s.Pose, Velocity: s.Velocity, Spin: s.Spin}
	if err := wanted.check(); err != nil {
		return err
	}
	r.SetPose(motion.PoseOf(s.Pose))
	r.Stale, r.recorded, r.drawn = true, false, r.Pose()
	r.Motion.Velocity, r.Motion.Spin = vec.From(s.Velocity).Vec64(), vec.From(s.Spin).Vec64()
	if !r.Free() && !r.Coasts() {
		r.LastBase = r.Base
		r.rebase(s.Pose)
	}
	return nil
}

func (d *deformable) setState(s State, sim *island.World) error {
	for _, array := range [][]mgl32.Vec3{s.Positions, s.Velocities} {
		if array != nil && len(array) != d.count {
			return fmt.Errorf("the state has %d vertices, and the body %d", len(array), d.count)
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
	s.Positions, s.Velocities = d.simulatedPositions(s.Positions, sim), d.pickSources(s.Velocities)
	x, v := d.X(), d.V()
	d.Stale = true
	d.version++
	for i, vertex := range d.Index {
		if vertex < 0 {
			continue
		}
		if s.Positions != nil {
			x[vertex] = vec.From(s.Positions[i]).Sub(d.State.Origin).Pack()
		}
		v[vertex] = vec.From(s.Velocity).Pack()
		if s.Velocities != nil {
			v[vertex] = vec.From(s.Velocities[i]).Pack()
		}
	}
	return nil
}

// MarshalBinary saves everything that later frames depend on.
func (w *World) MarshalBinary() ([]byte, error) { return w.sim.MarshalBinary() }

// UnmarshalBinary restores a saved state into a world built from the same
// bodies. After an error the world is as it was.
func (w *World) UnmarshalBinary(data []byte) error {
	if err := w.sync(); err != nil {
		return err
	}
	if err := w.sim.UnmarshalBinary(data); err != nil {
		return err
	}
	w.clock.seconds = w.sim.Stats.Time
	for _, r := range w.rigids {
		r.aim(&w.clock)
	}
	for _, d := range w.deformables {
		d.skin.aim(&w.clock)
	}
	w.noteChange()
	return nil
}
