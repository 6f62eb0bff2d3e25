package contact

import (
	"cmp"
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
)

// A group of leaves walks a tree together, and a chunk of groups is one thread's task.
const leavesPerGroup, leavesPerChunk = 8, 32

// chunk is some leaves, to be searched against all later ones.
type chunk struct {
	first, end int32

	found  []int32
	limits kernel.Screen
	// The pairs that volumes could not rule out, vertices on faces and then
	// edges on edges, with what the screen said of each.
	quads     [2][]kernel.Quad
	distances [2][]float32

	near      []Pair  // may touch in the next step
	touching  []int32 // the vertices of pairs with no gap at all, and so no sides
	crossings []Crossing
	outcome   Outcome
}

// shortlist is the features of one leaf that are within reach of another.
type shortlist struct {
	vertices, edges, triangles []kernel.Candidate
	grown                      kernel.Sweep // the other's
	room                       [clusterVertices + clusterEdges + clusterSize]kernel.Candidate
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
	outcome := s.sweepPlanes()
	for i := range s.chunks {
		c := &s.chunks[i]
		c.near, c.touching, c.crossings, c.outcome = c.near[:0], c.touching[:0], c.crossings[:0], Outcome{}
		c.quads, c.distances = [2][]kernel.Quad{c.quads[0][:0], c.quads[1][:0]}, [2][]float32{c.distances[0][:0], c.distances[1][:0]}
	}
	if !s.activate() {
		return outcome
	}
	s.fit()
	if len(s.shortlists) < s.pool.Threads() {
		s.shortlists = make([][2]shortlist, s.pool.Threads())
	}
	s.pool.Run(len(s.chunks), s.searchJob)
	for i := range s.chunks {
		outcome.add(s.chunks[i].outcome)
	}
	return outcome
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

// near returns the distance within which a pair that does not move is near.
func (t terms) near() float64 {
	if t.core > 0 { // vertices have their own contacts with a round collider
		return t.core + nearFactor*rimShare*t.thickness
	}
	return nearFactor * t.thickness
}

func (s *Scene) searchChunk(task, worker int) {
	c := &s.chunks[task]
	own := s.leaves[c.first].surface
	for _, other := range s.surfaces {
		if other.first < own.first || !collide(own, other) {
			continue
		}
		t := termsOf(own, other)
		for group := range slices.Chunk(s.leaves[c.first:c.end], leavesPerGroup) {
			s.searchGroup(c, group, other, t, &s.shortlists[worker])
		}
		s.screen(c, t)
	}
	slices.SortFunc(c.near, func(a, b Pair) int { return cmp.Compare(a.Key, b.Key) })
}

func (s *Scene) searchGroup(c *chunk, group []leaf, other *Surface, t terms, lists *[2]shortlist) {
	var all kernel.Sweep
	for i := range group {
		all = kernel.Sweep{Start: all.Start.Union(group[i].Start), End: all.End.Union(group[i].End)}
	}
	furthest := s.grid.Reach(t.near() + mostAhead*t.spacing)
	all = all.Grow(furthest)
	c.found = other.overlapping(&all, group[0].number, c.found[:0])
	slices.Sort(c.found)
	for i := range group {
		a := &group[i]
		grown, neighbours := a.Grow(furthest), a.neighbours
		for _, j := range c.found {
			b := &s.leaves[j]
			if j < a.number || !grown.Meets(&b.Sweep) {
				continue
			}
			if other == a.surface && (s.flat[a.number] || s.flat[j]) {
				for len(neighbours) > 1 && other.firstLeaf+neighbours[0] < j {
					neighbours = neighbours[1:]
				}
				if other.firstLeaf+neighbours[0] == j {
					continue
				}
			}
			s.meet(c, a, b, t, lists)
		}
	}
}

// fill keeps the features of a leaf that are within reach of another, and reports whether there are any.
func (list *shortlist) fill(s *Scene, l, other *leaf, r kernel.Reach) bool {
	list.grown = other.Grow(r)
	room := list.room[:]
	take := func(features []kernel.Feature) (taken []kernel.Candidate) {
		count := s.kernels.Shortlist(room, features, &s.motion, &list.grown)
		taken, room = room[:count], room[count:]
		return taken
	}
	// A leaf's triangles hold all its other features.
	if list.triangles = take(l.triangles); len(list.triangles) == 0 && len(l.triangles) > 0 {
		return false
	}
	list.vertices, list.edges = take(l.vertices), take(l.edges)
	return true
}

// meet lists the pairs of two leaves' features that volumes cannot rule out.
func (s *Scene) meet(c *chunk, a, b *leaf, t terms, lists *[2]shortlist) {
	ahead := (kernel.Sliding + kernel.Closing) * a.motionAgainst(b)
	if most := mostAhead * t.spacing; ahead > most {
		ahead = most
	}
	r, ofA, ofB := s.grid.Reach(t.near()+ahead), &lists[0], &lists[1]
	if !ofA.fill(s, a, b, r) || !ofB.fill(s, b, a, r) {
		return
	}
	match := func(kind int, first, second []kernel.Candidate, key uint64) {
		if len(first) > 0 && len(second) > 0 {
			quads := slices.Grow(c.quads[kind], len(first)*len(second))
			c.quads[kind] = quads[:len(quads)+s.kernels.Match[kind](quads[len(quads):cap(quads)], first, second, r, key)]
		}
	}
	key := uint64(a.number)<<40 | uint64(b.number)<<16
	match(0, ofA.vertices, ofB.triangles, key)
	if a != b {
		match(0, ofB.vertices, ofA.triangles, key|1<<15)
		match(1, ofA.edges, ofB.edges, key)
	}
	for i := 0; a == b && i < len(ofA.edges); i++ {
		match(1, ofA.edges[i:i+1], ofB.edges[i+1:], key)
	}
	if s.Tangled && t.core == 0 && (s.Unsure || a.nearTangle) {
		if c.crossings = s.pierce(a.surface, ofA, ofB, c.crossings); a != b {
			c.crossings = s.pierce(b.surface, ofB, ofA, c.crossings)
		}
	}
}

// screen measures the pairs that have been listed since it last did, and examines those that are flagged.
func (s *Scene) screen(c *chunk, t terms) {
	const lanes = 8
	c.limits = kernel.Screen{
		// The screen works in float32, so it asks for a little more.
		Floor: float32(t.core*(1+1e-5) + 1.1*skinShare*t.thickness), Near: float32(t.near()), MostAhead: float32(mostAhead * t.spacing),
	}
	for kind := range c.quads {
		first, end := len(c.distances[kind]), len(c.quads[kind])
		padded := end + (lanes-(end-first)%lanes)%lanes
		quads, distances := slices.Grow(c.quads[kind], lanes), slices.Grow(c.distances[kind], padded-first)
		clear(quads[end:padded])
		s.kernels.Screen[kind](distances[first:padded], quads[first:padded], &s.motion, &c.limits)
		c.quads[kind], c.distances[kind] = quads, distances[:end]
		for i := first; i < end; i++ {
			if c.distances[kind][i] == kernel.Flagged {
				s.examine(c, pairOf(&quads[i], kind), t)
			}
		}
	}
}

func pairOf(q *kernel.Quad, kind int) Pair {
	return Pair{Key: q.Key, V: [4]int32{vertexAt(q.Slot[0]), vertexAt(q.Slot[1]), vertexAt(q.Slot[2]), vertexAt(q.Slot[3])}, Split: int32(kind + 1)}
}
