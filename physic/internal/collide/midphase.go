package collide

import (
	"math/bits"
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
)

// midPhase lists the pairs of two leaves' features that volumes cannot rule out.
func (s *Scene) midPhase(c *chunk, a, b *leaf, within reach, w *workspace) {
	motion := a.motionAgainst(b)
	first, needed := c.ends(), within.needed(motion)
	cutoff := w.reuse(&c.pairLists, a.number, b.number, s.leaves, motion, needed)
	if cutoff == 0 {
		cutoff = within.cutoff(motion)
		s.listPairs(c, a, b, max(needed, cutoff), w)
	}
	if end := c.ends(); end != first || cutoff > 0 {
		c.runs = append(c.runs, run{a.number, b.number, first, end, cutoff})
	}
}

// A pair's key is its two leaves' numbers, and then the number of its bit in their matches. Those of two edges are below firstFaceBit.
const firstFaceBit = 16 * kernel.ClusterEdges

// Masks on a word of [kernel.Matches].
const triangleBits, vertexBits = 0x00ff_00ff_00ff_00ff, 0xff00_ff00_ff00_ff00

// firstFeatures returns a mask on some features of a word of [kernel.Matches], or on none if their count is negative.
func firstFeatures(count int) uint64 { return 1<<(16*max(count, 0)) - 1 }

// listPairs appends the pairs of two leaves that may come within a distance.
func (s *Scene) listPairs(c *chunk, a, b *leaf, distance float32, w *workspace) {
	m, key := &w.matches, uint64(a.number)<<40|uint64(b.number)<<16
	s.kernels.Match(m, &a.Leaf, &b.Leaf, &s.motion, s.grid.Steps(distance))
	if a == b { // each pair is there both ways round
		m.Triangles = [2]uint64{}
		for word := range m.Edges {
			m.Edges[word] &= ^(uint64(0x0008_0004_0002_0001)<<(4*word) - 0x0001_0001_0001_0001)
		}
	}
	quads := c.quads[1]
	for word, set := range &m.Edges {
		for ; set != 0; set &= set - 1 {
			bit := 64*word + bits.TrailingZeros64(set)
			quads = append(quads, kernel.Quad{Key: key | uint64(bit)})
			q := &quads[len(quads)-1].Slot
			q[0], q[1] = a.Edge(bit >> 4)
			q[2], q[3] = b.Edge(bit & 15)
		}
	}
	c.quads[1], quads = quads, c.quads[0]
	for word := range m.Vertices {
		set := m.Vertices[word]&triangleBits&firstFeatures(int(a.OwnVertices)-4*word) | m.Triangles[word]&vertexBits&firstFeatures(int(a.TriangleCount)-4*word)
		for ; set != 0; set &= set - 1 {
			bit := 64*word + bits.TrailingZeros64(set)
			owner, vertex, other, triangle := a, bit>>4, b, bit&7
			if bit&8 != 0 {
				owner, vertex, other, triangle = b, bit&7, a, bit>>4
			}
			quads = append(quads, kernel.Quad{Key: key | uint64(firstFaceBit+bit)})
			q := &quads[len(quads)-1].Slot
			q[0] = owner.Slot[vertex]
			q[1], q[2], q[3] = other.Triangle(triangle)
		}
	}
	c.quads[0] = quads
}

// filterLanes is the multiple of pairs that the filter takes.
const filterLanes = 8

// filter measures the pairs that have been listed since it last did, and notes those that are near or collide.
func (s *Scene) filter(c *chunk, t terms, w *workspace) {
	w.limits.Floor, w.limits.MostAhead = t.floor(), float32(mostAhead*t.spacing)
	for kind := range c.quads {
		first, end, sorted := len(c.clearances[kind]), len(c.quads[kind]), len(c.near)
		if first == end {
			continue
		}
		w.limits.Near = float32([2]float64{t.near(), t.within(t.rim()) + t.fall}[kind])
		padded := end + (filterLanes-(end-first)%filterLanes)%filterLanes
		quads, clearances := slices.Grow(c.quads[kind], filterLanes), slices.Grow(c.clearances[kind], padded-first)
		clear(quads[end:padded])
		s.kernels.Filter[kind](clearances[first:padded], quads[first:padded], &s.motion, &w.limits)
		c.quads[kind], c.clearances[kind] = quads, clearances[:end]
		slide := float32(0)
		for i := first; i < end; i++ {
			clearance := c.clearances[kind][i]
			if clearance >= 0 {
				continue
			}
			q := &quads[i]
			one, other := leavesIn(q.Key)
			if a, b := &s.leaves[one], &s.leaves[other]; clearance == kernel.Unsure || narrower(a, b, float32(t.thickness)) {
				s.examine(c, q, t.between(a, b))
			} else {
				c.near, slide = append(c.near, *q), max(slide, -clearance)
			}
		}
		c.outcome.Slide = max(c.outcome.Slide, float64(slide)/t.spacing)
		w.mergeNear(c.near, sorted)
	}
}

// mergeNear puts some pairs in order, given that they are on each side of a split.
func (w *workspace) mergeNear(near []kernel.Quad, split int) {
	w.spare = append(w.spare[:0], near[split:]...)
	for to, i, j := len(near)-1, split-1, len(w.spare)-1; j >= 0; to-- {
		if i >= 0 && near[i].Key > w.spare[j].Key {
			near[to], i = near[i], i-1
		} else {
			near[to], j = w.spare[j], j-1
		}
	}
}

// leaves returns the numbers of those that the pair was found between.
func (p *Pair) leaves() (a, b int32) { return leavesIn(p.Key) }

func leavesIn(key uint64) (a, b int32) { return int32(key >> 40), int32(key >> 16 & (1<<24 - 1)) }

func (p *Pair) set(q *kernel.Quad) {
	p.Key, p.Split = q.Key, 2-int32(uint16(q.Key)/firstFaceBit)
	p.V = [4]int32{vertexAt(q.Slot[0]), vertexAt(q.Slot[1]), vertexAt(q.Slot[2]), vertexAt(q.Slot[3])}
}
