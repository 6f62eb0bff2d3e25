package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// Sandwich is a place where cloth, or a crushed solid, lies between a free body and another collider. Layers
// of a gram cannot pass on the weight of a crate in one sweep of impulses, so those two must know of each other.
type Sandwich struct {
	Free, Other *Surface
	At          vec.V      // on the free one's surface
	Outward     vec.V      // its normal there
	Normal      vec.V      // from the other toward the free one
	Slack       float64    // m that they may close before the layers are down to their thickness
	Radius      float64    // m, half the thickness of the last layer
	Friction    [2]float64 // of the first layer on the free one, and of the last on the other
	Top         int32      // the first layer's vertex
	vertex      int32      // of the last layer
}

// sandwicher is the scratch space of [Scene.Sandwiches].
type sandwicher struct {
	found   []Sandwich
	presses []press // per deformable vertex
	queue   []int32
	last    []int32 // per deformable vertex, one more than its last entry in meets
	meets   []meeting
}

// press is how a free body bears on a vertex, through the layers between.
type press struct {
	from   *constraint.Contact // the body's own; nil if it does not
	slack  float32
	top    int32 // see [Sandwich.Top]
	behind int32 // the vertex of the layer before, or -1
	layers int32
}

// meeting links the contacts that a vertex has much weight in.
type meeting struct {
	contact, next int32
	side          float32 // the weight's sign
}

// Sandwiches follows a step's contacts from each free body, layer by layer, to the colliders that face it. It visits
// those of each pair of colliders together; within the visit, [Scene.Filling] may be called.
func (s *Scene) Sandwiches(contacts []constraint.Contact, visit func([]Sandwich)) {
	if len(s.surfaces) < 3 || !slices.ContainsFunc(contacts, func(c constraint.Contact) bool { return c.Rigid > 0 }) {
		return
	}
	s.linkContacts(contacts)
	for _, free := range s.surfaces {
		if free.Rigid == 0 {
			continue
		}
		s.spread(free, contacts)
		s.found = s.found[:0]
		for _, v := range s.queue {
			s.findSupports(free, v, contacts)
		}
		slices.SortStableFunc(s.found, func(a, b Sandwich) int { return int(a.Other.first - b.Other.first) })
		for left := s.found; len(left) > 0; {
			n := 1
			for n < len(left) && left[n].Other == left[0].Other {
				n++
			}
			visit(left[:n])
			left = left[n:]
		}
		for _, v := range s.queue {
			s.presses[v].from = nil
		}
	}
}

func (s *Scene) linkContacts(contacts []constraint.Contact) {
	if s.last == nil {
		s.last, s.presses = make([]int32, s.movers), make([]press, s.movers)
	}
	clear(s.last)
	s.meets = s.meets[:0]
	for i := range contacts {
		c := &contacts[i]
		for k, v := range c.V[:c.Count] {
			if weight := c.Weight[k]; max(weight, -weight) > leastBearing {
				s.meets = append(s.meets, meeting{int32(i), s.last[v], float32(math.Copysign(1, float64(weight)))})
				s.last[v] = int32(len(s.meets))
			}
		}
	}
}

func (s *Scene) slackOf(c *constraint.Contact) float32 { return c.Normal.Dot(c.At(s.Start)) + c.Offset }

// spread queues the vertices that a free body bears on, nearest layer first.
func (s *Scene) spread(free *Surface, contacts []constraint.Contact) {
	s.queue = s.queue[:0]
	bear := func(c *constraint.Contact, side float32, p press) {
		for k, v := range c.V[:c.Count] {
			old := &s.presses[v]
			if side*c.Weight[k] <= leastBearing || old.from != nil && (old.layers < p.layers || old.slack <= p.slack) {
				continue
			}
			if old.from == nil {
				s.queue = append(s.queue, v)
			}
			*old = p
			if p.behind < 0 {
				old.top = v
			}
		}
	}
	for i := range contacts {
		if c := &contacts[i]; c.Rigid == free.Rigid {
			bear(c, 1, press{c, s.slackOf(c), -1, -1, 0})
		}
	}
	for i := 0; i < len(s.queue); i++ { //nolint:intrange // it grows
		v := s.queue[i]
		p := s.presses[v]
		for at := s.last[v]; at > 0; at = s.meets[at-1].next {
			m := s.meets[at-1]
			if c := &contacts[m.contact]; c.Against == 0 && m.side*c.Normal.Dot(p.from.Normal) < -facingCos {
				bear(c, -m.side, press{p.from, p.slack + s.slackOf(c), p.top, v, p.layers + 1})
			}
		}
	}
}

// findSupports adds the colliders that a vertex is pressed toward. Of two free bodies, the first finds the second.
func (s *Scene) findSupports(free *Surface, v int32, contacts []constraint.Contact) {
	p, f := &s.presses[v], s.owner[v]
	add := func(other *Surface, normal vec.V, slack float64) {
		outward := p.from.Normal.V()
		if normal.Dot(outward) > -facingCos || other.Deforms || other.Rigid > 0 && other.Rigid <= free.Rigid {
			return
		}
		if other.Kind == Round && free.Kind != Round {
			normal = outward.Neg()
		}
		friction := [2]float64{float64(p.from.Friction), math.Sqrt(f.frictionAt(v) * other.Friction)}
		s.found = append(s.found, Sandwich{free, other, free.Center.Add(p.from.Arm.V()), outward, normal, float64(p.slack) + slack, f.Radius, friction, p.top, v})
	}
	for at := s.last[v]; at > 0; at = s.meets[at-1].next {
		if c := &contacts[s.meets[at-1].contact]; c.Against > 0 && s.owner[c.Against].Kind != Plane {
			add(s.owner[c.Against], c.Normal.V(), float64(s.slackOf(c)))
		}
	}
	// Cloth that hangs still over a plane has no contact with it yet.
	for _, plane := range s.surfaces {
		if plane.Kind == Plane && !f.ignores(plane) {
			space := plane.plane(s.Start)
			add(plane, space.normal, space.height(s.Start[v])-f.radiusAt(v)-plane.Radius)
		}
	}
}

// Filling appends a sandwich's vertices, one from each layer.
func (s *Scene) Filling(w *Sandwich, vertices []int32) []int32 {
	for v := w.vertex; v >= 0; v = s.presses[v].behind {
		vertices = append(vertices, v)
	}
	return vertices
}

// Relent reports whether [Scene.Resolve] let the first collision through, and forgets that it did, for a step that is to be taken again.
func (s *Scene) Relent() bool {
	if s.Tangled || !s.gaveWay {
		return false
	}
	s.gaveWay, s.doubted = false, s.doubted[:0]
	return true
}
