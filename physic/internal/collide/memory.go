package collide

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
)

// Memory is all that one step leaves for the next, besides positions.
type Memory struct {
	Near      []Pair  // the pairs that may touch in the next step, in order of their keys
	Touches   []Touch // likewise, for vertices on planes and round colliders
	Holds     []Hold  // likewise, for vertices and edges on solids that deform
	Pinches   []Pinch
	Crossings []Crossing
	Suspects  []int32 // vertices that may be inside a solid collider
	Tangled   bool    // sweeps look for crossings
	Unsure    bool    // and look everywhere, not just round the last ones
}

// Forces are what a contact carried in its last substep, in N.
type Forces struct {
	Normal float32
	Shear  vec.Packed
}

// Pair is a vertex and a triangle, or two edges.
type Pair struct {
	Key   uint64
	V     [4]int32
	Split int32 // how many of V are the first feature's: 1 or 2
	Forces
	Weights [4]float32 // of its last constraint; zero if it had none
}

// Touch is a vertex near a plane or a round collider.
type Touch struct {
	Key uint64 // the collider's first vertex, then the vertex
	Forces
	_ uint32 // so that it is saved as it lies in memory
}

// Hold is a point of cloth that is on or in a solid that deforms.
type Hold struct {
	Solid    int32 // its first vertex
	Vertex   int32 // or for an edge or a face, its surface's first
	Other    int32 // nearestHold or secondHold; or the number of the edge, or that of the face counting on from the edges
	Triangle int32
	Weights  [2]float32 // of the second and third vertices
	Squeezed bool       // see [Scene.squeezed]
	Forces
}

// holdKey orders one solid's holds as they are made: those of vertices first.
func holdKey(vertex, other int32) uint64 {
	return uint64(^uint32(other)>>31)<<63 | uint64(vertex)<<32 | uint64(other-nearestHold)
}

func (h *Hold) key() uint64 { return holdKey(h.Vertex, h.Other) }

func compareHolds(h, o Hold) int {
	return cmp.Or(cmp.Compare(h.Solid, o.Solid), cmp.Compare(h.key(), o.key()))
}

// Pinch is a point of cloth that is caught between two colliders.
type Pinch struct {
	constraint.Point
	Jaws [2]int32 // their first vertices
}

// Crossing is an edge that passes through a triangle.
type Crossing struct {
	Edge     [2]int32
	Opposite [2]int32 // the third corners of the triangles on the edge; -1 for none
	Triangle [3]int32
}

// Restore replaces the scene's memory, once Start holds the saved positions.
func (s *Scene) Restore(m Memory) error {
	valid := true
	check := func(least, end int32, vertices ...int32) {
		for _, v := range vertices {
			valid = valid && least <= v && v < end
		}
	}
	all := int32(len(s.Start))
	s.activate()
	for _, p := range m.Near {
		check(0, all, p.V[:]...)
		check(1, 3, p.Split)
		a, b := p.leaves()
		check(0, int32(len(s.leaves)), a, b)
	}
	for _, c := range m.Crossings {
		check(0, all, c.Edge[0], c.Edge[1], c.Triangle[0], c.Triangle[1], c.Triangle[2])
		check(-1, all, c.Opposite[:]...)
	}
	for _, h := range m.Holds {
		valid = valid && 0 <= h.Solid && h.Solid < all && s.owner[h.Solid].yields()
		if valid {
			check(0, int32(len(s.owner[h.Solid].Inside.Triangles)), h.Triangle)
		}
	}
	for _, p := range m.Pinches {
		check(0, s.movers, p.V[:]...)
		check(1, 5, p.Count)
		check(s.movers, all, p.Jaws[:]...)
		valid = valid && s.owner[p.Jaws[0]].isJaw() && s.owner[p.Jaws[1]].isJaw() && !math.IsNaN(float64(slices.Max(p.Weight[:])))
	}
	check(0, s.movers, m.Suspects...)
	if !valid {
		return errors.New("a contact names a vertex that the world does not have")
	}
	s.CopyFrom(&m)
	s.doubted, s.gaveWay = s.doubted[:0], false
	copy(s.End, s.Start)
	s.forget()
	return nil
}

// Layout is a fingerprint of how the scene numbers its vertices and features.
// A Memory means the same in two scenes that agree on it.
func (s *Scene) Layout() uint64 {
	const prime = 1099511628211 // FNV's
	sum := uint64(kernel.ClusterTriangles)
	for _, f := range s.surfaces {
		sum = (sum ^ uint64(f.first)) * prime
		if f.Deforms {
			sum *= prime
		}
		for _, t := range f.Triangles {
			for _, v := range t {
				sum = (sum ^ uint64(v)) * prime
			}
		}
	}
	return sum
}

// CopyFrom makes the memory the same as another, in its own arrays.
func (m *Memory) CopyFrom(o *Memory) {
	*m = Memory{
		append(m.Near[:0], o.Near...), append(m.Touches[:0], o.Touches...), append(m.Holds[:0], o.Holds...),
		append(m.Pinches[:0], o.Pinches...), append(m.Crossings[:0], o.Crossings...), append(m.Suspects[:0], o.Suspects...),
		o.Tangled, o.Unsure,
	}
}
