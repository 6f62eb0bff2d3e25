package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
)

// zones are impact zones: sets of vertices that all make the same move. No distance within one
// changes, so nothing in it collides. Zones only grow, so freezing always ends.
type zones struct {
	sets    unionfind.Sets
	state   []zone // at each set's root
	members []int32
}

type zone struct {
	move    vec.V
	mass    float64 // 0 for a vertex in no zone
	anchor  anchor
	pending bool     // it has changed since it last moved
	turner  *Surface // see byTurningCollider
}

// anchor ranks what decides a zone's move. The higher wins, and equals average.
type anchor uint8

const (
	byMomentum anchor = iota
	byPin
	byMovingCollider
	// The zone turns with the collider. On the way that is one affine map of both, so they cannot cross.
	byTurningCollider
	byStillCollider
)

func (z *zones) resetZones(vertices int) {
	z.sets.Reset(vertices)
	z.state, z.members = slices.Grow(z.state[:0], vertices)[:vertices], z.members[:0]
	clear(z.state)
}

func (z *zone) absorb(o zone) {
	switch {
	case o.anchor > z.anchor:
		z.move, z.anchor, z.turner = o.move, o.anchor, o.turner
	case o.anchor == z.anchor && z.anchor < byMovingCollider:
		z.move = z.move.Lerp(o.move, o.mass/(z.mass+o.mass))
	}
	z.mass += o.mass
}

// freeze joins a pair's vertices into one zone. If they are in one already and
// a collider still hits it, however it follows, the cloth is pinched, and contact gives way.
func (s *Scene) freeze(vertices []int32, g *gap) (changed bool) {
	root, collider := int32(-1), zone{}
	for k, v := range vertices {
		move := s.End[v].Sub(s.Start[v]).V()
		if v >= s.movers {
			collider.move, collider.anchor = collider.move.Plus(max(g.weights[k], -g.weights[k]), move), byMovingCollider
			collider.turner = s.owner[v]
			continue
		}
		if s.state[v].mass == 0 {
			s.members, changed = append(s.members, v), true
			s.state[v] = (zone{move: move, mass: 1, anchor: byPin})
			if s.load[v].W > 0 {
				s.state[v] = zone{move: move, mass: 1 / float64(s.load[v].W)}
			}
		}
		if other := s.sets.Find(v); root < 0 {
			root = other
		} else if other != root {
			merged := s.state[root]
			merged.absorb(s.state[other])
			root, changed = s.sets.Join(root, other), true
			s.state[root] = merged
		}
	}
	if collider.anchor == byMovingCollider && collider.move == (vec.V{}) {
		collider.anchor = byStillCollider
	}
	z := &s.state[root]
	tried := !changed && !z.pending // the zone has made its move, and that did not help
	if tried && collider.anchor == byMovingCollider && z.anchor == byMovingCollider && collider.turner.turns() {
		collider.anchor = byTurningCollider
	}
	if collider.anchor > z.anchor {
		z.absorb(collider)
		changed = true
	}
	if changed {
		z.pending = true
	} else if tried {
		s.gaveWay = true
		s.suspect(vertices)
	}
	return changed
}

// turns reports whether a collider's shape turns, as a ball's does not.
func (f *Surface) turns() bool { return f.Spin != (vec.V{}) && len(f.Rest) > 1 }

// moveZones gives each zone's move to its members.
func (s *Scene) moveZones() {
	for _, v := range s.members {
		z := &s.state[s.sets.Find(v)]
		z.pending = false
		end := s.Start[v].V().Add(z.move)
		if z.anchor == byTurningCollider {
			end = z.turner.carry(s.Start[v].V(), s.seconds)
		}
		if end.Pack() != s.End[v] {
			s.End[v], s.changed[v] = end.Pack(), s.round
		}
	}
}

// carry returns where a point that is fixed to a turning collider is some seconds later.
func (f *Surface) carry(p vec.V, seconds float64) vec.V {
	axis := f.Spin.Unit()
	sin, cos := math.Sincos(f.Spin.Len() * seconds)
	across := axis.Cross(p.Sub(f.Center))
	return p.Plus(seconds, f.Velocity).Plus(sin, across).Plus(1-cos, axis.Cross(across))
}
