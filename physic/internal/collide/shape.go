package collide

import (
	"math"
	"slices"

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
	space, round, spins := s.outside(shape, vec.V{}), shape.Kind == Round, shape.Spin != vec.V{}
	friction, give := float32(math.Sqrt(f.Friction*shape.Friction)), float32(f.Spacing*shape.give())
	s.nearShape = s.verticesNear(s.nearShape[:0], at, f, shape, float32(spare), float32(seconds))
	set.Contacts = slices.Grow(set.Contacts, len(s.nearShape))
	for _, v := range s.nearShape {
		p := s.Start[v].V()
		if round {
			space = s.outside(shape, p)
			move := at.V[v].V().Sub(shape.velocityAt(p)).Scale(seconds)
			gap, approach := space.height(s.Start[v])-f.Radius-shape.Radius, -move.Dot(space.normal)
			if gap > 0 && approach > 0 { // face where it will arrive, or a vertex that passes by would be stopped
				space = s.outside(shape, p.Plus(min(1, gap/approach), move))
			}
			slide = max(slide, move.Dot(move)-approach*approach)
		}
		onShape, c := p.Plus(-space.height(s.Start[v]), space.normal), newContact(set)
		c.V[0], c.Weight[0], c.Count, c.Friction, c.Give, c.Against, c.Rigid = v, 1, 1, friction, give, shape.first, shape.Rigid
		c.Drift, c.Arm = shape.velocityAt(onShape).Neg().Pack(), onShape.Sub(shape.Center).Pack()
		c.Normal, c.Offset = space.normal.Pack(), float32(-space.offset-f.radiusAt(v)-shape.Radius)
		if spins {
			c.Veer = shape.veerAt(onShape, space.normal).Neg().Pack()
		}
		if f.Grip != nil {
			c.Friction = float32(math.Sqrt(f.frictionAt(v) * shape.Friction))
		}
		s.touch(uint64(shape.first)<<32 | uint64(v)).resume(c)
	}
	// On a large ball, a plane serves for longer than an edge.
	return math.Sqrt(slide / (f.Spacing * max(f.Spacing, shape.Core)))
}

// verticesNear appends those of a surface that may come within a distance of a shape in some seconds.
func (s *Scene) verticesNear(near []int32, at *state.State, f, shape *Surface, spare, seconds float32) []int32 {
	origin, axis := s.Start[shape.first], s.Start[int(shape.first)+len(shape.Rest)-1].Sub(s.Start[shape.first])
	normal, along, round := axis.V().Unit().Pack(), axis.Scale(1/(axis.Dot(axis)+kernel.Tiny)), shape.Kind == Round
	velocity, spin, core := shape.velocityAt(origin.V()).Pack(), shape.Spin.Pack(), float32(shape.Core)
	spins := spin != vec.Packed{}
	for _, v := range f.vertices {
		away, move := s.Start[v].Sub(origin), at.V[v].Sub(velocity)
		if spins {
			move = move.Sub(spin.Cross(away))
		}
		var height, approach float32
		if round {
			if len(shape.Rest) > 1 {
				away = away.Sub(axis.Scale(float32(clamp01(float64(away.Dot(along))))))
			}
			distance := away.Len()
			height, approach = distance-core, -move.Dot(away)/(distance+kernel.Tiny)
		} else {
			height, approach = away.Dot(normal), -move.Dot(normal)
		}
		left := height - spare
		if approach > 0 {
			left -= kernel.Closing * seconds * approach
		}
		if !(left > 0 && left*left > kernel.Sliding*kernel.Sliding*seconds*seconds*move.Dot(move)) {
			near = append(near, v)
		}
	}
	return near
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
