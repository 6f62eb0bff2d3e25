package collide

import "github.com/drape/drape/physic/internal/kernel"

// terms are the distances at which two surfaces meet, in metres.
type terms struct {
	core      float64 // how far their features are within them
	thickness float64 // the gap that they keep
	margin    float64 // the part of that which is a collider's
	spacing   float64 // the shorter of their edges
	fall      float64 // how much nearer they may come in a step, from rest
}

func termsOf(a, b *Surface) terms {
	t := terms{core: a.Core + b.Core, thickness: a.Radius + b.Radius, spacing: a.Spacing}
	if a.Kind != Deformable || b.Kind == Deformable && b.Spacing < a.Spacing {
		t.spacing = b.Spacing
	}
	for _, f := range [2]*Surface{a, b} {
		if f.Kind != Deformable {
			t.margin = f.Radius
		}
	}
	t.fall = min(a.Ahead+b.Ahead, mostAhead*t.spacing)
	return t
}

// between returns the terms of two leaves. Cloth keeps no more from itself than its triangles
// are wide, since every triangle would otherwise be in contact with many around it.
func (t terms) between(a, b *leaf) terms {
	if narrower(a, b, float32(t.thickness)) {
		t.thickness = float64(max(a.width, b.width))
	}
	return t
}

func narrower(a, b *leaf, thickness float32) bool {
	return a.width < thickness && b.width < thickness && a.surface == b.surface
}

func (s *Scene) termsOfPair(p *Pair) terms {
	a, b := p.leaves()
	return termsOf(s.owner[p.V[0]], s.owner[p.V[3]]).between(&s.leaves[a], &s.leaves[b])
}

// rim returns the gap that edges keep, and vertices beside a face.
func (t terms) rim() float64 { return rimShare*t.thickness + (1-rimShare)*t.margin }

// floor returns that of the filter, which works in float32 and so asks for a little more.
func (t terms) floor() float32 { return float32(t.core*(1+1e-5) + 1.1*skinShare*t.thickness) }

// near returns the distance within which a pair that does not move is near.
func (t terms) near() float64 {
	if t.core > 0 { // vertices have their own contacts with a round collider
		return t.core + nearFactor*t.rim() + t.fall
	}
	return nearFactor*t.thickness + t.fall
}

// reach is the part of some terms that listing pairs needs, in metres.
type reach struct{ near, mostAhead, thickness, spacing float32 }

func (t terms) reach() reach {
	return reach{float32(t.near()), float32(mostAhead * t.spacing), float32(t.thickness), float32(t.spacing)}
}

func (r reach) furthest() float32 { return r.near + r.mostAhead }

// needed returns the distance within which a pair may be near, if its leaves move by some metres against each other.
func (r reach) needed(motion float32) float32 {
	if ahead := (kernel.Sliding + kernel.Closing) * motion; ahead < r.mostAhead {
		return r.near + ahead
	}
	return r.furthest()
}
