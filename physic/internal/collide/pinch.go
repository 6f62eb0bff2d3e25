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
	closed []Pinch // in this step
	caught []bool  // per deformable vertex: it is the nearest to one of those
}

// jaw is a collider as a point of cloth finds it.
type jaw struct {
	normal, velocity vec.Packed
	height           float32 // m, at the end of the step if the point stays; negative inside
}

// vertex returns the one that is nearest to a pinch.
func (p *Pinch) vertex() int32 { return p.V[slices.Index(p.Weight[:], slices.Max(p.Weight[:]))] }

// isJaw reports whether a surface has an inside, and cloth cannot move it.
func (f *Surface) isJaw() bool {
	return f.Rigid == 0 && (f.Kind == Plane || f.Kind == Round || f.Kind == Mesh && f.Solid)
}

func (s *Scene) openPinches() {
	for i := range s.closed {
		s.caught[s.closed[i].vertex()] = false
	}
	s.closed = s.closed[:0]
}

// constrainPinches replaces the contacts of pinched cloth by a pull toward where the colliders carry it.
func (s *Scene) constrainPinches(at *state.State, set *constraint.Set, seconds float64) {
	s.openPinches()
	if !slices.ContainsFunc(s.surfaces, func(f *Surface) bool { return f.Scripted }) && len(s.Pinches) == 0 {
		return
	}
	s.fitSolids()
	for _, p := range s.Pinches {
		s.flypaper(at, set, p, seconds, true)
	}
	for _, single := range [2]bool{true, false} { // a vertex is the firmer hold
		for i := range set.Contacts {
			c := &set.Contacts[i]
			first := s.owner[c.Against]
			if c.Against == 0 || (c.Count == 1) != single || !first.Scripted || !first.isJaw() || c.Gap(s.Start, nil, float32(seconds)) > 0 {
				continue
			}
			for _, second := range s.surfaces {
				if second != first && second.isJaw() {
					s.flypaper(at, set, Pinch{c.Point, [2]int32{first.first, second.first}}, seconds, false)
				}
			}
		}
	}
	for i := 0; len(s.closed) > 0 && i < len(set.Contacts); i++ {
		if c := &set.Contacts[i]; c.Against > 0 && s.owner[c.Against].Kind != Plane && s.anyCaught(c.V[:c.Count]) {
			c.Give, c.Force, c.Shear = 0, 0, vec.Packed{}
		}
	}
}

// flypaper makes a point follow two colliders, if it is pinched between them. A pinch closes
// where they face each other and leave half the thickness, and lasts until they leave all of it.
func (s *Scene) flypaper(at *state.State, set *constraint.Set, p Pinch, seconds float64, old bool) {
	v := p.vertex()
	f, first, second := s.owner[v], s.owner[p.Jaws[0]], s.owner[p.Jaws[1]]
	if s.caught[v] || f.ignores(first) || f.ignores(second) {
		return
	}
	room, place := float32(f.Radius), p.At(s.Start)
	if old {
		room *= 2
	}
	b := s.gauge(second, place, float32(f.Spacing)+room, seconds)
	if b.height == math.MaxFloat32 && !old {
		return
	}
	a := s.gauge(first, place, max(0, room-b.height)+float32(f.Spacing), seconds)
	if !(a.height+b.height < room) || !old && a.normal.Dot(b.normal) > pinchCos {
		return
	}
	s.limitStrain(set)
	s.closed, s.caught[v] = append(s.closed, p), true

	share := float32((first.Friction + 1e-6) / (first.Friction + second.Friction + 2e-6)) // the rougher leads
	mean := a.velocity.Scale(share).Add(b.velocity.Scale(1 - share))
	for k, j := range [2]jaw{a, b} {
		if s.owner[p.Jaws[k]].Kind == Plane { // it keeps its contact
			mean = mean.Add(j.normal.Scale(j.normal.Dot(j.velocity.Sub(mean))))
		}
	}
	p.Drift = mean.Scale(-1)
	grip := float32(constraint.Unlimited)
	if first.Deforms || second.Deforms {
		grip = pinchGrip
	}
	s.follows(at, set, p.Point, grip, s.yields[v]*float32(math.Sqrt(f.Friction*max(first.Friction, second.Friction))))
}

// gauge measures a collider from a point. The height is infinite if the point is outside it and out of reach.
func (s *Scene) gauge(f *Surface, p vec.Packed, reach float32, seconds float64) (j jaw) {
	if f.Kind != Mesh {
		space := s.outside(f, p.V())
		j = jaw{space.normal.Pack(), f.velocityAt(p.V()).Pack(), float32(space.height(p))}
	} else if w, found := f.wayFrom(p, reach); found {
		j = jaw{w.normal, f.volume.MoveAt(&w.hit).Scale(float32(1 / seconds)), w.height}
	} else {
		return jaw{height: math.MaxFloat32}
	}
	j.height -= j.normal.Dot(j.velocity) * float32(seconds)
	if j.height > reach {
		j.height = math.MaxFloat32
	}
	return j
}

// follows pulls a point along with its drift, with some friction times a grip in m/s2.
func (s *Scene) follows(at *state.State, set *constraint.Set, point constraint.Point, grip, friction float32) {
	if inverseMass := point.InverseMass(at.Load); inverseMass > 0 {
		set.MaxDistances = append(set.MaxDistances, constraint.MaxDistance{
			Point: point, Anchor: point.At(s.Start), MaxForce: grip * friction / inverseMass, Give: friction * float32(scriptedGive*s.owner[point.V[0]].Spacing),
		})
	}
}

func (s *Scene) anyCaught(vertices []int32) bool {
	return slices.ContainsFunc(vertices, func(v int32) bool { return v < s.movers && s.caught[v] })
}

// pinched reports whether a pair is a collider and cloth that has nowhere to go: it is pinched, or
// the collider moves and it is sunk in one. To insist would only fling the cloth about.
func (s *Scene) pinched(p *Pair) bool {
	if len(s.closed) == 0 && !s.Tangled {
		return false
	}
	f := s.owner[max(p.V[0], p.V[3])]
	isSunk := func(v int32) bool { return v < s.movers && s.marks[v]&sunk != 0 }
	return f.isJaw() && s.anyCaught(p.V[:]) || f.Solid && !f.Still && slices.ContainsFunc(p.V[:], isSunk)
}

// keepPinches remembers the pinches, and has the next sweep look for the crossings that they have made.
func (s *Scene) keepPinches() {
	s.Pinches = append(s.Pinches[:0], s.closed...)
	for i := range s.closed {
		if p := &s.closed[i]; s.owner[p.Jaws[0]].swept() || s.owner[p.Jaws[1]].swept() {
			s.gaveWay = true
			s.suspect(p.V[:p.Count])
		}
	}
}
