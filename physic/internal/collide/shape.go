package collide

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/state"
)

// halfSpace is the points p with normal . p >= offset.
type halfSpace struct {
	normal vec.V
	offset float64
}

func (f *Surface) plane(x []vec.Packed) halfSpace {
	origin := x[f.first].V()
	normal := x[f.first+1].V().Sub(origin).Unit()
	return halfSpace{normal, normal.Dot(origin)}
}

func (h halfSpace) height(p vec.Packed) float64 { return h.normal.Dot(p.V()) - h.offset }

// eachSinking visits the vertices that start above a plane and end too near it or below it.
func (s *Scene) eachSinking(visit func(vertex int32, plane *Surface, normal vec.V, goal, height float64)) {
	for _, plane := range s.surfaces {
		if plane.Kind != Plane {
			continue
		}
		before, after := plane.plane(s.Start), plane.plane(s.End)
		for _, f := range s.surfaces {
			skin, meets := skinShare*f.Radius, f.Kind == Deformable && !f.ignores(plane)
			for i := 0; meets && i < len(f.vertices); i++ {
				v := f.vertices[i]
				if height := after.height(s.End[v]); height < skin {
					if first := before.height(s.Start[v]); first >= 0 && height < first/2 {
						visit(v, plane, after.normal, max(2*skin, min(first, f.Radius)), height)
					}
				}
			}
		}
	}
}

func (s *Scene) sweepPlanes() (outcome Outcome) {
	s.eachSinking(func(v int32, _ *Surface, _ vec.V, _, height float64) {
		outcome.add(Outcome{Collisions: 1, Depth: -height / s.owner[v].Spacing})
	})
	return outcome
}

func (s *Scene) respondToPlanes() {
	s.eachSinking(func(v int32, plane *Surface, normal vec.V, goal, _ float64) {
		s.pair.V, s.gap = [4]int32{v, plane.first}, gap{weights: [4]float64{1, -1}, normal: normal, distance: goal}
		s.respond(s.pair.V[:2], &s.gap)
	})
}

// axisPoint returns the point of a round collider's segment that is nearest to p.
func (f *Surface) axisPoint(x []vec.Packed, p vec.V) vec.V {
	a := x[f.first].V()
	if len(f.Rest) == 1 {
		return a
	}
	axis := x[f.first+1].V().Sub(a)
	return a.Plus(clamp01(p.Sub(a).Dot(axis)/axis.Dot(axis)), axis)
}

// outside returns the tangent half-space of a plane or a round collider that faces p, at Start.
func (s *Scene) outside(f *Surface, p vec.V) halfSpace {
	if f.Kind == Plane {
		return f.plane(s.Start)
	}
	center := f.axisPoint(s.Start, p)
	normal := p.Sub(center).Unit()
	if normal == (vec.V{}) {
		normal.Y = 1
	}
	return halfSpace{normal, normal.Dot(center) + f.Core}
}

func (f *Surface) velocityAt(p vec.V) vec.V { return f.Velocity.Add(f.Spin.Cross(p.Sub(f.Center))) }

// veerAt returns the acceleration, along the surface, that a collider's spin gives a point.
func (f *Surface) veerAt(p, normal vec.V) vec.V {
	if f.Spin == (vec.V{}) {
		return vec.V{}
	}
	return f.Spin.Cross(f.Spin.Cross(p.Sub(f.Center))).Reject(normal)
}

// constrainShapes makes a constraint of each vertex that may reach a plane or a
// round collider within some seconds. It returns the fastest sliding on a round one, in edges.
func (s *Scene) constrainShapes(at *state.State, set *constraint.Set, seconds float64) (slide float64) {
	s.pending, s.unread = s.pending[:0], s.Touches
	for _, shape := range s.surfaces {
		for _, f := range s.surfaces {
			if f.Kind == Deformable && (shape.Kind == Plane || shape.Kind == Round) && !f.ignores(shape) {
				slide = max(slide, s.constrainShape(at, set, f, shape, seconds))
			}
		}
	}
	return slide
}

func (s *Scene) constrainShape(at *state.State, set *constraint.Set, f, shape *Surface, seconds float64) (slide float64) {
	// A vertex at rest can still be moved this far by gravity or by its neighbours.
	spare := 1.3*f.Radius + shape.Radius + 0.02*f.Spacing + 10*seconds*seconds
	space := s.outside(shape, vec.V{})
	c := constraint.Contact{
		Point:    constraint.Point{Weight: [4]float32{1}, Count: 1},
		Friction: float32(math.Sqrt(f.Friction * shape.Friction)), Give: float32(f.Spacing * shape.give()), Against: shape.first, Rigid: shape.Rigid,
	}
	for _, v := range f.vertices {
		p := s.Start[v].V()
		if shape.Kind == Round {
			space = s.outside(shape, p)
		}
		height, move := space.height(s.Start[v]), at.V[v].V().Sub(shape.velocityAt(p)).Scale(seconds)
		approach := -move.Dot(space.normal)
		if left := height - spare - kernel.Closing*max(approach, 0); left > 0 && left*left > kernel.Sliding*kernel.Sliding*move.Dot(move) {
			continue
		}
		if gap := height - f.Radius - shape.Radius; shape.Kind == Round {
			if gap > 0 && approach > 0 { // face where it will arrive, or a vertex that passes by would be stopped
				space = s.outside(shape, p.Plus(min(1, gap/approach), move))
			}
			slide = max(slide, move.Dot(move)-approach*approach)
		}
		onShape := p.Plus(-space.height(s.Start[v]), space.normal)
		c.V[0], c.Drift, c.Arm = v, shape.velocityAt(onShape).Scale(-1).Pack(), onShape.Sub(shape.Center).Pack()
		c.Normal, c.Offset, c.Veer = space.normal.Pack(), float32(-space.offset-f.radiusAt(v)-shape.Radius), shape.veerAt(onShape, space.normal).Neg().Pack()
		if f.Grip != nil {
			c.Friction = float32(math.Sqrt(f.frictionAt(v) * shape.Friction))
		}
		set.Contacts = append(set.Contacts, s.touch(uint64(shape.first)<<32|uint64(v)).resume(c))
	}
	// On a large ball, a plane serves for longer than an edge.
	return math.Sqrt(slide / (f.Spacing * max(f.Spacing, shape.Core)))
}

// touch lists a touch for this step, and returns its forces in the last. Keys must come in order.
func (s *Scene) touch(key uint64) Forces {
	touch := Touch{Key: key}
	for len(s.unread) > 0 && s.unread[0].Key <= key {
		if s.unread[0].Key == key {
			touch = s.unread[0]
		}
		s.unread = s.unread[1:]
	}
	s.pending = append(s.pending, touch)
	return touch.Forces
}

// Buried counts the vertices that start inside a plane or a round collider.
func (s *Scene) Buried() (count int) {
	for _, shape := range s.surfaces {
		for v := int32(0); v < s.movers && (shape.Kind == Plane || shape.Kind == Round); v++ {
			if s.outside(shape, s.Start[v].V()).height(s.Start[v]) < -s.owner[v].Radius && !shape.ignores(s.owner[v]) {
				count++
			}
		}
	}
	return count
}
