package collide

// Two leaves that barely move against each other get a Verlet list: their pairs within a cutoff that is
// further than needed. It serves later sweeps until their motion has used the difference up. The filter
// flags the same pairs in it as in a fresh list, so results do not depend on its age.

// cutoff returns that of a new list for leaves that move by some metres in a step, or 0 if it would not last.
func (t terms) cutoff(motion float64) float32 {
	most := mostAhead * t.spacing
	if !(leastListSteps*motion < most) {
		return 0
	}
	if skin := listSteps*motion + leastListSkin*t.spacing; skin < most {
		most = skin
	}
	return float32(t.near() + most)
}

// takeVerletLists copies a chunk's, without the pairs that the filter found to be past their cutoffs.
func (w *workspace) takeVerletLists(c *chunk) {
	w.verlet.clear()
	for _, r := range c.runs {
		if r.cutoff == 0 {
			continue
		}
		for kind, kept := range &w.verlet.quads {
			first := int32(len(kept))
			for i := r.first[kind]; i < r.end[kind]; i++ {
				if c.clearances[kind][i] < r.cutoff {
					kept = append(kept, c.quads[kind][i])
				}
			}
			w.verlet.quads[kind], r.first[kind], r.end[kind] = kept, first, int32(len(kept))
		}
		w.verlet.runs = append(w.verlet.runs, r)
	}
	w.unread = w.verlet.runs
}

// reuse appends a run's pairs from the last search, if after some more motion they still have all within a distance.
func (w *workspace) reuse(to *pairLists, r *run, leaves []leaf, motion, needed float64) bool {
	for len(w.unread) > 0 && w.unread[0].precedes(r, leaves) {
		w.unread = w.unread[1:]
	}
	if len(w.unread) == 0 {
		return false
	}
	old := &w.unread[0]
	if old.a != r.a || old.b != r.b || !(float64(old.cutoff)-motion > needed) {
		return false
	}
	for kind, quads := range &w.verlet.quads {
		if old.first[kind] < old.end[kind] {
			to.quads[kind] = append(to.quads[kind], quads[old.first[kind]:old.end[kind]]...)
		}
	}
	r.cutoff, w.unread = old.cutoff-float32(motion), w.unread[1:]
	return true
}

// precedes reports whether a search comes to one run before another.
func (r *run) precedes(o *run, leaves []leaf) bool {
	if r.a == o.a || leaves[r.b].surface != leaves[o.b].surface {
		return r.b < o.b
	}
	return r.a < o.a
}

// relist replaces a Verlet list by a fresh one, for [Scene.Resolve], whose rounds also look at pairs that were not flagged.
func (s *Scene) relist(c *chunk, r *run) {
	a, b := &s.leaves[r.a], &s.leaves[r.b]
	r.first, r.cutoff = c.ends(), 0
	s.listPairs(c, a, b, termsOf(a.surface, b.surface).between(a, b).reach(a.motionAgainst(b)), s.workspaces[0])
	r.end = c.ends()
}
