package body

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/rigid"
)

// Rigid is a rigid body. With no mass, it follows its script.
type Rigid struct {
	Name string
	Shape
	Motion *rigid.Body
	Mass   float64 // kg
	Script
	Animated *Animated // nil unless it deforms
	Gone     bool      // it has left the world

	Frame, Step    [2]motion.Pose
	VelocityBefore vec.V // the step
}

// Script is the motion of a body with no mass.
type Script struct {
	Base, LastBase motion.Pose // what it was given for this frame, and for the last
	Keys           []motion.Key
	Velocity, Spin vec.V   // that it keeps
	Began          float64 // s
}

// Free reports whether the body has mass.
func (r *Rigid) Free() bool { return r.Mass > 0 }

// Pose implements [constraint.Carrier].
func (r *Rigid) Pose() motion.Pose {
	return motion.Pose{Rotation: motion.MatrixOf(r.Motion.Rotation), Origin: vec.From64(r.Motion.Origin())}
}

// Poses implements [constraint.Carrier].
func (r *Rigid) Poses(motion.Interval) [2]motion.Pose { return r.Step }

// Removed implements [constraint.Carrier].
func (r *Rigid) Removed() bool { return r.Gone }

// Deformation implements [constraint.Carrier].
func (r *Rigid) Deformation() (from, to []mgl32.Vec3, triangles [][3]int32) {
	if r.Animated == nil {
		return nil, nil, nil
	}
	return r.From, r.To, r.Triangles
}

// SetPose puts the body somewhere.
func (r *Rigid) SetPose(p motion.Pose) { r.Motion.SetPose(p.Origin.Vec64(), p.Quat()) }

// Coasts reports whether the script has a motion of its own, besides the pose that it is given.
func (s *Script) Coasts() bool { return len(s.Keys) > 0 || s.Velocity != vec.V{} || s.Spin != vec.V{} }

// Moves reports whether anything may move the body in this frame.
func (r *Rigid) Moves() bool {
	return r.Free() || r.Animated != nil || r.Base != r.LastBase || r.Coasts()
}

// Scripted returns the pose of a body with no mass.
func (r *Rigid) Scripted(m motion.Moment) motion.Pose {
	base := r.LastBase.Toward(r.Base, m.Part)
	center, age := base.Apply(vec.From64(r.Solid.Centroid())), m.Seconds-r.Began
	coasting := motion.TurnAbout(mgl64.QuatRotate(r.Spin.Len()*age, r.Spin.Unit().Vec64()), center, r.Velocity.Scale(age))
	return coasting.After(motion.KeyPose(r.Keys, m.Seconds, center)).After(base)
}

// Sample brings an animated body's shape to a time.
func (r *Rigid) Sample(seconds float64) {
	if r.Animated != nil {
		r.Animated.Sample(seconds, r.To)
	}
}

// Turning returns how fast the body turns in a frame, in degrees a second, as far as that limits the step.
func (r *Rigid) Turning(frame motion.Interval) float64 {
	spin := r.Spin.Len()
	if r.Free() {
		spin = r.Motion.Spin.Len()
	}
	turning := mgl64.RadToDeg(spin) + motion.Turning(r.Keys, frame)
	if len(r.To) == 1 {
		turning /= ballTurns
	}
	return turning
}

// Pull steers a point of a free body, in its own space, toward a drag's target for some seconds.
func (r *Rigid) Pull(drag *constraint.Drag, point vec.V, seconds float64) {
	m, at := r.Motion, r.Pose().Apply(point)
	kick := drag.Kick(at, vec.From64(m.VelocityAt(at.Vec64())), float64(m.Bounds().Size().Len()), seconds)
	m.ApplyImpulse(kick.Scale(r.Mass).Vec64(), at.Vec64())
	m.Spin = m.Spin.Mul(math.Exp(-dragSpinDamping * seconds))
}
