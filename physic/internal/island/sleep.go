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
	if is.dormant() {
		return !is.placed && !is.disturbed() && !slices.ContainsFunc(is.members, func(m *member) bool { return m.Pins.Move(frame) })
	}
	return is.Quiet >= sleepSeconds && !is.disturbed() && !is.driven(frame)
}

// Asleep reports whether a body that physics moves is at rest or dormant, with all that it may touch.
func (w *World) Asleep(edits *body.Edits) bool {
	is := w.known[edits].island
	return is != nil && (is.dormant() || is.Quiet >= sleepSeconds && !is.disturbed() && !is.isStale())
}

func (is *island) disturbed() bool {
	return slices.ContainsFunc(is.nodes, func(n *node) bool { return n.edits.Disturbed || n.edits.Wakeful && n.moves() })
}

// settle counts the seconds of rest, and stops the island when it falls asleep. It goes by how far
// vertices stray over that time, since contact may make a few of them shiver for ever.
func (is *island) settle(seconds float64, driven bool) {
	for i := 0; i < len(is.members) && !driven && !is.rigids.AnyFree; i++ {
		is.members[i].DampBounce(seconds, is.members[i].softening.Kept)
	}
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
