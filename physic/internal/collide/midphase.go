package collide

import (
	"math/bits"
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
)

// shortlist is the features of one leaf that are within reach of another.
type shortlist struct {
	vertices, edges, triangles []kernel.Candidate
	*volumes
}

// volumes has no pointers, so it is allocated without a header and is aligned.
type volumes struct {
	room  [clusterVertices + clusterEdges + clusterSize]kernel.Candidate
	grown kernel.Sweep // the other leaf's
}

// fill keeps the features of a leaf that are within reach of another, and reports whether there are any.
func (list *shortlist) fill(s *Scene, l, other *leaf, r kernel.Reach) bool {
	list.grown = other.Grow(r)
	kept := s.kernels.Shortlist(list.room[:], l.features, &s.motion, &list.grown)
	edges, triangles := bits.OnesCount64(kept&(1<<l.firstEdge-1)), bits.OnesCount64(kept&(1<<l.firstTriangle-1))
	list.vertices, list.edges, list.triangles = list.room[:edges], list.room[edges:triangles], list.room[triangles:bits.OnesCount64(kept)]
	return kept != 0
}

// midPhase lists the pairs of two leaves' features that volumes cannot rule out.
func (s *Scene) midPhase(c *chunk, a, b *leaf, t terms, w *workspace) {
	motion := a.motionAgainst(b)
	r, needed := run{a: a.number, b: b.number, first: c.ends(), floor: t.floor()}, t.reach(motion)
	switch {
	case s.Tangled && t.core == 0 && (s.Unsure || a.nearTangle):
		if s.listPairs(c, a, b, needed, w) {
			c.crossings = s.pierce(a.surface, &w.shortlists[0], &w.shortlists[1], c.crossings)
			if a != b {
				c.crossings = s.pierce(b.surface, &w.shortlists[1], &w.shortlists[0], c.crossings)
			}
		}
	case !w.reuse(&c.pairLists, &r, s.leaves, motion, needed):
		r.cutoff = t.cutoff(motion)
		s.listPairs(c, a, b, max(needed, float64(r.cutoff)), w)
	}
	r.end = c.ends()
	if r.end != r.first || r.cutoff > 0 {
		c.runs = append(c.runs, r)
	}
}

// reach returns the distance within which a pair may be near, if its leaves move by some metres against each other.
func (t terms) reach(motion float64) float64 {
	ahead := (kernel.Sliding + kernel.Closing) * motion
	if most := mostAhead * t.spacing; ahead > most {
		ahead = most
	}
	return t.near() + ahead
}

// listPairs appends the pairs of two leaves that may come within a distance. It reports whether it filled both shortlists.
func (s *Scene) listPairs(c *chunk, a, b *leaf, distance float64, w *workspace) bool {
	r, ofA, ofB := s.grid.Reach(distance), &w.shortlists[0], &w.shortlists[1]
	if grown := a.Grow(r); !grown.Meets(&b.Sweep) || !ofA.fill(s, a, b, r) || !ofB.fill(s, b, a, r) {
		return false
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
	return true
}

// filterLanes is the multiple of pairs that the filter takes.
const filterLanes = 8

// filter measures the pairs that have been listed since it last did, and examines those that are flagged.
func (s *Scene) filter(c *chunk, t terms) {
	c.limits.Floor, c.limits.MostAhead = t.floor(), float32(mostAhead*t.spacing)
	for kind := range c.quads {
		first, end, sorted := len(c.clearances[kind]), len(c.quads[kind]), len(c.near)
		c.limits.Near = float32([2]float64{t.near(), t.within(t.rim()) + t.fall}[kind])
		padded := end + (filterLanes-(end-first)%filterLanes)%filterLanes
		quads, clearances := slices.Grow(c.quads[kind], filterLanes), slices.Grow(c.clearances[kind], padded-first)
		clear(quads[end:padded])
		s.kernels.Filter[kind](clearances[first:padded], quads[first:padded], &s.motion, &c.limits)
		c.quads[kind], c.clearances[kind] = quads, clearances[:end]
		for i := first; i < end; i++ {
			if c.clearances[kind][i] == kernel.Flagged {
				var p Pair
				p.set(&quads[i], kind)
				a, b := p.leaves()
				s.examine(c, &p, t.between(&s.leaves[a], &s.leaves[b]))
			}
		}
		c.mergeNear(sorted)
	}
}

// mergeNear puts the near pairs in order, given that they are on each side of a split.
func (c *chunk) mergeNear(split int) {
	c.spare = append(c.spare[:0], c.near[split:]...)
	for to, i, j := len(c.near)-1, split-1, len(c.spare)-1; j >= 0; to-- {
		if i >= 0 && c.near[i].Key > c.spare[j].Key {
			c.near[to], i = c.near[i], i-1
		} else {
			c.near[to], j = c.spare[j], j-1
		}
	}
}

// leaves returns the numbers of those that the pair was found between.
func (p *Pair) leaves() (a, b int32) { return int32(p.Key >> 40), int32(p.Key >> 16 & (1<<24 - 1)) }

func (p *Pair) set(q *kernel.Quad, kind int) {
	p.Key, p.Split = q.Key, int32(kind+1)
	for k, slot := range &q.Slot {
		p.V[k] = vertexAt(slot)
	}
}
