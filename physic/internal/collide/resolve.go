package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/state"
)

// resolver is the scratch space of [Scene.Resolve].
type resolver struct {
	load     []vec.Packed // W is each deformable vertex's inverse mass
	changed  []int32      // per vertex, the last round that moved it
	rigids   []constraint.Rigid
	seconds  float64
	round    int32
	proposed []vec.Packed // End, as the solver left it
	leeway   float64      // how far from there a vertex may be pushed, as a part of an edge
	zones
	wasFlat   []bool
	disturbed []int32 // the leaves that were moved

	// What is handed to a response lives here, since it would escape to the heap.
	pair Pair
	gap  gap
}

// Resolve changes End, after a sweep that found collisions, until a sweep finds
// none. Free rigid bodies get the reaction in their velocities.
func (s *Scene) Resolve(found Outcome, at *state.State, set *constraint.Set, seconds float64) {
	s.load, s.rigids, s.seconds, s.members = at.Load, set.Rigids, seconds, s.members[:0]
	s.changed = slices.Grow(s.changed[:0], len(s.End))[:len(s.End)]
	// Without a limit, cloth in a wedge would be squirted out of it.
	s.proposed, s.leeway = append(s.proposed[:0], s.End[:s.movers]...), 0.1+2*max(found.Depth, 0)
	safe := s.respond(gentleSweeps, gentleRounds, s.pushApart)
	if !safe {
		s.resetZones(int(s.movers))
		s.respond(math.MaxInt, 1<<30, s.freeze)
	}
}

// respond settles and sweeps in turn, until that changes nothing or nothing collides.
func (s *Scene) respond(sweeps int, rounds int32, fix response) (safe bool) {
	for i := 0; i < sweeps && !safe && !pool.Closed(s.Done); i++ {
		changed := s.settle(rounds, fix)
		if !changed {
			break
		}
		safe = s.sweepAgain().Collisions == 0
	}
	return safe
}

// sweepAgain is [Scene.Sweep] for only the chunks that what was moved can affect.
func (s *Scene) sweepAgain() Outcome {
	if !s.searches() {
		return s.sweepPlanes()
	}
	s.wasFlat = append(s.wasFlat[:0], s.flat...)
	s.fit(true)
	s.disturbed = s.disturbed[:0]
	for i := 0; i < len(s.leaves) && s.leaves[i].surface.Kind == Deformable; i++ {
		if s.flat[i] != s.wasFlat[i] || s.leaves[i].refitted {
			s.disturbed = append(s.disturbed, int32(i))
		}
	}
	furthest := 0.0
	for _, f := range s.surfaces {
		if f.Kind == Deformable {
			furthest = max(furthest, termsOf(f, f).furthest())
		}
	}
	for i := range s.chunks {
		if c := &s.chunks[i]; !c.done || s.reachesDisturbed(c, s.grid.Reach(furthest)) {
			c.reset()
		}
	}
	return s.search()
}

func (s *Scene) reachesDisturbed(c *chunk, r kernel.Reach) bool {
	all := around(s.leaves[c.first:c.end], r)
	for _, j := range s.disturbed {
		if j < c.first || !all.Meets(&s.leaves[j].Sweep) {
			continue
		}
		grown := s.leaves[j].Grow(r)
		for i := c.first; i < min(c.end, j+1); i++ {
			if grown.Meets(&s.leaves[i].Sweep) {
				return true
			}
		}
	}
	return false
}

// response deals with one collision, and reports whether it changed anything.
type response func(vertices []int32, g *gap) bool

// settle responds to the pairs that collide, in rounds. The first looks at those that
// the sweep flagged, and each other at those that the last moved. It reports whether anything changed.
func (s *Scene) settle(rounds int32, fix response) (changed bool) {
	clear(s.changed)
	for s.round = 1; s.round <= rounds && !pool.Closed(s.Done); s.round++ {
		responded := s.respondToPlanes(fix)
		for i := range s.chunks {
			responded = s.respondInChunk(&s.chunks[i], fix) || responded
		}
		if !responded {
			break
		}
		changed = true
		s.moveZones()
	}
	for i := 0; s.round > rounds && i < len(s.chunks); i++ { // no round has looked at the last one's moves
		s.chunks[i].done = false
	}
	return changed
}

func (s *Scene) respondInChunk(c *chunk, fix response) (responded bool) {
	moved := func(slot kernel.Slot) int32 { return s.changed[vertexAt(slot)] }
	for kind, quads := range c.quads {
		for i := range quads {
			q := &quads[i]
			if s.round == 1 && (c.outcome.Collisions == 0 || c.distances[kind][i] != kernel.Flagged) ||
				max(moved(q.Slot[0]), moved(q.Slot[1]), moved(q.Slot[2]), moved(q.Slot[3])) < s.round-1 {
				continue
			}
			p := &s.pair
			p.set(q, kind)
			c.done = c.done && s.round == 1
			var start, end quad
			s.follow(p, &start, &end)
			if s.narrowPhase(p, &start, &end, s.termsOfPair(p), &s.gap) == collision {
				responded = fix(p.V[:], &s.gap) || responded
			}
		}
	}
	return responded
}

// pushApart moves the ends along the normal, as an inelastic impulse would.
func (s *Scene) pushApart(vertices []int32, g *gap) bool {
	short, inverseMass := g.distance, 0.0
	for k, v := range vertices {
		short -= g.weights[k] * g.normal.Dot(s.End[v].V())
		if v < s.movers {
			inverseMass += g.weights[k] * g.weights[k] * float64(s.load[v].W)
		}
	}
	if inverseMass == 0 {
		return false
	}
	// A lever that is nearly fixed must not fling its free end.
	lightest := 0.0
	for _, v := range vertices {
		if v >= s.movers {
			continue
		}
		if float64(s.End[v].Sub(s.proposed[v]).Len()) > s.leeway*s.owner[v].Spacing {
			return false
		}
		lightest = max(lightest, float64(s.load[v].W))
	}
	impulse := max(short, 0.1*(g.distance-termsOf(s.owner[vertices[0]], s.owner[vertices[len(vertices)-1]]).core)) / max(inverseMass, 0.05*lightest)
	for k, v := range vertices {
		if v < s.movers && g.weights[k] != 0 {
			s.End[v].Push(float32(impulse*g.weights[k])*s.load[v].W, g.normal.Pack())
			s.changed[v] = s.round
		} else if f := s.owner[v]; f.Rigid > 0 {
			// A light body gets less than its due, which would overshoot.
			r := &s.rigids[f.Rigid-1]
			share := impulse * g.weights[k] / s.seconds / max(1, 2*r.InverseMass/inverseMass)
			r.Strike(g.normal.Scale(-share).Pack(), s.Start[v].V().Sub(f.Center).Pack())
		}
	}
	return true
}
