package physic

import (
	"fmt"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/solver"
)

// pinSet is a body's pins, vertex by vertex.
type pinSet struct {
	known  []Pin // a copy of those it was made from
	groups []pinGroup
	fixed  []bool // per vertex
}

type pinGroup struct {
	*Pin
	center   vec.V // what its keys turn about
	carrier  *rigidBody
	released bool
	holds    []hold
}

type hold struct {
	vertex int32
	place  vec.V   // in the world, or in the carrier's space, before any keys
	slack  float64 // m; 0 for a fixed vertex
	graft  *graft  // if the carrier deforms
}

func samePin(a, b Pin) bool {
	return a.Weight == b.Weight && a.Reach == b.Reach && a.Follow == b.Follow && a.Release == b.Release &&
		slices.Equal(a.Vertices, b.Vertices) && slices.Equal(a.Weights, b.Weights) && slices.Equal(a.Keys, b.Keys)
}

// sync makes the set match the wanted pins, and reports whether the fixed vertices changed.
func (s *pinSet) sync(d *deformable, wanted []Pin, w *World) (refixed bool, err error) {
	changed := s.fixed == nil || !slices.EqualFunc(s.known, wanted, samePin)
	if changed {
		if err := s.rebuild(d, wanted, w); err != nil {
			return false, err
		}
	}
	for i := range s.groups {
		g := &s.groups[i]
		released := g.Release > 0 && w.stats.Time >= g.Release-1e-9 || g.carrier != nil && g.carrier.removed
		changed, g.released = changed || released != g.released, released
	}
	if !changed {
		return false, nil
	}
	fixed := make([]bool, len(d.surface.Rest))
	for _, g := range s.groups {
		for _, h := range g.holds {
			fixed[h.vertex] = fixed[h.vertex] || !g.released && h.slack == 0
		}
	}
	refixed, s.fixed = !slices.Equal(fixed, s.fixed), fixed
	return refixed, nil
}

// rebuild holds new vertices where they are, and the others where they were held.
func (s *pinSet) rebuild(d *deformable, wanted []Pin, w *World) error {
	type key struct {
		vertex  int32
		carrier *rigidBody
	}
	before := map[key]hold{}
	for _, g := range s.groups {
		for i := 0; i < len(g.holds) && !g.released; i++ {
			before[key{g.holds[i].vertex, g.carrier}] = g.holds[i]
		}
	}
	known, groups := slices.Clone(wanted), make([]pinGroup, len(wanted))
	for i := range known {
		pin := &known[i]
		if err := pin.check(len(d.index)); err != nil {
			return err
		}
		pin.Vertices, pin.Weights, pin.Keys = slices.Clone(pin.Vertices), slices.Clone(pin.Weights), slices.Clone(pin.Keys)
		g := pinGroup{Pin: pin}
		if pin.Follow != nil {
			g.carrier = w.rigids.find(pin.Follow)
			if g.carrier == nil {
				return fmt.Errorf("a pin follows %q, which is not in the world", pin.Follow.Name)
			}
		}
		box, seen, grafter := vec.EmptyBox(), map[int32]bool{}, grafter{body: g.carrier}
		for k, position := range pin.Vertices {
			vertex, weight := d.index[position], pin.weightOf(k)
			if vertex < 0 || weight == 0 || seen[vertex] {
				continue
			}
			h, held := before[key{vertex, g.carrier}]
			if !held {
				h = grafter.hold(vertex, d.position(vertex))
			}
			h.slack = 0
			if weight < 0.999 {
				h.slack = (1 - weight) * pin.reachOn(d)
			}
			seen[vertex], g.holds = true, append(g.holds, h)
			box.Grow(h.place)
		}
		g.center = box.Center()
		groups[i] = g
	}
	s.known, s.groups = known, groups
	return nil
}

func (p *Pin) weightOf(k int) float64 {
	weight := p.Weight
	if weight == 0 {
		weight = 1
	}
	if p.Weights != nil {
		weight *= float64(p.Weights[k])
	}
	return weight
}

func (p *Pin) reachOn(d *deformable) float64 {
	if p.Reach > 0 {
		return p.Reach
	}
	return d.body.Model.Extent / 4
}

// frameAt returns the map from a group's places to the world, at one end of a step.
func (g *pinGroup) frameAt(m moment, end int) pose {
	frame := keyPose(g.Keys, m.seconds, g.center)
	if g.carrier != nil {
		frame = g.carrier.step[end].after(frame)
	}
	return frame
}

// catchUpSpeed, in body lengths a second, is how fast a pin that contact held back returns to its path.
const catchUpSpeed = 2

// constrain adds the pins to a system's constraints for a step.
func (s *pinSet) constrain(d *deformable, step interval) {
	system, origin, seconds := &d.island.system, d.island.origin, step.length
	for i := range s.groups {
		g := &s.groups[i]
		if g.released {
			continue
		}
		first, last := g.frameAt(step.from, 0), g.frameAt(step.to, 1)
		for _, h := range g.holds {
			from, to := first.apply(h.placeAt(step.from)).Sub(origin), last.apply(h.placeAt(step.to)).Sub(origin)
			vertex, velocity := int32(d.body.First)+h.vertex, to.Sub(from).Scale(1/seconds)
			if h.slack > 0 {
				system.Leashes = append(system.Leashes, d.leash(vertex, from, velocity, h.slack))
				continue
			}
			if behind := from.Pack().Sub(system.X[vertex]).V(); behind != (vec.V{}) {
				velocity = velocity.Plus(min(1/seconds, catchUpSpeed*d.body.Model.Extent/behind.Len()), behind)
			}
			system.V[vertex] = velocity.Pack()
			if velocity != (vec.V{}) {
				system.Driven = append(system.Driven, solver.Driven{V: vertex, Velocity: velocity.Pack()})
			}
		}
	}
}

// leash returns a leash on one vertex.
func (d *deformable) leash(vertex int32, anchor, velocity vec.V, length float64) solver.Leash {
	return solver.Leash{
		Point:  solver.Point{V: [4]int32{vertex}, Weight: [4]float32{1}, Count: 1, Drift: velocity.Scale(-1).Pack()},
		Anchor: anchor.Pack(), Length: float32(length), MaxForce: huge, Give: float32(d.body.Model.Spacing / 4),
	}
}

// turning returns the fastest that the pins' keys turn in an interval, in degrees a second.
func (s *pinSet) turning(frame interval) (fastest float64) {
	for _, g := range s.groups {
		fastest = max(fastest, keyTurning(g.Keys, frame))
	}
	return fastest
}
