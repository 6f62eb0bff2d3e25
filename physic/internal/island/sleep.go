package island

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// driven reports whether anything from outside works on the island in a frame.
func (is *island) driven(frame motion.Interval) bool {
	blown := len(is.members) > 0 && is.settings.Air.Density > 0 && is.settings.Air.Wind != vec.V{}
	return blown || is.rigids.Driven() || slices.ContainsFunc(is.members, func(m *member) bool { return m.Driven(frame) })
}

// sleepsThrough reports whether the island has been at rest for long enough, and nothing wakes it.
func (is *island) sleepsThrough(frame motion.Interval) bool {
	return is.Quiet >= sleepSeconds && !is.disturbed() && !is.driven(frame)
}

func (is *island) disturbed() bool {
	return slices.ContainsFunc(is.nodes, func(n *node) bool { return n.edits.Disturbed })
}

// settle counts the seconds of rest, and stops the island when it falls asleep.
func (is *island) settle(seconds float64, driven bool) {
	is.Quiet += seconds
	if driven || is.disturbed() || !is.slowerThan(restingFall*is.settings.Gravity.Len(), seconds) {
		is.Quiet = 0
	}
	if is.Quiet < sleepSeconds {
		return
	}
	clear(is.system.V)
	for _, r := range is.rigids.Bodies {
		r.Motion.Velocity, r.Motion.Spin = mgl64.Vec3{}, mgl64.Vec3{}
	}
}

// slowerThan goes by how far vertices have moved in a frame, since contact makes their velocities shiver.
func (is *island) slowerThan(speed, seconds float64) bool {
	for _, r := range is.rigids.Bodies {
		if r.Free() && r.Motion.Velocity.Len()+r.Motion.Spin.Len()*r.Size()/2 > speed {
			return false
		}
	}
	return is.atFrame.vertices.Near(&is.system.State, float32(speed*seconds))
}
