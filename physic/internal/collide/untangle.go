package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// constrainTangles pushes what is inside a solid toward its surface, and slides
// crossings in the direction that shortens them.
func (s *Scene) constrainTangles(set *constraint.Set, seconds float64) {
	s.fitSolids()
	for _, v := range s.Suspects {
		for w := range s.waysOut(v) {
			c := constraint.Contact{Point: vertexPoint(v)}
			w.setContact(&c, s.owner[v].Radius, seconds)
			c.Give = float32(2 * pullGive * s.owner[v].Spacing)
			set.Contacts = append(set.Contacts, c)
		}
	}
	s.findCurves()
	for i := range s.Crossings {
		crossing := &s.Crossings[i]
		vertices := crossing.vertices()
		weights, _ := crossing.weights(s.Start)
		var direction vec.V // in which the edge should move
		switch solid := s.solidIn(vertices[0], vertices[4]); {
		case solid == nil:
			direction = s.pullOn(crossing)
			if direction == (vec.V{}) {
				continue
			}
		case solid.inCavity(vertices[:]):
			continue
		case vertices[0] < s.movers:
			direction = s.outward(solid, vertices[2:], weights[2:])
		default:
			direction = s.outward(solid, vertices[:2], weights[:2]).Scale(-1)
		}
		var c constraint.Contact
		s.setContact(&c, vertices[:], weights[:], direction.Unit(), seconds)
		trim(&c)
		spacing := float32(termsOf(s.owner[vertices[0]], s.owner[vertices[4]]).spacing)
		c.Offset, c.Give = -c.Normal.Dot(c.At(s.Start))-pullDepth*spacing, pullGive*spacing
		set.Contacts = append(set.Contacts, c)
	}
}

// trim restores the balance of a contact that had no room for a crossing's fifth vertex.
func trim(c *constraint.Contact) {
	if lost := c.Weight[0] + c.Weight[1] + c.Weight[2] + c.Weight[3]; c.Count == 4 {
		c.Weight[2], c.Weight[3] = c.Weight[2]-lost/2, c.Weight[3]-lost/2
	}
}

// shortening returns the move of a crossing's edge that shortens the curve along
// which the surfaces meet (Volino and Magnenat-Thalmann, 2006).
func (s *Scene) shortening(c *Crossing) (sum vec.V) {
	x := s.Start
	edge := x[c.Edge[1]].Sub(x[c.Edge[0]]).V()
	normal := c.normal(x)
	steepness := edge.Dot(normal)
	steepness = math.Copysign(math.Max(math.Abs(steepness), 0.05*edge.Len()), steepness)
	for _, opposite := range c.Opposite {
		if opposite < 0 || steepness == 0 {
			continue
		}
		side := x[opposite].Sub(x[c.Edge[0]]).V()
		along := normal.Cross(edge.Cross(side)).Unit()
		if along.Dot(side.Reject(edge.Unit())) < 0 {
			along = along.Scale(-1)
		}
		sum = sum.Add(along.Plus(-edge.Dot(along)/steepness, normal))
	}
	return sum
}

// side is one surface's side of a curve of crossings.
type side struct {
	pull vec.V // the sum of the shortening moves; one alone is zero wherever the curve is straight
	cuts bool  // the curve cuts a piece off this surface, or off the other
}

// findCurves finds the sides of each curve, and the pieces that curves cut the surfaces into.
func (s *Scene) findCurves() {
	s.curves.Reset(len(s.Start))
	s.sides = slices.Grow(s.sides[:0], len(s.Start))[:len(s.Start)]
	clear(s.sides)
	s.cutEdges = s.cutEdges[:0]
	for i := range s.Crossings {
		if c := &s.Crossings[i]; s.solidIn(c.Edge[0], c.Triangle[0]) == nil {
			s.curves.Join(c.Edge[:]...)
			s.curves.Join(c.Triangle[:]...)
			s.cutEdges = append(s.cutEdges, edgeKey(c.Edge))
		}
	}
	if len(s.cutEdges) == 0 {
		return
	}
	s.findPieces()
	for i := range s.Crossings {
		c := &s.Crossings[i]
		move, edge, face := s.shortening(c), &s.sides[s.curves.Find(c.Edge[0])], &s.sides[s.curves.Find(c.Triangle[0])]
		edge.pull = edge.pull.Add(move)
		face.pull = face.pull.Sub(move)
		if s.cutOff(c) >= 0 {
			edge.cuts, face.cuts = true, true
		}
	}
}

func edgeKey(e [2]int32) uint64 { return uint64(min(e[0], e[1]))<<32 | uint64(max(e[0], e[1])) }

func (s *Scene) findPieces() {
	slices.Sort(s.cutEdges)
	s.pieces.Reset(int(s.movers))
	for i := 0; i < len(s.leaves) && s.leaves[i].surface.Kind == Deformable; i++ {
		l := &s.leaves[i]
		for k := range int(l.EdgeCount) {
			from, to := l.Edge(k)
			e := [2]int32{vertexAt(from), vertexAt(to)}
			if _, cut := slices.BinarySearch(s.cutEdges, edgeKey(e)); !cut {
				s.pieces.Join(e[:]...)
			}
		}
	}
	s.pieceSizes = s.pieces.Sizes(s.pieceSizes)
}

// cutOff returns the end of a crossing's edge that is in the smaller piece, or -1 if both are in one.
func (s *Scene) cutOff(c *Crossing) int {
	if c.Edge[0] >= s.movers {
		return -1
	}
	a, b := s.pieces.Find(c.Edge[0]), s.pieces.Find(c.Edge[1])
	switch {
	case a == b:
		return -1
	case cmp.Or(cmp.Compare(s.pieceSizes[a], s.pieceSizes[b]), cmp.Compare(a, b)) < 0:
		return 0
	}
	return 1
}

// pullOn returns the way that a crossing's edge should move, or zero to leave it
// to others. A piece that is cut off goes back through; any other curve is shortened.
func (s *Scene) pullOn(c *Crossing) vec.V {
	edge, face := s.curves.Find(c.Edge[0]), s.curves.Find(c.Triangle[0])
	switch end := s.cutOff(c); {
	case end >= 0:
		normal := c.normal(s.Start)
		return normal.Scale(normal.Dot(s.Start[c.Edge[1-end]].Sub(s.Start[c.Edge[end]]).V()))
	case s.sides[edge].cuts:
		return vec.V{}
	case edge != face:
		return s.sides[edge].pull.Sub(s.sides[face].pull)
	}
	return s.shortening(c)
}

func (c *Crossing) normal(x []vec.Packed) vec.V {
	return x[c.Triangle[1]].Sub(x[c.Triangle[0]]).Cross(x[c.Triangle[2]].Sub(x[c.Triangle[0]])).V().Unit()
}
