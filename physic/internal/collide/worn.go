package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/state"
	"github.com/drape/drape/physic/internal/volume"
)

// wearer is the scratch space for contact with solids that deform. Such a solid may pass through itself
// and leave cloth nowhere to go, so it is a one-sided volume that only pushes, and with a limited force.
type wearer struct {
	// Sunk counts the vertices that were inside one, and not pinched, when the last step began.
	Sunk int

	probes                []probe // per deformable vertex
	stints                []stint
	vertexJob, featureJob pool.Job
	made                  []madeHold

	solid   *Surface
	at      *state.State
	elapsed float64 // s, the step's length
}

// probe is what a vertex knows of the solid in hand.
type probe struct {
	normal vec.Packed // W is its height over the surface, or infinite if it is not near
	left   float32    // m of that height that the step is likely to leave
	hint   int32      // the triangle
}

// stint is one thread's task, and what it found.
type stint struct {
	span
	packet  kernel.Packet
	between between
	holds   []madeHold
	sunk    int
	slide   float32
}

// madeHold is a hold and its constraint.
type madeHold struct {
	Hold
	contact constraint.Contact
	pinched bool // it is not pushed, and follows the surface
}

// findSunk gives a hold to each vertex that is inside a solid that deforms, however deep.
func (s *Scene) findSunk() {
	s.Holds, s.Sunk = s.Holds[:0], 0
	for _, solid := range s.surfaces {
		if !solid.yields() {
			continue
		}
		inside := s.fitVolume(solid, s.Start)
		for v := range s.movers {
			h := volume.Miss
			if !solid.ignores(s.owner[v]) && inside.Inside(s.Start[v]) {
				inside.Nearest(&h, s.Start[v], math.MaxFloat32)
			}
			if h.Triangle >= 0 {
				s.Holds, s.Sunk = append(s.Holds, Hold{Solid: solid.first, Vertex: v, Other: nearestHold, Triangle: h.Triangle}), s.Sunk+1
			}
		}
	}
}

// constrainWorn makes the constraints with solids that deform. It returns the fastest sliding on one, in edges.
func (s *Scene) constrainWorn(at *state.State, set *constraint.Set, seconds float64) (slide float64) {
	s.made, s.at, s.elapsed, s.Sunk = s.made[:0], at, seconds, 0
	for _, solid := range s.surfaces {
		if !solid.yields() {
			continue
		}
		if s.probes == nil {
			s.probes, s.vertexJob, s.featureJob = make([]probe, s.movers), s.holdVertices, s.holdFeatures
		}
		s.solid = solid
		s.fitVolume(solid, s.End)
		slide = max(slide, s.runStints(func(f *Surface) int { return len(f.vertices) }, s.vertexJob))
		s.runStints(func(f *Surface) int { return len(f.Edges) + len(f.Triangles) }, s.featureJob)
	}
	if len(s.made) > 0 {
		s.limitStrain(set)
	}
	for i := range s.made {
		m := &s.made[i]
		c := &m.contact
		c.Give *= min(s.yields[c.V[0]], s.yields[c.V[c.Count-1]])
		if !m.pinched {
			set.Contacts = append(set.Contacts, *c)
		} else if c.Count == 1 {
			s.follows(at, set, c.Point, pinchGrip, c.Friction*s.yields[c.V[0]])
		}
	}
	return slide
}

// runStints shares each deformable surface's items among the threads, and gathers what they find in order.
func (s *Scene) runStints(count func(*Surface) int, job pool.Job) (slide float64) {
	s.stints = s.stints[:0]
	for _, f := range s.surfaces {
		for first := 0; f.Kind == Deformable && !f.ignores(s.solid) && first < count(f); first += itemsPerStint {
			s.stints = slices.Grow(s.stints, 1)[:len(s.stints)+1]
			t := &s.stints[len(s.stints)-1]
			*t = stint{span: span{f, int32(first), int32(min(first+itemsPerStint, count(f)))}, holds: t.holds[:0]}
		}
	}
	s.pool.Run(len(s.stints), job)
	for i := range s.stints {
		t := &s.stints[i]
		s.made, s.Sunk, slide = append(s.made, t.holds...), s.Sunk+t.sunk, max(slide, float64(t.slide)/t.surface.Spacing)
	}
	return slide
}

// keepHolds remembers the holds, with what their contacts carried.
func (s *Scene) keepHolds(contacts []constraint.Contact) {
	s.Holds = s.Holds[:0]
	for i := range s.made {
		m := &s.made[i]
		m.Forces = Forces{}
		if !m.pinched {
			m.Forces, contacts = Forces{contacts[0].Force, contacts[0].Shear}, contacts[1:]
		}
		s.Holds = append(s.Holds, m.Hold)
	}
}

// holdReader reads the last step's holds on one solid, in order.
type holdReader struct {
	solid int32
	left  []Hold
	next  uint64 // the key of the first of those, or the highest if it is on another solid
}

// holdsFrom starts at a hold on the solid in hand.
func (s *Scene) holdsFrom(vertex, other int32) holdReader {
	i, _ := slices.BinarySearchFunc(s.Holds, Hold{Solid: s.solid.first, Vertex: vertex, Other: other}, compareHolds)
	r := holdReader{solid: s.solid.first}
	r.skipTo(s.Holds[i:])
	return r
}

func (r *holdReader) skipTo(left []Hold) {
	r.left, r.next = left, math.MaxUint64
	if len(left) > 0 && left[0].Solid == r.solid {
		r.next = left[0].key()
	}
}

// orNew returns what find did, or else a hold with no triangle.
func (r *holdReader) orNew(found *Hold, vertex, other int32) Hold {
	if found != nil {
		return *found
	}
	return Hold{Solid: r.solid, Vertex: vertex, Other: other, Triangle: -1}
}

// find returns a hold, or nil.
func (r *holdReader) find(key uint64) *Hold {
	if key < r.next {
		return nil
	}
	return r.take(key)
}

func (r *holdReader) take(key uint64) (found *Hold) {
	for ; r.next <= key; r.skipTo(r.left[1:]) {
		if r.next == key {
			found = &r.left[0]
		}
	}
	return found
}
