package collide

import (
	"math/bits"
	"slices"

	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// mark says why a vertex's contacts may be released.
type mark uint8

const (
	crossed mark = 1 << iota // it is on a crossing with something that has no inside
	sunk                     // it is in a solid collider, or on a crossing with one
)

// untangler is the scratch space for tangles.
type untangler struct {
	gaveWay bool     // a collision was let through in this step
	doubted []int32  // vertices to test for being inside, besides the suspects
	opposed []uint64 // each vertex of a crossing's edge with each of its triangle, in order

	curves     unionfind.Sets // of vertices on one side of a curve of crossings
	sides      []side         // at each one's root
	cutEdges   []uint64
	pieces     unionfind.Sets // of vertices joined by edges that cross nothing
	pieceSizes []int32
}

// suspect notes that some vertices may be inside a solid.
func (s *Scene) suspect(vertices []int32) {
	for _, v := range vertices {
		if v < s.movers {
			s.doubted = append(s.doubted, v)
		}
	}
}

func (s *Scene) suspectAll() {
	s.Tangled, s.Unsure = true, true
	for _, f := range s.surfaces {
		if f.Kind == Deformable {
			s.doubted = append(s.doubted, f.vertices...)
		}
	}
}

// findCrossings notes those at End of two leaves.
func (s *Scene) findCrossings(c *chunk, a, b *leaf, w *workspace) {
	c.crossings = s.pierce(a, b, &w.matches, c.crossings)
	if a != b {
		c.crossings = s.pierce(b, a, &w.matches, c.crossings)
	}
}

// pierce appends the crossings of one leaf's edges with another's triangles.
func (s *Scene) pierce(a, b *leaf, matches *kernel.Matches, found []Crossing) []Crossing {
	s.kernels.Pierce(matches, &a.Leaf, &b.Leaf, &s.motion, s.grid.Steps(0))
	for word, set := range &matches.Edges {
		for set &= triangleBits; set != 0; set &= set - 1 {
			bit := 64*word + bits.TrailingZeros64(set)
			from, to := a.Edge(bit >> 4)
			p, q, r := b.Triangle(bit & 15)
			c := Crossing{Edge: [2]int32{vertexAt(from), vertexAt(to)}, Triangle: [3]int32{vertexAt(p), vertexAt(q), vertexAt(r)}}
			if _, crosses := c.weights(s.End); crosses {
				c.Opposite = a.surface.opposite(c.Edge)
				found = append(found, c)
			}
		}
	}
	return found
}

// opposite returns the third corners of two triangles on an edge, or -1. All are as the scene numbers them.
func (f *Surface) opposite(edge [2]int32) [2]int32 {
	corners, sharing := [2]int32{-1, -1}, f.onEdge(edge[0]-f.first, edge[1]-f.first, make([]int32, 0, 4))
	for k, triangle := range sharing[:min(2, len(sharing))] {
		v := f.Triangles[triangle]
		corners[k] = v[0] + v[1] + v[2] + 3*f.first - edge[0] - edge[1]
	}
	return corners
}

func (c *Crossing) vertices() [5]int32 {
	return [5]int32{c.Edge[0], c.Edge[1], c.Triangle[0], c.Triangle[1], c.Triangle[2]}
}

// weights returns the meeting point on the edge, and negated, on the triangle.
func (c *Crossing) weights(x []vec.Packed) (weights [5]float64, crosses bool) {
	origin := x[c.Triangle[0]].V()
	edge := x[c.Edge[1]].V().Sub(x[c.Edge[0]].V())
	basis := vec.Mat{X: x[c.Triangle[1]].V().Sub(origin), Y: x[c.Triangle[2]].V().Sub(origin), Z: edge.Scale(-1)}
	from := x[c.Edge[0]].V().Sub(origin)
	if normal := basis.X.Cross(basis.Y); from.Dot(normal)*from.Add(edge).Dot(normal) >= 0 {
		return weights, false
	}
	p := basis.Inverse().Apply(from)
	return [5]float64{1 - p.Z, p.Z, p.X + p.Y - 1, -p.X, -p.Y}, p.Z > 0 && p.Z < 1 && p.X >= 0 && p.Y >= 0 && p.X+p.Y <= 1
}

// solidIn returns the solid collider that a crossing is with, if any.
func (s *Scene) solidIn(first, last int32) *Surface {
	if f := s.owner[max(first, last)]; f.Solid {
		return f
	}
	return nil
}

// reviewTangles decides, at the end of a step, what is still tangled.
func (s *Scene) reviewTangles() {
	s.Unsure, s.Crossings = s.gaveWay, s.Crossings[:0]
	for i := range s.chunks {
		c := &s.chunks[i]
		s.Crossings, s.Unsure = append(s.Crossings, c.crossings...), s.Unsure || len(c.touching) > 0
		s.suspect(c.touching)
	}
	if !s.Tangled && !s.Unsure {
		return
	}
	for i := range s.Crossings {
		if v := s.Crossings[i].vertices(); s.solidIn(v[0], v[4]) != nil {
			s.suspect(v[:])
		}
	}
	s.doubted = append(s.doubted, s.Suspects...)
	slices.Sort(s.doubted)
	s.doubted, s.Suspects = slices.Compact(s.doubted), s.Suspects[:0]
	s.fitSolids()
	for _, v := range s.doubted {
		for range s.waysOut(v) {
			s.Suspects = append(s.Suspects, v)
			break
		}
	}
	s.Tangled = s.Unsure || len(s.Crossings)+len(s.Suspects) > 0
	s.doubted, s.gaveWay = s.doubted[:0], false
	s.remark()
}

func (s *Scene) remark() {
	clear(s.marks)
	s.opposed = s.opposed[:0]
	for i := range s.Crossings {
		vertices, reason := s.Crossings[i].vertices(), crossed
		if s.solidIn(vertices[0], vertices[4]) != nil {
			reason = sunk
		}
		for _, v := range vertices {
			s.marks[v] |= reason
		}
		for k := range 6 {
			s.opposed = append(s.opposed, edgeKey([2]int32{vertices[k%2], vertices[2+k/2]}))
		}
	}
	slices.Sort(s.opposed)
	for _, v := range s.Suspects {
		s.marks[v] |= sunk
	}
	for i := range s.leaves {
		s.leaves[i].nearTangle = false
	}
	for i := 0; s.Tangled && i < len(s.leaves) && s.leaves[i].surface.Kind == Deformable; i++ {
		l := &s.leaves[i]
		if slices.ContainsFunc(l.slots(), func(v kernel.Slot) bool { return s.marks[vertexAt(v)] != 0 }) {
			for _, n := range l.neighbours() {
				s.leavesOf(l.surface)[n].nearTangle = true
			}
		}
	}
}

// released reports whether a pair is part of a tangle, and must be let through
// for that to come undone. Its gap is the one at Start.
func (s *Scene) released(p *Pair, g *gap) bool {
	var marks [2]mark
	for k, v := range p.V {
		marks[min(k/int(p.Split), 1)] |= s.marks[v]
	}
	solid := s.solidIn(p.V[0], p.V[3])
	if solid == nil {
		return marks[0]&marks[1]&crossed != 0 && s.crossedWith(p)
	}
	if (marks[0]|marks[1])&sunk != 0 && solid.inCavity(p.V[:]) {
		return true
	}
	// A solid lets cloth out, and still does not let it in.
	if p.V[0] >= s.movers {
		return marks[1]&sunk != 0 && s.outward(solid, p.V[:p.Split], g.weights[:p.Split]).Dot(g.normal) > -0.1
	}
	return marks[0]&sunk != 0 && s.outward(solid, p.V[p.Split:], g.weights[p.Split:]).Dot(g.normal) < 0.1
}

// crossedWith reports whether a pair's two features have vertices on the two sides of one crossing.
func (s *Scene) crossedWith(p *Pair) bool {
	for _, a := range p.V[:p.Split] {
		for _, b := range p.V[p.Split:] {
			if _, found := slices.BinarySearch(s.opposed, edgeKey([2]int32{a, b})); found {
				return true
			}
		}
	}
	return false
}
