package contact

import "slices"

const leavesPerChunk = 32

// chunk is one thread's task in a sweep: some leaves, against all later ones.
type chunk struct {
	first, end int32

	// What the last sweep learned, and the one before, whose memory this one reuses.
	links, oldLinks       []link
	features, oldFeatures []feature

	found     []int32
	near      []Pair // may touch in the next step
	watched   []Pair // could collide if the end were changed a little
	crossings []Crossing
	outcome   Outcome
}

// link is two leaves that are close.
type link struct {
	leaves   uint64  // the two numbers, as the top of a Pair's key
	clear    float32 // m; pairs of their features that are not listed are at least this far apart
	features int32   // how many are listed
}

// Outcome sums up a sweep.
type Outcome struct {
	Collisions int
	// Depth is how far the worst collision goes, and Slide how far the fastest
	// close pair moves, both as parts of an edge.
	Depth, Slide float64

	touching bool // some pair has no gap at all, and so no sides
}

func (o *Outcome) add(other Outcome) {
	*o = Outcome{o.Collisions + other.Collisions, max(o.Depth, other.Depth), max(o.Slide, other.Slide), o.touching || other.touching}
}

// Sweep examines the motion from Start to End.
func (s *Scene) Sweep() Outcome {
	outcome := s.sweepPlanes()
	if !s.activate() {
		for i := range s.chunks {
			c := &s.chunks[i]
			*c = chunk{first: c.first, end: c.end}
		}
		s.grid = grid{}
		return outcome
	}
	s.fit()
	s.pool.Run(len(s.chunks), s.searchJob)
	for i := range s.chunks {
		outcome.add(s.chunks[i].outcome)
	}
	s.touching = outcome.touching
	return outcome
}

// encounter is two leaves in a sweep.
type encounter struct {
	a, b *leaf
	key  uint64
	terms
	motion float64 // m, the most that one moves as seen from the other
	needed float64 // m; features further apart at the end neither collided nor will touch
}

// terms are the distances at which two surfaces meet, in metres.
type terms struct {
	core      float64 // how far their features are within them
	thickness float64 // the gap that they keep
	spacing   float64 // the shorter of their edges
}

// A pair becomes a constraint within nearFactor of its thickness, plus what it
// may move in the next step, up to mostAhead of an edge.
const nearFactor, mostAhead = 1.2, 0.3

func termsOf(a, b *Surface) terms {
	t := terms{core: a.Core + b.Core, thickness: a.Radius + b.Radius, spacing: a.Spacing}
	if a.Kind != Deformable || b.Kind == Deformable && b.Spacing < a.Spacing {
		t.spacing = b.Spacing
	}
	return t
}

func (s *Scene) searchChunk(task, _ int) {
	c := &s.chunks[task]
	c.links, c.oldLinks, c.features, c.oldFeatures = c.oldLinks[:0], c.links, c.oldFeatures[:0], c.features
	c.near, c.watched, c.crossings, c.outcome = c.near[:0], c.watched[:0], c.crossings[:0], Outcome{}
	old := history{c.oldLinks, c.oldFeatures}
	for i := c.first; i < c.end; i++ {
		a := &s.leaves[i]
		for _, other := range s.surfaces {
			if other.first < a.surface.first || !collide(a.surface, other) {
				continue
			}
			e := encounter{a: a, terms: termsOf(a.surface, other)}
			pad := s.grid.reach(e.core + nearFactor*e.thickness + mostAhead*e.spacing)
			c.found = other.overlapping(&sweep{a.start.grow(pad), a.end.grow(pad)}, i, c.found[:0])
			if other == a.surface {
				c.found = s.dropFlat(a, c.found)
			}
			slices.Sort(c.found)
			for _, j := range c.found {
				e.b, e.key = &s.leaves[j], uint64(i)<<38|uint64(j)<<12
				s.meet(c, &e, &old)
			}
		}
	}
}

// dropFlat removes the neighbours that a leaf cannot touch because the cloth there is flat.
func (s *Scene) dropFlat(a *leaf, found []int32) []int32 {
	flat, kept := s.flat(a), found[:0]
	for _, j := range found {
		if !slices.Contains(a.neighbours, j-a.surface.firstLeaf) || !flat && !s.flat(&s.leaves[j]) {
			kept = append(kept, j)
		}
	}
	return kept
}

// history is what is left to read of a chunk's last sweep.
type history struct {
	links    []link
	features []feature
}

// find skips to a link. If there is none, it returns one that promises nothing.
func (h *history) find(leaves uint64) (link, []feature) {
	for len(h.links) > 0 && h.links[0].leaves <= leaves {
		l, features := h.links[0], h.features[:h.links[0].features]
		h.links, h.features = h.links[1:], h.features[l.features:]
		if l.leaves == leaves {
			return l, features
		}
	}
	return link{leaves: leaves}, nil
}

func (s *Scene) meet(c *chunk, e *encounter, old *history) {
	e.motion = e.a.motion.against(e.b.motion)
	e.needed = max(nearFactor*e.thickness+min(mostAhead*e.spacing, 2*e.motion), e.motion+skinShare*e.thickness)
	unseen := float32(e.a.unseen.against(e.b.unseen))
	l, known := old.find(e.key)
	first := len(c.features)
	if l.clear -= unseen; float64(l.clear) > e.needed {
		c.features = append(c.features, known...)
	} else {
		// Looking further lets the list last, unless they move too fast for any list to.
		spare := 0.02 * e.spacing
		if e.motion < 0.1*e.spacing {
			spare += min(8*e.motion, 0.15*e.spacing)
		}
		l.clear = float32(e.needed + spare)
		c.features = e.listFeatures(s.grid.reach(e.core+e.needed+spare), c.features)
	}
	l.features = int32(len(c.features) - first)
	c.links = append(c.links, l)
	for i := first; i < len(c.features); i++ {
		f := &c.features[i]
		if f.apart -= unseen; float64(f.apart) <= e.needed*1.001 {
			s.examine(c, e, f)
		}
	}
	if s.Tangled && e.core == 0 && (s.Unsure || e.a.nearTangle) {
		c.crossings = s.findCrossings(e.a, e.b, c.crossings)
	}
}
