package island

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/integrate"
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

// settle counts the seconds of rest, and stops the island when it falls asleep. It goes by how far
// vertices stray over that time, since contact may make a few of them shiver for ever.
func (is *island) settle(seconds float64, driven bool) {
	// Without weight, the slowest drift is motion all the same.
	near := restingShare * is.settings.Tolerance * min(1, is.settings.Gravity.Len()/integrate.EarthGravity)
	from := is.resting
	if is.Quiet == 0 {
		from = is.atFrame.vertices.Positions()
	}
	if driven || is.disturbed() || !is.rigidsRest(near) || !is.membersRest(from, near) {
		is.Quiet = 0
		return
	}
	is.resting, is.Quiet = append(is.resting[:0], from...), is.Quiet+seconds
	if is.Quiet < sleepSeconds {
		return
	}
	clear(is.system.V)
	for _, r := range is.rigids.Bodies {
		r.Motion.Velocity, r.Motion.Spin = mgl64.Vec3{}, mgl64.Vec3{}
	}
}

// rigidsRest reports whether each free body is too slow to move by a part of its size before it sleeps.
func (is *island) rigidsRest(part float64) bool {
	return !slices.ContainsFunc(is.rigids.Bodies, func(r *body.Rigid) bool {
		return r.Free() && (r.Motion.Velocity.Len()/r.Size()+r.Motion.Spin.Len()/2)*sleepSeconds > part
	})
}

// membersRest reports whether each body's RMS distance from some positions is within a part of its size.
func (is *island) membersRest(from []vec.Packed, part float64) bool {
	for _, m := range is.members {
		x, was := m.X(), m.Of(from)
		left := float32(part * part * m.Model.Extent * m.Model.Extent * float64(len(x)))
		for i := 0; i < len(x) && left >= 0; i++ {
			d := x[i].Sub(was[i])
			left -= d.Dot(d)
		}
		if left < 0 {
			return false
		}
	}
	return true
}
