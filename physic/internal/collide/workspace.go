package collide

import "github.com/drape/drape/physic/internal/kernel"

// workspace is one worker's.
type workspace struct {
	groups, found, met []int32
	grown              kernel.Sweep
	matches            kernel.Matches
	limits             kernel.Filter
	spare              []kernel.Quad

	verlet pairLists // of the chunk in hand, from its last search
	unread []run     // of those
}

// matchCapacities gives each workspace the room that any has needed, and may empty it. Any worker may
// get the largest chunk next, and a warm step must not allocate.
func matchCapacities(all []*workspace) {
	for _, w := range all[1:] {
		all[0].reserve(w)
	}
	for _, w := range all[1:] {
		w.reserve(all[0])
	}
}

func (w *workspace) reserve(like *workspace) {
	reserve(&w.groups, like.groups)
	reserve(&w.found, like.found)
	reserve(&w.met, like.met)
	reserve(&w.spare, like.spare)
	reserve(&w.verlet.runs, like.verlet.runs)
	for kind := range w.verlet.quads {
		reserve(&w.verlet.quads[kind], like.verlet.quads[kind])
		reserve(&w.verlet.clearances[kind], like.verlet.clearances[kind])
	}
}

func reserve[T any](buffer *[]T, like []T) {
	if cap(*buffer) < cap(like) {
		*buffer = make([]T, 0, cap(like))
	}
}
