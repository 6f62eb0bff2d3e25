package contact

import (
	"math"

	"github.com/drape/drape/physic/internal/solver"
	"github.com/drape/drape/physic/internal/vec"
)

// Constrain replaces a system's contacts by those for a step of some seconds, in
// which the colliders move to End. It returns how far cloth will slide on round
// colliders, on the scale of [Outcome.Slide].
func (s *Scene) Constrain(system *solver.System, seconds float64) (slide float64) {
	system.Contacts, s.constrained = system.Contacts[:0], s.constrained[:0]
	for i := range s.Near {
		if c, ok := s.constrainPair(&s.Near[i], system.V, seconds); ok {
			system.Contacts, s.constrained = append(system.Contacts, c), append(s.constrained, int32(i))
		}
	}
	// Colliders come last, so that they have the last word.
	slide = s.constrainShapes(system, seconds)
	if s.Tangled {
		s.constrainTangles(system, seconds)
	}
	return slide
}

// KeepForces remembers what the contacts carried, once a step is accepted.
func (s *Scene) KeepForces(system *solver.System) {
	contacts := system.Contacts
	for i := range s.Near {
		s.Near[i].Forces = Forces{}
	}
	for i, near := range s.constrained {
		s.Near[near].Forces = Forces{contacts[i].Force, contacts[i].Shear}
	}
	for i := range s.pending {
		c := &contacts[len(s.constrained)+i]
		s.pending[i].Forces = Forces{c.Force, c.Shear}
	}
	s.Touches, s.pending = s.pending, s.Touches
}

// give returns a contact's Give against a surface, as a part of an edge. A scripted
// body may pinch cloth against itself or another, and so pushes less hard.
func (f *Surface) give() float64 {
	if f.Kind != Deformable && !f.Still && f.Rigid == 0 {
		return 0.25
	}
	return 2
}

// resume starts a contact from these forces.
func (f Forces) resume(c solver.Contact) solver.Contact {
	c.Force, c.Shear = f.Normal, f.Shear.Sub(c.Normal.Scale(c.Normal.Dot(f.Shear)))
	return c
}

func (s *Scene) constrainPair(p *Pair, velocities []vec.Packed, seconds float64) (c solver.Contact, ok bool) {
	start := p.at(s.Start)
	var g gap
	g.measure(&start, p.Split)
	first, second := s.owner[p.V[0]], s.owner[p.V[3]]
	t := termsOf(first, second)
	kept := s.keptGap(p, &g, &start, t)
	if g.distance == 0 || kept == 0 || s.Tangled && s.released(p, &g) {
		return c, false
	}
	// A plane through a distant edge would stand in the way of cloth that slides past
	// it. Such a pair gets the plane of where it will meet, if it will meet at all.
	if (!g.inner || p.Split == 2) && g.distance > t.within(kept) {
		end := p.at(s.End)
		for k, v := range p.V {
			if v < s.movers {
				end[k] = start[k].Plus(seconds, velocities[v].V())
			}
		}
		if !g.collides(&start, &end, p.Split, t.core+kept, t.core+1.1*kept) {
			return c, false
		}
	}
	c = s.contactAt(p.V[:], g.weights[:], g.normal, seconds)
	c.Offset, c.Give = c.Offset-float32(t.core+kept), float32(t.spacing*min(first.give(), second.give()))
	c.Friction = float32(math.Sqrt(first.Friction * second.Friction))
	return p.resume(c), true
}

// contactAt returns a contact whose gap is the weighted sum of some vertices
// along a normal. It turns the normal to point away from any collider among them.
func (s *Scene) contactAt(vertices []int32, weights []float64, normal vec.V, seconds float64) (c solver.Contact) {
	sign := 1.0
	if vertices[0] >= s.movers {
		sign, normal = -1, normal.Scale(-1)
	}
	var collider *Surface
	var place, move vec.V // of the point on the collider
	for k, v := range vertices {
		weight := sign * weights[k]
		if v >= s.movers {
			collider, place, move = s.owner[v], place.Plus(-weight, s.Start[v].V()), move.Plus(-weight, s.End[v].Sub(s.Start[v]).V())
		} else if weight != 0 && int(c.Count) < len(c.V) {
			c.V[c.Count], c.Weight[c.Count] = v, float32(weight)
			c.Count++
		}
	}
	c.Normal = normal.Pack()
	if collider != nil {
		velocity, surface := move.Scale(1/seconds), place.Plus(collider.Core, normal)
		if collider.Kind == Round {
			velocity = collider.velocityAt(surface)
		}
		c.Offset, c.Drift = float32(-normal.Dot(place)), velocity.Scale(-1).Pack()
		c.Rigid, c.Arm = collider.Rigid, surface.Sub(collider.Center).Pack()
	}
	return c
}
