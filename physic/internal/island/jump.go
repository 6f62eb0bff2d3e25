package island

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
)

// carryJumps moves the bodies whose pins jump, as a character's do when it is put somewhere
// else. They go as a whole, and their islands' scripts skip to the end of the frame.
func (w *World) carryJumps(frame motion.Interval) {
	for _, m := range w.members {
		jump, jumps := m.Pins.Jump(&m.Body.Body, frame)
		if !jumps {
			continue
		}
		m.uncarried, m.Disturbed, m.skips = m.Body.Body, true, m.Jumps < longestJump || jump.Turns || jump.Velocity.Len() > soundSpeed
		if m.skips {
			m.Carry(jump.By, vec.V{})
		} else { // it is no jump after all, but speed
			m.Carry(motion.Pose{Rotation: vec.Diagonal(1)}, jump.Gain)
		}
		m.warnings.raise(carried)
	}
}

func (m *member) endJump() {
	m.Jumps++
	if m.uncarried.State == nil {
		m.Jumps = 0
	}
	m.uncarried, m.skips = constraint.Body{}, false
}

func (m *member) undoJump() {
	if m.uncarried.State != nil {
		m.Body.Body, m.Stale = m.uncarried, true
	}
	m.uncarried, m.skips = constraint.Body{}, false
}

// skipScripts returns the part of a frame that the island's scripts play, spread over all of it.
// That is less than the whole if pins jump, or if a collider strikes too fast to be followed.
func (is *island) skipScripts(frame motion.Interval) motion.Interval {
	played := 1.0
	if slices.ContainsFunc(is.members, func(m *member) bool { return m.skips }) {
		played = 0
	} else if !is.settings.Exact {
		played = is.carryStruck(frame)
	}
	if played < 1 {
		frame.From, is.placed = frame.Slice(1-played, 1).From, false
		is.rigids.Skip(frame.From)
	}
	return frame
}

// carryStruck moves loose bodies along with a collider that strikes them too fast, so that
// it meets them at followedSpeed. It returns the part of its way that is left to play.
func (is *island) carryStruck(frame motion.Interval) (played float64) {
	var striker collider
	var way vec.V
	own := is.members[0].speeds().Center().Scale(frame.Length)
	for _, c := range is.colliders {
		move := c.MeanVelocity(frame).Scale(frame.Length)
		if !c.Free() && min(move.Len(), move.Sub(own).Len()) > max(constraint.JumpSpeed*frame.Length, way.Len()) {
			striker, way = c, move
		}
	}
	if striker.Rigid == nil || !is.struckBy(striker, frame, 1) {
		return 1
	}
	played = followedSpeed * frame.Length / way.Len()
	free, struck := 0.0, 1.0
	for next := played; struck-free > played; next = (free + struck) / 2 {
		if is.struckBy(striker, frame, next) {
			struck = next
		} else {
			free = next
		}
	}
	// What outruns sound was put there. It takes what it wears, and nothing on the way.
	passes := free > 0 && way.Len() > soundSpeed*frame.Length
	for _, m := range is.members {
		m.warnings.raise(outrun)
		for i, x := 0, m.X(); i < len(x) && !passes && !m.Pinned(); i++ {
			x[i] = x[i].V().Plus(max(0, 1-played-free), way).Pack()
		}
	}
	return played
}

// struckBy reports whether a collider would hit the bodies, as they are, in a part of a frame.
func (is *island) struckBy(c collider, frame motion.Interval, part float64) bool {
	if !is.placed {
		is.teleport(frame.From.Part)
	}
	scene, at := is.contact, frame.Slice(0, part).To
	copy(scene.End, scene.Start)
	c.surface.Still = false
	c.place(is, scene.End, c.Scripted(at), at.Part)
	return scene.Sweep().Collisions > 0
}
