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
	load      []vec.Packed // W is each deformable vertex's inverse mass
	changed   []int32      // per vertex, the last round that moved it
	rigids    []constraint.Rigid
	seconds   float64
	round     int32
	gently    bool
	responses int          // in this round
	proposed  []vec.Packed // End, as the solver left it
	leeway    float64      // how far from there a vertex may be pushed, as a part of an edge
	zones
	wasFlat   []bool
	disturbed []int32 // the leaves that were moved

	movedQuads      []kernel.Quad
	movedClearances []float32
	limits          kernel.Filter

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
	safe, stalled := false, false
	for i := 0; i < gentleSweeps && !safe && !stalled && !pool.Closed(s.Done); i++ {
		var changed bool
		changed, stalled = s.settle(true)
		if !changed {
			break
		}
		safe = s.sweepAgain().Collisions == 0
	}
	if !safe {
		s.resetZones(int(s.movers))
	}
	for !safe && !pool.Closed(s.Done) {
		changed, _ := s.settle(false)
		safe = !changed || s.sweepAgain().Collisions == 0
	}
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
	furthest := float32(0)
	for _, f := range s.surfaces {
		if f.Kind == Deformable {
			furthest = max(furthest, termsOf(f, f).reach().furthest())
		}
	}
	for i := range s.chunks {
		if c := &s.chunks[i]; !c.done || s.reachesDisturbed(c, s.grid.Steps(furthest)) {
			c.reset()
		}
	}
	return s.search()
}

func (s *Scene) reachesDisturbed(c *chunk, r kernel.Steps) bool {
	all := around(s.bounds[c.first:c.end])
	all = all.Grow(r)
	for _, j := range s.disturbed {
		if j < c.first || !all.Meets(&s.bounds[j].Sweep) {
			continue
		}
		grown := s.bounds[j].Grow(r)
		for i := c.first; i < min(c.end, j+1); i++ {
			if grown.Meets(&s.bounds[i].Sweep) {
				return true
			}
		}
	}
	return false
}

// respond deals with one collision, by pushing apart or by freezing.
func (s *Scene) respond(vertices []int32, g *gap) {
	if s.gently && s.pushApart(vertices, g) || !s.gently && s.freeze(vertices, g) {
		s.responses++
	}
}

// settle responds to the pairs that collide, in rounds. The first looks at those that the sweep flagged, and
// each other at those that the last moved. Gentle rounds stall if some in a row do not halve the collisions.
func (s *Scene) settle(gently bool) (changed, stalled bool) {
	clear(s.changed)
	s.gently = gently
	before := 0
	for s.round = 1; !pool.Closed(s.Done); s.round++ {
		s.responses = 0
		s.findMovedLeaves()
		s.respondToPlanes()
		for i := range s.chunks {
			s.respondInChunk(&s.chunks[i])
		}
		if s.responses == 0 {
			break
		}
		changed = true
		s.moveZones()
		if !gently || s.round%patientRounds != 1 {
			continue
		}
		stalled, before = s.round > 1 && 2*s.responses > before && s.responses > fewCollisions, s.responses
		if stalled || s.round > gentleRounds {
			for i := range s.chunks { // no round has looked at the last one's moves
				s.chunks[i].done = false
			}
			break
		}
	}
	return changed, stalled
}

// findMovedLeaves marks those with a vertex that the last round moved.
func (s *Scene) findMovedLeaves() {
	for i := 0; i < len(s.leaves) && s.leaves[i].surface.Kind == Deformable; i++ {
		s.leaves[i].moved = slices.ContainsFunc(s.leaves[i].slots(), s.justMoved)
	}
}

func (s *Scene) justMoved(v kernel.Slot) bool { return s.changed[vertexAt(v)] >= s.round-1 }

func (s *Scene) respondInChunk(c *chunk) {
	for kind, quads := range c.quads {
		clearances := c.clearances[kind]
		if s.round > 1 {
			quads, clearances = s.filterMoved(c, kind)
			c.done = c.done && len(quads) == 0
		} else if c.outcome.Collisions == 0 {
			break
		}
		for i := range min(len(quads), len(clearances)) {
			if clearances[i] != kernel.Unsure {
				continue
			}
			p := &s.pair
			p.set(&quads[i])
			var start, end quad
			s.follow(p, &start, &end)
			if s.narrowPhase(p, &start, &end, s.termsOfPair(p), &s.gap) == collision {
				s.respond(p.V[:], &s.gap)
			}
		}
	}
}

// filterMoved returns a chunk's pairs that the last round moved, and flags those that may now collide.
func (s *Scene) filterMoved(c *chunk, kind int) ([]kernel.Quad, []float32) {
	quads := s.movedQuads[:0]
	s.limits = kernel.Filter{Near: -math.MaxFloat32}
	for k := range c.runs {
		r := &c.runs[k]
		if !s.leaves[r.a].moved && !s.leaves[r.b].moved {
			continue
		}
		if r.cutoff > 0 {
			s.relist(c, r)
		}
		floor := termsOf(s.leaves[r.a].surface, s.leaves[r.b].surface).floor()
		for i := r.first[kind]; i < r.end[kind]; i++ {
			if q := &c.quads[kind][i]; slices.ContainsFunc(q.Slot[:], s.justMoved) {
				quads, s.limits.Floor = append(quads, *q), max(s.limits.Floor, floor)
			}
		}
	}
	count := len(quads)
	for len(quads)%filterLanes != 0 {
		quads = append(quads, kernel.Quad{})
	}
	s.movedQuads, s.movedClearances = quads, slices.Grow(s.movedClearances[:0], len(quads))[:len(quads)]
	s.kernels.Filter[kind](s.movedClearances, quads, &s.motion, &s.limits)
	return quads[:count], s.movedClearances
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
