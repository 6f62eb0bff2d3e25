package body

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// Teleport moves the body at a time, with its velocities and with the pins that hold it to the world.
func (d *Deformable) Teleport(by motion.Pose, seconds float64) {
	d.Carry(by, vec.V{})
	d.Pins.Teleport(by, seconds)
	d.Seams.Turn(by.Rotation)
	for i := range d.held {
		d.held[i].start = by.Apply(d.held[i].start)
	}
	for i := range d.guides {
		g := &d.guides[i]
		g.direction = by.Rotation.Apply(g.direction)
		g.least += g.direction.Dot(by.Origin)
	}
	for _, t := range d.Tacks {
		for i := range t.Threads {
			t.Threads[i].open = by.Rotation.Apply(t.Threads[i].open)
		}
	}
	d.Unfelt.Velocity, d.Unfelt.Spin = by.Rotation.Apply(d.Unfelt.Velocity), by.Rotation.Apply(d.Unfelt.Spin)
}

// Follow moves the body through a frame as a whole, as its pins go.
func (d *Deformable) Follow(frame motion.Interval) {
	by, x, v := d.Pins.Way(&d.Body.Body, frame), d.X(), d.V()
	by.Origin = by.Apply(d.State.Origin).Sub(d.State.Origin)
	for i := range x {
		to := by.Apply(x[i].V())
		x[i], v[i] = to.Pack(), to.Sub(x[i].V()).Scale(1/frame.Length).Pack()
	}
}

// Teleport moves the body at a time, with its velocities. It returns the map that this makes of a scripted body's Base.
func (r *Rigid) Teleport(by motion.Pose, seconds float64) (ofBase motion.Pose) {
	m := r.Motion
	m.Velocity, m.Spin = by.Rotation.Apply(vec.From64(m.Velocity)).Vec64(), by.Rotation.Apply(vec.From64(m.Spin)).Vec64()
	r.SetPose(by.After(r.Pose()))
	r.Stale = true
	ofBase = by
	if r.Coasts() {
		center := r.LastBase.Apply(vec.From64(r.Solid.Centroid()))
		ofBase = by.Under(r.Scripted(motion.Moment{Seconds: seconds}).After(r.LastBase.Inverse()), center)
	}
	r.Base, r.LastBase = ofBase.After(r.Base), ofBase.After(r.LastBase)
	return ofBase
}
