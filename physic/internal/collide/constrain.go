package collide

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/state"
)

// Constrain replaces a set's contacts by those for a step of some seconds, in
// which the colliders move to End. It returns how far cloth will slide on round
// colliders, on the scale of [Outcome.Slide].
func (s *Scene) Constrain(at *state.State, set *constraint.Set, seconds float64) (slide float64) {
	set.Contacts, s.constrained, s.yields = set.Contacts[:0], s.constrained[:0], s.yields[:0]
	s.constrainPairs(at, set, seconds)
	// Colliders come last, so that they have the last word.
	slide = s.constrainShapes(at, set, seconds)
	for i := range s.Tacks {
		c := newContact(set)
		*c = s.Tacks[i]
		s.touch(firstTackKey + uint64(i)).resume(c)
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
func (f Forces) resume(c *constraint.Contact) {
	c.Force, c.Shear = f.Normal, f.Shear.Sub(c.Normal.Scale(c.Normal.Dot(f.Shear)))
}

// newContact adds one to be filled in where it lies, since it is large.
func newContact(set *constraint.Set) *constraint.Contact {
	set.Contacts = append(set.Contacts, constraint.Contact{})
	return &set.Contacts[len(set.Contacts)-1]
}

// setContact makes a new contact's gap the weighted sum of some vertices
// along a normal. It turns the normal to point away from any collider among them.
func (s *Scene) setContact(c *constraint.Contact, vertices []int32, weights []float64, normal vec.V, seconds float64) {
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
}
