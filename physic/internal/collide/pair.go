package collide

import (
	"math"

	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/state"
)

// madeContact says how a near pair became a contact.
type madeContact struct {
	pair    int32
	weights [4]float32
}

// pairing is what the pairs between two surfaces have in common.
type pairing struct {
	terms
	first, second  *Surface
	give, friction float32
}

func pairingOf(a, b *Surface) pairing {
	t := termsOf(a, b)
	return pairing{t, a, b, float32(t.spacing * min(a.give(), b.give())), float32(math.Sqrt(a.Friction * b.Friction))}
}

func (s *Scene) constrainPairs(at *state.State, set *constraint.Set, seconds float64) {
	var m pairing
	var t terms
	leaves := uint64(math.MaxUint64)
	for i := range s.Near {
		p := &s.Near[i]
		if first, second := s.owner[p.V[0]], s.owner[p.V[3]]; (first != m.first || second != m.second) && (first != m.second || second != m.first) {
			m, leaves = pairingOf(first, second), math.MaxUint64
		}
		if p.Key>>16 != leaves {
			a, b := p.leaves()
			t, leaves = m.between(&s.leaves[a], &s.leaves[b]), p.Key>>16
		}
		var g gap
		kept := s.planeOf(p, &g, &t, at, seconds)
		if kept == 0 {
			continue
		}
		c := newContact(set)
		s.setContact(c, p.V[:], g.weights[:], g.normal, seconds)
		c.Offset, c.Give, c.Friction = c.Offset-float32(t.core+kept), m.give, m.friction
		if m.first.Grip != nil || m.second.Grip != nil {
			c.Friction = float32(math.Sqrt(s.owner[p.V[0]].frictionAt(p.V[:p.Split]...) * s.owner[p.V[3]].frictionAt(p.V[p.Split:]...)))
		}
		p.resume(c)
		s.constrained = append(s.constrained, madeContact{int32(i), [4]float32{float32(g.weights[0]), float32(g.weights[1]), float32(g.weights[2]), float32(g.weights[3])}})
	}
}

// planeOf finds the point and the normal of a pair's constraint. It returns the gap to keep there, or 0 if it needs none.
func (s *Scene) planeOf(p *Pair, g *gap, t *terms, at *state.State, seconds float64) (kept float64) {
	var start, end quad
	start.gather(&p.V, s.Start)
	g.measure(&start, p.Split)
	kept = s.keptGap(p, g, &start, t) * s.thinningOf(p)
	if g.distance == 0 || kept == 0 || s.Tangled && s.released(p, g) {
		return 0
	}
	distant := (!g.inner || p.Split == 2) && g.distance > t.within(kept)
	if !distant && (p.Split == 1 && t.core == 0 || p.Weights == [4]float32{}) {
		return kept
	}
	for k, v := range &p.V {
		if v < s.movers {
			end[k] = start[k].Plus(seconds, at.V[v].V())
		} else {
			end[k] = s.End[v].V()
		}
	}
	if !distant {
		g.ease(p, &start, &end, t)
		return kept
	}
	// A plane through a distant edge would stand in the way of cloth that slides past
	// it. Such a pair gets the plane of where it will meet, if it will meet at all.
	if !g.collides(&start, &end, p.Split, t.core+kept, t.core+1.1*kept) {
		return 0
	}
	return kept
}

// ease moves the point of contact only part of the way from where it was, unless
// the pair is moving. A face on a ball, or an edge along another, tips a little and
// its nearest point moves far. Followed at once, that rocks it back and forth for ever.
func (g *gap) ease(p *Pair, start, end *quad, t *terms) {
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
