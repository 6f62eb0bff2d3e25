package island

import "fmt"

// warning is a way in which accuracy was given up, to bound the cost of a frame.
type warning uint8

const (
	softened warning = iota
	strained
	thinned
	outrun
	carried
	crossed
)

var warningTexts = [...]string{
	softened: "its elements are too small for its stiffness, so it is softer than the tolerance allows; use a coarser mesh or quality exact",
	strained: "it is strained past the tolerance by more than its loads explain, so it is left softer than asked; use quality exact",
	thinned:  "it is thicker than its edges are long, so it keeps only an edge's length from itself",
	outrun:   "a collider strikes it too fast to be followed, and so carries it as a whole or, if it is pinned, passes through; use quality exact",
	crossed:  "it has nowhere to go, so contact gives way and it crosses a collider until it can be worked free",
	carried:  "its pins jump, so it was moved with them as a whole",
}

// warnings are those that a body has earned. Each is told once.
type warnings struct{ raised, told [len(warningTexts)]bool }

func (w *warnings) raise(kind warning) { w.raised[kind] = true }

func (w *warnings) tell(name string, frame int, list []string) []string {
	for kind, text := range warningTexts {
		if w.raised[kind] && !w.told[kind] {
			list, w.told[kind] = append(list, fmt.Sprintf("body %q, frame %d: %s", name, frame, text)), true
		}
	}
	return list
}
