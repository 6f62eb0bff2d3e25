package body

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/rigid"
)

// RigidSet is the world's rigid bodies.
type RigidSet struct {
	Bodies []*Rigid
	World  rigid.World
	// AnyFree says that some body has mass. Otherwise all follow their scripts, and there is nothing to solve.
	AnyFree bool
}

// BeginFrame samples the animations. It returns a body whose animation is not finite, if there is one.
func (s *RigidSet) BeginFrame(frame motion.Interval, gravity vec.V, drag float64) (broken *Rigid) {
	s.World.Gravity, s.World.Drag, s.AnyFree = gravity.Vec64(), drag, false
	for _, r := range s.Bodies {
		s.AnyFree = s.AnyFree || r.Free()
		r.Frame[0] = r.Pose()
		if r.Animated == nil {
			continue
		}
		if r.Animated.at != frame.From.Seconds {
			r.Sample(frame.From.Seconds)
		}
		copy(r.From, r.To)
		r.Sample(frame.To.Seconds)
		for _, p := range r.To {
			if !vec.From(p).Finite() {
				r.Sample(frame.From.Seconds)
				return r
			}
		}
	}
	for _, r := range s.Bodies {
		if r.Animated != nil && s.AnyFree {
			r.Motion.Deform(r.From, 0)
			r.Motion.Deform(r.To, frame.Length)
		}
	}
	return nil
}

// EndFrame drops what was for one frame.
func (s *RigidSet) EndFrame() {
	for _, r := range s.Bodies {
		r.LastBase, r.Motion.Force, r.Motion.Torque = r.Base, mgl64.Vec3{}, mgl64.Vec3{}
	}
}

// Advance moves the bodies through a step, and notes their poses at both ends.
func (s *RigidSet) Advance(step motion.Interval) {
	for _, r := range s.Bodies {
		r.Step[0], r.VelocityBefore = r.Pose(), vec.From64(r.Motion.Velocity)
		if !r.Free() {
			r.Step = [2]motion.Pose{r.Scripted(step.From), r.Scripted(step.To)}
			r.Motion.Velocity, r.Motion.Spin = mgl64.Vec3{}, mgl64.Vec3{}
			if r.Step[0] != r.Step[1] {
				r.SetPose(r.Step[0])
				r.Motion.Aim(r.Step[1].Origin.Vec64(), r.Step[1].Quat(), step.Length)
			}
		}
	}
	if s.AnyFree {
		s.World.Step(step.Length)
	}
	for _, r := range s.Bodies {
		if r.Free() {
			r.Step[1] = r.Pose()
		} else if r.Step[0] != r.Step[1] {
			r.SetPose(r.Step[1])
		}
		r.Frame[1] = r.Step[1]
	}
}

// AdvanceAlone moves the bodies through a frame in which no cloth pushes them.
func (s *RigidSet) AdvanceAlone(frame motion.Interval) {
	steps := min(math.Floor(s.Turning(frame)*frame.Length/MostTurn)+1, 64)
	for i := range int(steps) {
		s.Advance(frame.Slice(float64(i)/steps, float64(i+1)/steps))
	}
}

// Replay notes the poses at both ends of a step in a frame that the bodies have been through.
func (s *RigidSet) Replay(step motion.Interval) {
	for _, r := range s.Bodies {
		for end, m := range [2]motion.Moment{step.From, step.To} {
			r.Step[end] = r.Scripted(m)
			if r.Free() {
				r.Step[end] = r.Frame[0].Toward(r.Frame[1], m.Part)
			}
		}
	}
}

// Save appends the free bodies' state.
func (s *RigidSet) Save(to []byte) []byte {
	if !s.AnyFree {
		return to[:0]
	}
	saved, _ := s.World.AppendBinary(to[:0])
	return saved
}

// Restore takes back what Save gave.
func (s *RigidSet) Restore(saved []byte) {
	if len(saved) > 0 {
		_ = s.World.UnmarshalBinary(saved) // it is what save wrote, for the same bodies
	}
}

// Turning returns the fastest that any body turns in a frame, in degrees a second.
func (s *RigidSet) Turning(frame motion.Interval) (fastest float64) {
	for _, r := range s.Bodies {
		fastest = max(fastest, r.Turning(frame))
	}
	return fastest
}
