package geo

import "slices"

// Change is a set of things that changed in a mesh.
type Change uint8

// The kinds of change.
const (
	PositionsChanged Change = 1 << iota
	TopologyChanged
	TransformChanged
)

// Event tells an observer what changed.
type Event struct {
	Mesh   *Mesh
	Change Change
}

type observer struct {
	call      func(Event)
	cancelled bool
}

// observers is replaced and never edited in place, so that a callback may
// subscribe or cancel while a notification walks the old list.
type observers []*observer

// Subscribe calls f after each change until cancel is called. Both Subscribe
// and cancel may be called from inside a callback.
func (m *Mesh) Subscribe(f func(Event)) (cancel func()) {
	added := &observer{call: f}
	m.observers = append(slices.Clip(m.observers), added)
	return func() {
		added.cancelled = true
		m.observers = slices.DeleteFunc(slices.Clone(m.observers), func(o *observer) bool { return o == added })
	}
}

// Notify tells the observers of a change, in the order they subscribed.
func (m *Mesh) Notify(change Change) {
	for _, o := range m.observers {
		if !o.cancelled {
			o.call(Event{Mesh: m, Change: change})
		}
	}
}
