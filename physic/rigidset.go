package physic

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/rigid"
)

// rigidSet is the world's rigid bodies.
type rigidSet struct {
	bodies []*rigidBody
	world  rigid.World
	// anyFree says that some body has mass. Otherwise all follow their scripts, and there is nothing to solve.
	anyFree bool
}

func (s *rigidSet) find(body Body) *rigidBody {
	for _, r := range s.bodies {
		if Body(r.source) == body {
			return r
		}
	}
	return nil
}

func (s *rigidSet) add(source *Rigid, seconds float64) error {
	r := &rigidBody{source: source}
	if _, err := r.sync(seconds); err != nil {
		return err
	}
	s.bodies = append(s.bodies, r)
	s.world.Add(r.motion)
	return nil
}

func (s *rigidSet) remove(body Body) bool {
	r := s.find(body)
	if r == nil {
		return false
	}
	r.removed, s.bodies = true, slices.DeleteFunc(s.bodies, func(other *rigidBody) bool { return other == r })
	s.world.Remove(r.motion)
	return true
}

// beginFrame samples the animations. It returns a body whose animation is not finite, if there is one.
func (s *rigidSet) beginFrame(frame interval, settings *Settings) (broken *rigidBody) {
	s.world.Gravity, s.world.Drag, s.anyFree = widen(settings.Gravity), settings.Drag, false
	for _, r := range s.bodies {
		s.anyFree = s.anyFree || r.free()
		r.frame[0] = r.pose()
		if r.animation == nil {
			continue
		}
		if r.sampledAt != frame.from.seconds {
			r.sample(frame.from.seconds)
		}
		copy(r.from, r.to)
		r.sample(frame.to.seconds)
		for _, p := range r.to {
			if !vec.From(p).Finite() {
				r.sample(frame.from.seconds)
				return r
			}
		}
	}
	for _, r := range s.bodies {
		if r.animation != nil && s.anyFree {
			r.motion.Deform(r.from, 0)
			r.motion.Deform(r.to, frame.length)
		}
	}
	return nil
}

func (s *rigidSet) endFrame() {
	for _, r := range s.bodies {
		r.lastBase, r.motion.Force, r.motion.Torque = r.base, mgl64.Vec3{}, mgl64.Vec3{}
	}
}

// mostTurn is the most degrees that a body or a pin turns in a step, in which its points move straight.
const mostTurn = 10

// turning returns the fastest that any body turns in a frame, in degrees a second.
func (s *rigidSet) turning(frame interval) (fastest float64) {
	for _, r := range s.bodies {
		spin := r.spin.Len()
		if r.free() {
			spin = r.motion.Spin.Len()
		}
		turning := mgl64.RadToDeg(spin) + keyTurning(r.known.Keys, frame)
		if r.known.Shape.Kind == Sphere { // it has no corners to cut
			turning /= 8
		}
		fastest = max(fastest, turning)
	}
	return fastest
}

// advance moves the bodies through a step, and notes their poses at both ends.
func (s *rigidSet) advance(step interval) {
	for _, r := range s.bodies {
		r.step[0], r.velocityBefore = r.pose(), fromWide(r.motion.Velocity)
		if !r.free() {
			r.step = [2]pose{r.scripted(step.from), r.scripted(step.to)}
			r.motion.Velocity, r.motion.Spin = mgl64.Vec3{}, mgl64.Vec3{}
			if r.step[0] != r.step[1] {
				r.setPose(r.step[0])
				r.motion.Aim(wide(r.step[1].origin), r.step[1].quat(), step.length)
			}
		}
	}
	if s.anyFree {
		s.world.Step(step.length)
	}
	for _, r := range s.bodies {
		if r.free() {
			r.step[1] = r.pose()
		} else if r.step[0] != r.step[1] {
			r.setPose(r.step[1])
		}
		r.frame[1] = r.step[1]
	}
}

// advanceAlone moves the bodies through a frame in which no cloth pushes them.
func (s *rigidSet) advanceAlone(frame interval) {
	steps := min(math.Floor(s.turning(frame)*frame.length/mostTurn)+1, 64)
	for i := range int(steps) {
		s.advance(frame.slice(float64(i)/steps, float64(i+1)/steps))
	}
}

// replay notes the poses at both ends of a step in a frame that the bodies have been through.
func (s *rigidSet) replay(step interval) {
	for _, r := range s.bodies {
		for end, m := range [2]moment{step.from, step.to} {
			r.step[end] = r.scripted(m)
			if r.free() {
				r.step[end] = r.frame[0].toward(r.frame[1], m.part)
			}
		}
	}
}

func (s *rigidSet) save(to []byte) []byte {
	if !s.anyFree {
		return to[:0]
	}
	saved, _ := s.world.AppendBinary(to[:0])
	return saved
}

func (s *rigidSet) restore(saved []byte) {
	if len(saved) > 0 {
		_ = s.world.UnmarshalBinary(saved) // it is what save wrote, for the same bodies
	}
}
