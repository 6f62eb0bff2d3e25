package collide

import (
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
)

// chunk is some leaves, to be searched against all later ones.
type chunk struct {
	first, end int32

	found, met []int32
	spare      []Pair
	limits     kernel.Filter
	pairLists
	clearances [2][]float32 // what the filter said of each pair

	near      []Pair  // may touch in the next step
	touching  []int32 // the vertices of pairs with no gap at all, and so no sides
	crossings []Crossing
	outcome   Outcome
	done      bool
}

// pairLists are the pairs that volumes could not rule out: vertices on faces, and edges on edges.
type pairLists struct {
	quads [2][]kernel.Quad
	runs  []run
}

func (l *pairLists) clear() {
	l.quads[0], l.quads[1], l.runs = l.quads[0][:0], l.quads[1][:0], l.runs[:0]
}

func (l *pairLists) ends() [2]int32 { return [2]int32{int32(len(l.quads[0])), int32(len(l.quads[1]))} }

// run is the pairs in the lists that come from two leaves.
type run struct {
	a, b       int32
	first, end [2]int32
	floor      float32 // see [kernel.Filter]
	cutoff     float32 // m that the leaves' other pairs keep apart, if it is a Verlet list; else 0
}

// workspace is one worker's.
type workspace struct {
	shortlists [2]shortlist
	verlet     pairLists // of the chunk in hand, from its last search
	unread     []run     // of those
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
		s.workspaces = append(s.workspaces, &workspace{shortlists: [2]shortlist{{volumes: new(volumes)}, {volumes: new(volumes)}}})
	}
	s.pool.Run(len(s.chunks), s.searchJob)
	outcome := s.sweepPlanes()
	for i := range s.chunks {
		outcome.add(s.chunks[i].outcome)
	}
	return outcome
}

// terms are the distances at which two surfaces meet, in metres.
type terms struct {
	core      float64 // how far their features are within them
	thickness float64 // the gap that they keep
	margin    float64 // the part of that which is a collider's
	spacing   float64 // the shorter of their edges
	fall      float64 // how much nearer they may come in a step, from rest
}

func termsOf(a, b *Surface) terms {
	t := terms{core: a.Core + b.Core, thickness: a.Radius + b.Radius, spacing: a.Spacing}
	if a.Kind != Deformable || b.Kind == Deformable && b.Spacing < a.Spacing {
		t.spacing = b.Spacing
	}
	for _, f := range [2]*Surface{a, b} {
		if f.Kind != Deformable {
			t.margin = f.Radius
		}
	}
	t.fall = min(a.Ahead+b.Ahead, mostAhead*t.spacing)
	return t
}

// between returns the terms of two leaves. Cloth keeps no more from itself than its triangles
// are wide, since every triangle would otherwise be in contact with many around it.
func (t terms) between(a, b *leaf) terms {
	if thickness := float32(t.thickness); a.width < thickness && b.width < thickness && a.surface == b.surface {
		t.thickness = float64(max(a.width, b.width))
	}
	return t
}

func (s *Scene) termsOfPair(p *Pair) terms {
	a, b := p.leaves()
	return termsOf(s.owner[p.V[0]], s.owner[p.V[3]]).between(&s.leaves[a], &s.leaves[b])
}

// rim returns the gap that edges keep, and vertices beside a face.
func (t terms) rim() float64 { return rimShare*t.thickness + (1-rimShare)*t.margin }

// floor returns that of the filter, which works in float32 and so asks for a little more.
func (t terms) floor() float32 { return float32(t.core*(1+1e-5) + 1.1*skinShare*t.thickness) }

// near returns the distance within which a pair that does not move is near.
func (t terms) near() float64 {
	if t.core > 0 { // vertices have their own contacts with a round collider
		return t.core + nearFactor*t.rim() + t.fall
	}
	return nearFactor*t.thickness + t.fall
}

func (t terms) furthest() float64 { return t.near() + mostAhead*t.spacing }

// around returns the grown sweep of some leaves.
func around(leaves []leaf, r kernel.Reach) (all kernel.Sweep) {
	for i := range leaves {
		all = kernel.Sweep{Start: all.Start.Union(leaves[i].Start), End: all.End.Union(leaves[i].End)}
	}
	return all.Grow(r)
}

func (s *Scene) searchChunk(task, worker int) {
	c := &s.chunks[task]
	if c.done {
		return
	}
	own, w := s.leaves[c.first].surface, s.workspaces[worker]
	w.takeVerletLists(c)
	c.clear()
	c.clearances, c.done = [2][]float32{c.clearances[0][:0], c.clearances[1][:0]}, true
	for _, other := range s.surfaces {
		if other.first < own.first || !s.collide(own, other) {
			continue
		}
		t := termsOf(own, other)
		for group := range slices.Chunk(s.leaves[c.first:c.end], leavesPerGroup) {
			s.searchGroup(c, group, other, t, w)
		}
		s.filter(c, t)
	}
}

func (s *Scene) searchGroup(c *chunk, group []leaf, other *Surface, t terms, w *workspace) {
	furthest := s.grid.Reach(t.furthest())
	all := around(group, furthest)
	c.found = other.overlapping(&all, group[0].number, c.found[:0])
	for i := range group {
		a := &group[i]
		grown, neighbours := a.Grow(furthest), a.neighbours
		c.met = c.met[:0]
		for _, j := range c.found {
			if j >= a.number && grown.Meets(&s.leaves[j].Sweep) {
				c.met = insertInOrder(c.met, j)
			}
		}
		for _, j := range c.met {
			if other == a.surface && (s.flat[a.number] || s.flat[j]) {
				for len(neighbours) > 1 && other.firstLeaf+neighbours[0] < j {
					neighbours = neighbours[1:]
				}
				if other.firstLeaf+neighbours[0] == j {
					continue
				}
			}
			b := &s.leaves[j]
			s.midPhase(c, a, b, t.between(a, b), w)
		}
	}
}

// insertInOrder is quick for the few leaves that one meets, which come nearly in order.
func insertInOrder(list []int32, leaf int32) []int32 {
	list = append(list, leaf)
	i := len(list) - 1
	for ; i > 0 && list[i-1] > leaf; i-- {
		list[i] = list[i-1]
	}
	list[i] = leaf
	return list
}
