package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/state"
)

// pincher is the scratch space for cloth that is caught between two colliders, neither of which can give way.
// It ignores both, and follows their mean motion until they part ("flypapering"; Baraff, Witkin and Kass, 2003).
type pincher struct {
	vices   []vice    // per deformable vertex
	pressed []int32   // those with a contact in their vice
	yields  []float32 // per deformable vertex, the part of their force that a moving body's contacts have
	pinches int       // how many of those are pinched
}

// vice is what presses on a vertex: one more than the index of each contact, or 0.
type vice struct {
	tightest, opposite int32
	gap                float32 // m that the tightest has at the end of the step, if the vertex stays
}

// Pinches returns how many vertices are caught between two colliders in this step.
func (s *Scene) Pinches() int { return s.pinches }

func (s *Scene) openPinches() {
	for _, v := range s.pressed {
		s.vices[v] = vice{}
	}
	s.pressed, s.pinches = s.pressed[:0], 0
}

// constrainPinches replaces the contacts of pinched vertices by a pull toward where the colliders carry them.
func (s *Scene) constrainPinches(at *state.State, set *constraint.Set, seconds float64) {
	s.openPinches()
	if !s.mayPinch() {
		return
	}
	s.findPinches(set.Contacts, float32(seconds))
	if s.pinches == 0 {
		return
	}
	s.findYields()
	for _, v := range s.pressed {
		if jaws := s.vices[v]; jaws.opposite > 0 {
			s.flypaper(at, set, v, &set.Contacts[jaws.tightest-1], &set.Contacts[jaws.opposite-1])
		}
	}
	for i := range set.Contacts {
		if c := &set.Contacts[i]; c.Against > 0 && s.owner[c.Against].Kind != Plane && s.anyPinched(c.V[:c.Count]) {
			c.Give, c.Force, c.Shear = 0, 0, vec.Packed{}
		}
	}
}

// mayPinch reports whether there are two colliders that cloth cannot move.
func (s *Scene) mayPinch() bool {
	jaws := 0
	for _, f := range s.surfaces {
		if f.Kind != Deformable && f.Rigid == 0 {
			jaws++
		}
	}
	return jaws > 1
}

// findPinches finds the vertices whose contacts face each other, and leave them under half their thickness.
func (s *Scene) findPinches(contacts []constraint.Contact, seconds float32) {
	for pass := range 2 {
		for i := range contacts {
			c := &contacts[i]
			if c.Against == 0 || c.Rigid > 0 {
				continue
			}
			gap := c.Gap(s.Start, nil, seconds)
			for k, v := range c.V[:c.Count] {
				switch jaws := &s.vices[v]; {
				case c.Weight[k]*float32(c.Count) < 1:
				case jaws.tightest == 0:
					*jaws, s.pressed = vice{tightest: int32(i + 1), gap: gap}, append(s.pressed, v)
				case gap < jaws.gap:
					jaws.tightest, jaws.gap = int32(i+1), gap
				case pass == 1 && jaws.opposite == 0 && gap+jaws.gap < -float32(s.owner[v].Radius):
					if first := &contacts[jaws.tightest-1]; first.Against != c.Against && first.Normal.Dot(c.Normal) < pinchCos {
						jaws.opposite = int32(i + 1)
						s.pinches++
					}
				}
			}
		}
	}
}

// flypaper makes a vertex follow two colliders, and the rougher one the more.
func (s *Scene) flypaper(at *state.State, set *constraint.Set, v int32, a, b *constraint.Contact) {
	f, first, second := s.owner[v], s.owner[a.Against], s.owner[b.Against]
	point, share := vertexPoint(v), float32((first.Friction+1e-6)/(first.Friction+second.Friction+2e-6))
	point.Drift = a.Drift.Scale(share).Add(b.Drift.Scale(1 - share))
	grip := float32(constraint.Unlimited)
	for _, c := range []*constraint.Contact{a, b} {
		if jaw := s.owner[c.Against]; jaw.Kind == Plane { // it keeps its contact
			point.Drift = point.Drift.Add(c.Normal.Scale(c.Normal.Dot(c.Drift.Sub(point.Drift))))
		} else if jaw.Deforms {
			grip = pinchGrip
		}
	}
	friction := float32(math.Sqrt(f.Friction * max(first.Friction, second.Friction)))
	s.follows(at, set, point, grip, friction*s.yields[v])
}

// follows pulls a vertex along with its drift, with some friction times a grip in m/s2.
func (s *Scene) follows(at *state.State, set *constraint.Set, point constraint.Point, grip, friction float32) {
	if v := point.V[0]; at.Load[v].W > 0 {
		set.MaxDistances = append(set.MaxDistances, constraint.MaxDistance{
			Point: point, Anchor: s.Start[v], MaxForce: grip * friction / at.Load[v].W, Give: friction * float32(scriptedGive*s.owner[v].Spacing),
		})
	}
}

func (s *Scene) anyPinched(vertices []int32) bool {
	return slices.ContainsFunc(vertices, func(v int32) bool { return v < s.movers && s.vices[v].opposite > 0 })
}

// pinched reports whether a pair is a collider and cloth that has nowhere to go: it is pinched, or
// the collider moves and it is sunk in one. To insist would only fling the cloth about.
func (s *Scene) pinched(p *Pair) bool {
	if s.pinches == 0 && !s.Tangled {
		return false
	}
	f := s.owner[max(p.V[0], p.V[3])]
	isSunk := func(v int32) bool { return v < s.movers && s.marks[v]&sunk != 0 }
	return f.Kind != Deformable && (s.anyPinched(p.V[:]) || f.Solid && !f.Still && slices.ContainsFunc(p.V[:], isSunk))
}

// doubtPinched has the next sweep look for the crossings that pinches have made.
func (s *Scene) doubtPinched() {
	if s.pinches == 0 || !slices.ContainsFunc(s.surfaces, func(f *Surface) bool { return f.Kind != Deformable && f.swept() }) {
		return
	}
	s.gaveWay = true
	for _, v := range s.pressed {
		if s.vices[v].opposite > 0 {
			s.doubted = append(s.doubted, v)
		}
	}
}

// findYields lets colliders pass through cloth that they would otherwise tear.
func (s *Scene) findYields() {
	s.yields = slices.Grow(s.yields[:0], int(s.movers))[:s.movers]
	for v := range s.yields {
		s.yields[v] = 1
	}
	for _, f := range s.surfaces {
		for i := range f.Edges {
			e := &f.Edges[i]
			from, to := f.first+e.V[0], f.first+e.V[1]
			d, length := s.Start[to].Sub(s.Start[from]), float32(e.Length)
			if d.Dot(d) > (1+yieldingStrain)*(1+yieldingStrain)*length*length {
				yield := max(0, 2-(d.Len()/length-1)/yieldingStrain)
				s.yields[from], s.yields[to] = min(s.yields[from], yield), min(s.yields[to], yield)
			}
		}
	}
}
