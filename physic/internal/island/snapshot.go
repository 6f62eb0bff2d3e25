package island

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/rigid"
	"github.com/drape/drape/physic/internal/state"
)

// snapshot is an island's motion, to go back to.
type snapshot struct {
	vertices state.Snapshot
	rigids   rigid.Snapshot
}

func (s *snapshot) take(is *island) {
	if len(is.members) > 0 {
		s.vertices.Take(&is.system.State, is.system.Pool, is.implicit())
	}
	s.rigids.Take(&is.rigids.World)
}

func (s *snapshot) restore(is *island) {
	s.vertices.Restore(&is.system.State)
	s.rigids.Restore(&is.rigids.World)
}

// frameSnapshot is all that a frame changes in an island.
type frameSnapshot struct {
	snapshot
	progress
	origin  vec.V
	members []memberState
	contact savedContact
}

// memberState is what a member's frames change, besides its vertices.
type memberState struct {
	Control  control
	Reached  element.Material
	Supplied float64
	Unfelt   air.Draught
}

func (m *member) state() memberState { return memberState{m.control, m.Reached, m.Supplied, m.Unfelt} }

func (m *member) setState(s memberState) {
	m.control, m.Reached, m.Supplied, m.Unfelt = s.Control, s.Reached, s.Supplied, s.Unfelt
	m.Stiffen(0)
	m.Soften(m.Longest)
}

// savedContact is an island's contact scene between frames.
type savedContact struct {
	placed    bool
	colliders []vec.Packed
	memory    collide.Memory
}

func (is *island) saveContact(to *savedContact) {
	to.placed = is.placed
	if is.placed {
		to.colliders = append(to.colliders[:0], is.contact.Start[len(is.system.X):]...)
		to.memory.CopyFrom(&is.contact.Memory)
	}
}

// restoreContact leaves contact to start afresh if what was saved does not fit.
func (is *island) restoreContact(from *savedContact) {
	is.placed = from.placed && len(is.members) > 0 && len(is.system.X)+len(from.colliders) == len(is.contact.Start)
	if is.placed {
		copy(is.contact.Start[copy(is.contact.Start, is.system.X):], from.colliders)
		is.placed = is.contact.Restore(from.memory) == nil
	}
}

// begin notes the state that a frame starts from.
func (is *island) begin() {
	s := &is.atFrame
	s.take(is)
	s.progress, s.origin, s.members, is.advanced = is.progress, is.system.Origin, s.members[:0], true
	for _, m := range is.members {
		s.members = append(s.members, m.state())
	}
	if len(is.inherited) > 0 && len(is.members) > 0 {
		is.teleport(0)
	}
	is.saveContact(&s.contact)
}

// rewind takes the island back to the start of this frame.
func (is *island) rewind() {
	if !is.advanced {
		return
	}
	s := &is.atFrame
	s.restore(is)
	is.progress, is.system.Origin, is.advanced = s.progress, s.origin, false
	for i, m := range is.members {
		m.setState(s.members[i])
	}
	is.restoreContact(&s.contact)
	is.measure()
	for _, r := range is.rigids.Bodies {
		r.Step[0], r.Step[1] = r.Pose(), r.Pose()
	}
}
