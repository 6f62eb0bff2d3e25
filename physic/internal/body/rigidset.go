package body

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/rigid"
)

// RigidSet is the rigid bodies of one island. Scripted ones may be in several, so it steps copies of those.
type RigidSet struct {
	Bodies []*Rigid
	World  rigid.World
	// AnyFree says that some body has mass. Otherwise all follow their scripts, and there is nothing to solve.
	AnyFree bool

	copies []*scriptedCopy
}

type scriptedCopy struct {
	Rigid
	of    *Rigid
	proxy rigid.Proxy
}

func (c *scriptedCopy) refresh() {
	c.proxy.Copy(c.of.Motion)
	c.Rigid = *c.of
	c.Motion = &c.proxy.Body
}

// Add includes a body, and returns the one that the set steps.
func (s *RigidSet) Add(r *Rigid) *Rigid {
	if r.Free() {
		s.AnyFree = true
	} else {
		c := &scriptedCopy{of: r}
		c.refresh()
		r, s.copies = &c.Rigid, append(s.copies, c)
	}
	s.Bodies = append(s.Bodies, r)
	s.World.Add(r.Motion)
	return r
}

// BeginFrame reads the scripted bodies. No two sets may do that at once.
func (s *RigidSet) BeginFrame(gravity vec.V, drag float64) {
	s.World.Gravity, s.World.Drag = gravity.Vec64(), drag
	for _, c := range s.copies {
		if s.AnyFree {
			c.of.Motion.Index()
		}
		c.refresh()
	}
}

// Skip puts the scripted bodies where they are at a moment.
func (s *RigidSet) Skip(to motion.Moment) {
	for _, c := range s.copies {
		c.SetPose(c.Scripted(to))
	}
}

// Advance moves the bodies through a step, and notes their poses at both ends.
func (s *RigidSet) Advance(step motion.Interval) {
	for _, r := range s.Bodies {
		r.Step[0], r.VelocityBefore = r.Pose(), vec.From64(r.Motion.Velocity)
		if !r.Free() {
			r.aim(step)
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
	}
}

// Turning returns the fastest that any body turns in a frame, in degrees a second.
func (s *RigidSet) Turning(frame motion.Interval) (fastest float64) {
	for _, r := range s.Bodies {
		fastest = max(fastest, r.Turning(frame))
	}
	return fastest
}

// Driven reports whether a script moves any body in a frame.
func (s *RigidSet) Driven() bool {
	return slices.ContainsFunc(s.copies, func(c *scriptedCopy) bool { return c.of.Step[0] != c.of.Step[1] || c.of.Deforms() })
}
