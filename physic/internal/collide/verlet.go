package collide

import "slices"

// Two leaves that barely move against each other get a Verlet list: their pairs within a cutoff that is
// further than needed. It serves later sweeps until their motion has used the difference up. The filter
// flags the same pairs in it as in a fresh list, so results do not depend on its age.

// cutoff returns that of a new list for leaves that move by some metres in a step, or 0 if it would not last.
func (r reach) cutoff(motion float32) float32 {
	if !(leastListSteps*motion < r.mostAhead) {
		return 0
	}
	return r.near + min(r.mostAhead, listSteps*motion+leastListSkin*r.spacing)
}

// takeVerletLists copies a chunk's.
func (w *workspace) takeVerletLists(c *chunk) {
	w.verlet.clear()
	for i := range c.runs {
		if c.runs[i].cutoff > 0 {
			w.verlet.runs = append(w.verlet.runs, c.runs[i])
		}
	}
	w.unread = w.verlet.runs
	for kind := 0; kind < len(c.quads) && len(w.unread) > 0; kind++ {
		w.verlet.quads[kind], w.verlet.clearances[kind] = append(w.verlet.quads[kind], c.quads[kind]...), append(w.verlet.clearances[kind], c.clearances[kind]...)
	}
}

// reuse appends two leaves' pairs from the last search, if after some more motion they still have all within a distance. It
// leaves out those that the filter found to be past the cutoff, and returns what is left of that, or 0.
func (w *workspace) reuse(to *pairLists, a, b int32, leaves []leaf, motion, needed float32) (cutoff float32) {
	for len(w.unread) > 0 && w.unread[0].precedes(a, b, leaves) {
		w.unread = w.unread[1:]
	}
	if len(w.unread) == 0 {
		return 0
	}
	old := &w.unread[0]
	if old.a != a || old.b != b || !(old.cutoff-motion > needed) {
		return 0
	}
	for kind := range to.quads {
		first, end, count := old.first[kind], old.end[kind], len(to.quads[kind])
		if first == end {
			continue
		}
		quads, room := w.verlet.quads[kind][first:end], slices.Grow(to.quads[kind], int(end-first))
		room = room[:cap(room)]
		for i, clearance := range w.verlet.clearances[kind][first:end] {
			room[count] = quads[i]
			if clearance < old.cutoff {
				count++
			}
		}
		to.quads[kind] = room[:count]
	}
	w.unread = w.unread[1:]
	return old.cutoff - motion
}

// precedes reports whether a search comes to a run before that of two leaves.
func (r *run) precedes(a, b int32, leaves []leaf) bool {
	if r.a == a || leaves[r.b].surface != leaves[b].surface {
		return r.b < b
	}
	return r.a < a
}

// relist replaces a Verlet list by a fresh one, for [Scene.Resolve], whose rounds also look at pairs that were not flagged.
func (s *Scene) relist(c *chunk, r *run) {
	a, b := &s.leaves[r.a], &s.leaves[r.b]
	r.first, r.cutoff = c.ends(), 0
	s.listPairs(c, a, b, termsOf(a.surface, b.surface).between(a, b).reach().needed(a.motionAgainst(b)), s.workspaces[0])
	r.end = c.ends()
}
