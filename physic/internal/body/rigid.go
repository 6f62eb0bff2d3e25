package body

import (
	"math"
	"slices"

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
	Margin float64 // m
	Script
	Animated *Animated // nil unless it deforms
	Gone     bool      // it has left the world

	Edits

	Step           [2]motion.Pose // at both ends of the last step
	VelocityBefore vec.V          // that step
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
func (r *Rigid) Poses(step motion.Interval) [2]motion.Pose {
	if r.Free() {
		return r.Step
	}
	return [2]motion.Pose{r.Scripted(step.From), r.Scripted(step.To)}
}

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

// Deforms reports whether the body's shape changes in this frame.
func (r *Rigid) Deforms() bool { return r.Animated != nil && r.Animated.changed }

// BeginFrame samples the body's animation, and reports whether that is finite. The mesh
// that other rigid bodies meet follows only if it is needed.
func (r *Rigid) BeginFrame(frame motion.Interval, needed bool) (finite bool) {
	r.Step = [2]motion.Pose{r.Pose(), r.Pose()}
	r.Step = r.Poses(frame)
	if r.Animated == nil {
		return true
	}
	if r.Animated.at != frame.From.Seconds {
		r.Sample(frame.From.Seconds)
	}
	copy(r.From, r.To)
	r.Sample(frame.To.Seconds)
	r.Animated.changed = !slices.Equal(r.From, r.To)
	r.measure()
	if !r.box.Size().Finite() {
		r.Sample(frame.From.Seconds)
		return false
	}
	if needed {
		r.Motion.Deform(r.From, 0)
		r.Motion.Deform(r.To, frame.Length)
	}
	return true
}

// aim gives a scripted body the velocities that take it through a step.
func (r *Rigid) aim(step motion.Interval) {
	r.Step, r.Motion.Velocity, r.Motion.Spin = r.Poses(step), mgl64.Vec3{}, mgl64.Vec3{}
	if r.Step[0] != r.Step[1] {
		r.SetPose(r.Step[0])
		r.Motion.Aim(r.Step[1].Origin.Vec64(), r.Step[1].Quat(), step.Length)
	}
}

// Arrive puts a scripted body where a frame leaves it, moving as it last did.
func (r *Rigid) Arrive(frame motion.Interval) {
	r.aim(frame.Slice(1-min(1, MostTurn/(r.Turning(frame)*frame.Length)), 1))
	r.SetPose(r.Step[1])
	r.Motion.Copied()
}

// EndFrame drops what was for one frame.
func (r *Rigid) EndFrame() {
	r.LastBase, r.Motion.Force, r.Motion.Torque = r.Base, mgl64.Vec3{}, mgl64.Vec3{}
}

// Box returns a box round the body as it is. A plane's means nothing.
func (r *Rigid) Box() vec.Box { return r.Pose().Enclose(r.box) }

// Swept returns a box round all that the body's script, or its present motion, takes it through in a frame.
func (r *Rigid) Swept(frame motion.Interval, gravity vec.V) vec.Box {
	box, turn := r.Step[0].Enclose(r.box), 0.0
	if r.Free() {
		move := vec.From64(r.Motion.Velocity).Plus(frame.Length, gravity).Scale(frame.Length)
		box = box.Union(vec.Box{Min: box.Min.Add(move), Max: box.Max.Add(move)})
		turn = r.Motion.Spin.Len() * frame.Length
	} else if r.Step[0] != r.Step[1] {
		box = box.Union(r.Step[1].Enclose(r.box))
		turn = max(r.Step[0].TurnTo(r.Step[1]).Len(), mgl64.DegToRad(r.Turning(frame))*frame.Length)
	}
	return box.Padded(min(turn, 1)*r.Size()/2 + r.Margin)
}

// Scripted returns the pose of a body with no mass.
func (r *Rigid) Scripted(m motion.Moment) motion.Pose {
	base := r.LastBase.Toward(r.Base, m.Part)
	center, age := base.Apply(vec.From64(r.Solid.Centroid())), max(m.Seconds, 0)-r.Began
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
	m.Spin, r.Disturbed = m.Spin.Mul(math.Exp(-dragSpinDamping*seconds)), true
}

// MeanVelocity returns that of the body's centre in the coming frame, as far as it is known.
func (r *Rigid) MeanVelocity(frame motion.Interval) vec.V {
	if r.Free() {
		return vec.From64(r.Motion.Velocity)
	}
	poses, center := r.Poses(frame), vec.From64(r.Solid.Centroid())
	return poses[1].Apply(center).Sub(poses[0].Apply(center)).Scale(1 / frame.Length)
}

// Scripts reports whether a script moves the body in this frame, or may in another.
func (r *Rigid) Scripts() bool { return r.Coasts() || r.Animated != nil || r.Base != r.LastBase }
