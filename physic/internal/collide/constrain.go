package collide

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/state"
)

// Constrain replaces a set's contacts by those for a step of some seconds, in
// which the colliders move to End. It returns how far cloth will slide on round
// colliders, on the scale of [Outcome.Slide].
func (s *Scene) Constrain(at *state.State, set *constraint.Set, seconds float64) (slide float64) {
	set.Contacts, s.constrained, s.yields = set.Contacts[:0], s.constrained[:0], s.yields[:0]
	for i := range s.Near {
		s.constrainPair(at, set, int32(i), seconds)
	}
	// Colliders come last, so that they have the last word.
	slide = s.constrainShapes(at, set, seconds)
	for i, c := range s.Tacks {
		set.Contacts = append(set.Contacts, s.touch(firstTackKey+uint64(i)).resume(c))
	}
	slide = max(slide, s.constrainWorn(at, set, seconds))
	if s.Tangled {
		s.constrainTangles(set, seconds)
	}
	if s.sorting {
		s.constrainLayers(at, set)
	}
	s.constrainPinches(at, set, seconds)
	return slide
}

// firstTackKey comes after that of any vertex on a collider.
const firstTackKey = 1 << 62

// KeepForces remembers what the contacts carried, once a step is accepted.
func (s *Scene) KeepForces(set *constraint.Set) {
	contacts := set.Contacts
	for i := range s.Near {
		s.Near[i].Forces, s.Near[i].Weights = Forces{}, [4]float32{}
	}
	for i, made := range s.constrained {
		p := &s.Near[made.pair]
		p.Forces, p.Weights = Forces{contacts[i].Force, contacts[i].Shear}, made.weights
	}
	for i := range s.pending {
		c := &contacts[len(s.constrained)+i]
		s.pending[i].Forces = Forces{c.Force, c.Shear}
	}
	s.keepHolds(contacts[len(s.constrained)+len(s.pending):])
	s.keepPinches()
	s.Touches, s.pending = s.pending, s.Touches
}

// give returns a contact's Give against a surface, as a part of an edge.
func (f *Surface) give() float64 {
	if f.Kind != Deformable && !f.Still && f.Rigid == 0 {
		return scriptedGive
	}
	return firmGive
}

// resume starts a contact from these forces.
func (f Forces) resume(c constraint.Contact) constraint.Contact {
	c.Force, c.Shear = f.Normal, f.Shear.Sub(c.Normal.Scale(c.Normal.Dot(f.Shear)))
	return c
}

// madeContact says how a near pair became a contact.
type madeContact struct {
	pair    int32
	weights [4]float32
}

func (s *Scene) constrainPair(at *state.State, set *constraint.Set, near int32, seconds float64) {
	p := &s.Near[near]
	var start, end quad
	s.follow(p, &start, &end)
	var g gap
	g.measure(&start, p.Split)
	first, second := s.owner[p.V[0]], s.owner[p.V[3]]
	t := s.termsOfPair(p)
	kept := s.keptGap(p, &g, &start, t) * s.thinningOf(p)
	if g.distance == 0 || kept == 0 || s.Tangled && s.released(p, &g) {
		return
	}
	for k, v := range p.V {
		if v < s.movers {
			end[k] = start[k].Plus(seconds, at.V[v].V())
		}
	}
	switch {
	case (!g.inner || p.Split == 2) && g.distance > t.within(kept):
		// A plane through a distant edge would stand in the way of cloth that slides past
		// it. Such a pair gets the plane of where it will meet, if it will meet at all.
		if !g.collides(&start, &end, p.Split, t.core+kept, t.core+1.1*kept) {
			return
		}
	case p.Weights != [4]float32{} && (p.Split == 2 || t.core > 0):
		g.ease(p, &start, &end, t)
	}
	c, made := s.contactAt(p.V[:], g.weights[:], g.normal, seconds), madeContact{pair: near}
	c.Offset, c.Give = c.Offset-float32(t.core+kept), float32(t.spacing*min(first.give(), second.give()))
	c.Friction = float32(math.Sqrt(first.frictionAt(p.V[:p.Split]...) * second.frictionAt(p.V[p.Split:]...)))
	for k, weight := range g.weights {
		made.weights[k] = float32(weight)
	}
	set.Contacts, s.constrained = append(set.Contacts, p.resume(c)), append(s.constrained, made)
}

// ease moves the point of contact only part of the way from where it was, unless
// the pair is moving. A face on a ball, or an edge along another, tips a little and
// its nearest point moves far. Followed at once, that rocks it back and forth for ever.
func (g *gap) ease(p *Pair, start, end *quad, t terms) {
	part := easing + end.sum(&g.weights).Sub(start.sum(&g.weights)).Len()/(mostAhead*t.spacing)
	if part >= 1 {
		return
	}
	for k, last := range p.Weights {
		g.weights[k] += (1 - part) * (float64(last) - g.weights[k])
	}
	if t.core > 0 && p.Split == 1 {
		g.normal = start.sum(&g.weights).Unit()
	}
}

// contactAt returns a contact whose gap is the weighted sum of some vertices
// along a normal. It turns the normal to point away from any collider among them.
func (s *Scene) contactAt(vertices []int32, weights []float64, normal vec.V, seconds float64) (c constraint.Contact) {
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
		surface := place.Plus(collider.Core, normal)
		veer := collider.veerAt(surface, normal)
		velocity := move.Scale(1/seconds).Plus(-seconds/2, veer)
		if collider.Kind == Round {
			velocity = collider.velocityAt(surface)
		}
		c.Offset, c.Drift, c.Veer = float32(-normal.Dot(place)), velocity.Neg().Pack(), veer.Neg().Pack()
		c.Against, c.Rigid, c.Arm = collider.first, collider.Rigid, surface.Sub(collider.Center).Pack()
	}
	return c
}
