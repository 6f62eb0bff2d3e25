package island

import (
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
