package collide

import (
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
)

// chunk is some leaves, to be searched against all later ones.
type chunk struct {
	first, end int32

	pairLists

	near      []kernel.Quad // may touch in the next step
	touching  []int32       // the vertices of pairs with no gap at all, and so no sides
	crossings []Crossing
	outcome   Outcome
	done      bool
}

// pairLists are the pairs that volumes could not rule out: vertices on faces, and edges on edges.
type pairLists struct {
	quads      [2][]kernel.Quad
	clearances [2][]float32 // what the filter said of each
	runs       []run
}

func (l *pairLists) clear() {
	l.quads[0], l.quads[1], l.runs = l.quads[0][:0], l.quads[1][:0], l.runs[:0]
	l.clearances[0], l.clearances[1] = l.clearances[0][:0], l.clearances[1][:0]
}

func (l *pairLists) ends() [2]int32 { return [2]int32{int32(len(l.quads[0])), int32(len(l.quads[1]))} }

// run is the pairs in the lists that come from two leaves.
type run struct {
	a, b       int32
	first, end [2]int32
	cutoff     float32 // m that the leaves' other pairs keep apart, if it is a Verlet list; else 0
}

// Outcome sums up a sweep.
type Outcome struct {
	Collisions int
	// Depth is how far the worst collision goes, and Slide how far the fastest
	// close pair moves, both as parts of an edge.
	Depth, Slide float64
}

func (o *Outcome) add(other Outcome) {
	*o = Outcome{o.Collisions + other.Collisions, max(o.Depth, other.Depth), max(o.Slide, other.Slide)}
}

// Sweep examines the motion from Start to End.
func (s *Scene) Sweep() Outcome {
	for i := range s.chunks {
		s.chunks[i].reset()
	}
	if !s.searches() {
		return s.sweepPlanes()
	}
	s.activate()
	s.fit(false)
	return s.search()
}

func (c *chunk) reset() {
	c.near, c.touching, c.crossings, c.outcome, c.done = c.near[:0], c.touching[:0], c.crossings[:0], Outcome{}, false
}

// search does the chunks that are not done.
func (s *Scene) search() Outcome {
	for len(s.workspaces) < s.pool.Threads() {
		s.workspaces = append(s.workspaces, new(workspace))
	}
	s.pool.Run(len(s.chunks), s.searchJob)
	matchCapacities(s.workspaces)
	outcome := s.sweepPlanes()
	for i := range s.chunks {
		outcome.add(s.chunks[i].outcome)
	}
	return outcome
}

func (s *Scene) searchChunk(task, worker int) {
	c := &s.chunks[task]
	if c.done {
		return
	}
	own, w := s.leaves[c.first].surface, s.workspaces[worker]
	w.takeVerletLists(c)
	c.clear()
	c.done = true
	for _, other := range s.surfaces {
		if other.first < own.first || !s.collide(own, other) {
			continue
		}
		t := termsOf(own, other)
		for first := c.first; first < c.end; first += leavesPerGroup {
			s.searchGroup(c, first, other, &t, w)
		}
		s.filter(c, t, w)
	}
}

// findLeaves lists, in order, those of a surface that a group is within some steps of, from the group's first up.
func (s *Scene) findLeaves(first int32, other *Surface, steps kernel.Steps, w *workspace) []int32 {
	own := s.leaves[first].surface
	w.grown = own.groups[(first-own.firstLeaf)/leavesPerGroup].Grow(steps)
	w.groups, w.found = other.overlapping(&w.grown, first, w.groups[:0]), w.found[:0]
	slices.Sort(w.groups)
	for _, group := range w.groups {
		for j, end := group, other.groupEnd(group); j < end; j++ {
			w.found = append(w.found, j)
		}
	}
	w.met = slices.Grow(w.met[:0], len(w.found))[:len(w.found)]
	return w.found[:s.kernels.Meeting(w.found, w.found, s.bounds, &w.grown)]
}

func (s *Scene) searchGroup(c *chunk, first int32, other *Surface, t *terms, w *workspace) {
	own, usual := s.leaves[first].surface, t.reach()
	furthest := s.grid.Steps(usual.furthest())
	found := s.findLeaves(first, other, furthest, w)
	for i, end := first, own.groupEnd(first); i < end && len(found) > 0; i++ {
		a := &s.leaves[i]
		w.grown = s.bounds[i].Grow(furthest)
		met := w.met[:s.kernels.Meeting(w.met, found, s.bounds, &w.grown)]
		if own == other {
			met = s.withoutFlat(a, met)
		}
		for _, j := range met {
			b, r := &s.leaves[j], usual
			if narrower(a, b, r.thickness) {
				r = t.between(a, b).reach()
			}
			s.midPhase(c, a, b, r, w)
			if s.Tangled && t.core == 0 && (s.Unsure || a.nearTangle) {
				s.findCrossings(c, a, b, w)
			}
		}
		if found[0] == i {
			found = found[1:]
		}
	}
}

// withoutFlat takes from a list of leaves the neighbours of one that cannot touch it, since the cloth there is flat.
func (s *Scene) withoutFlat(a *leaf, leaves []int32) []int32 {
	neighbours, first, kept := a.neighbours(), a.surface.firstLeaf, leaves[:0]
	for _, j := range leaves {
		for len(neighbours) > 1 && first+neighbours[0] < j {
			neighbours = neighbours[1:]
		}
		if first+neighbours[0] != j || !s.flat[a.number] && !s.flat[j] {
			kept = append(kept, j)
		}
	}
	return kept
}
