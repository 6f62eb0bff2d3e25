package contact

import (
	"math"
	"slices"

	"github.com/drape/drape/physic/internal/solver"
	"github.com/drape/drape/physic/internal/vec"
)

// A crossing's constraint acts as if it had an overlap of pullDepth of an edge. The
// pulls on a tangle may disagree, so each has only pullGive of an edge as its Give.
const pullDepth, pullGive = 0.08, 0.02

// constrainTangles pushes what is inside a solid toward its surface, and slides
// crossings in the direction that shortens them.
func (s *Scene) constrainTangles(system *solver.System, seconds float64) {
	s.refitSolids()
	for _, v := range s.Suspects {
		if w, ok := s.wayOut(v); ok {
			c := s.contactAt(w.vertices[:], w.weights[:], w.normal, seconds)
			c.Offset, c.Give = c.Offset-float32(s.owner[v].Radius), float32(2*pullGive*s.owner[v].Spacing)
			system.Contacts = append(system.Contacts, c)
		}
	}
	s.sumPulls()
	for i := range s.Crossings {
		crossing := &s.Crossings[i]
		vertices := crossing.vertices()
		weights, _ := crossing.weights(s.Start)
		var direction vec.V // in which the edge should move
		switch solid := s.solidIn(vertices[0], vertices[4]); {
		case solid == nil:
			direction = s.pullOn(crossing)
		case solid.inCavity(vertices[:]):
			continue
		case vertices[0] < s.movers:
			direction = s.outward(solid, vertices[2:], weights[2:])
		default:
			direction = s.outward(solid, vertices[:2], weights[:2]).Scale(-1)
		}
		c := s.contactAt(vertices[:], weights[:], direction.Unit(), seconds)
		trim(&c)
		spacing := float32(termsOf(s.owner[vertices[0]], s.owner[vertices[4]]).spacing)
		c.Offset, c.Give = -c.Normal.Dot(c.At(s.Start))-pullDepth*spacing, pullGive*spacing
		system.Contacts = append(system.Contacts, c)
	}
}

// trim restores the balance of a contact that had no room for a crossing's fifth vertex.
func trim(c *solver.Contact) {
	if lost := c.Weight[0] + c.Weight[1] + c.Weight[2] + c.Weight[3]; c.Count == 4 {
		c.Weight[2], c.Weight[3] = c.Weight[2]-lost/2, c.Weight[3]-lost/2
	}
}

// shortening returns the move of a crossing's edge that shortens the curve along
// which the surfaces meet (Volino and Magnenat-Thalmann, 2006).
func (s *Scene) shortening(c *Crossing) (sum vec.V) {
	x := s.Start
	edge := x[c.Edge[1]].Sub(x[c.Edge[0]]).V()
	normal := x[c.Triangle[1]].Sub(x[c.Triangle[0]]).Cross(x[c.Triangle[2]].Sub(x[c.Triangle[0]])).V().Unit()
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

// sumPulls adds up the shortening moves on each side of each curve. One alone
// is zero wherever the curve is straight.
func (s *Scene) sumPulls() {
	s.sides.reset(len(s.Start))
	s.pulls = slices.Grow(s.pulls[:0], len(s.Start))[:len(s.Start)]
	clear(s.pulls)
	for i := range s.Crossings {
		s.sides.join(s.Crossings[i].Edge[:]...)
		s.sides.join(s.Crossings[i].Triangle[:]...)
	}
	for i := range s.Crossings {
		c := &s.Crossings[i]
		move, edge, face := s.shortening(c), s.sides.find(c.Edge[0]), s.sides.find(c.Triangle[0])
		s.pulls[edge] = s.pulls[edge].Add(move)
		s.pulls[face] = s.pulls[face].Sub(move)
	}
}

func (s *Scene) pullOn(c *Crossing) vec.V {
	if edge, face := s.sides.find(c.Edge[0]), s.sides.find(c.Triangle[0]); edge != face {
		return s.pulls[edge].Sub(s.pulls[face])
	}
	return s.shortening(c)
}
