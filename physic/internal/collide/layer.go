package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/state"
)

// sorter puts cloths in the order of their layers, before the first frame. Cloths of different layers then do not
// collide. Each vertex looks along its normal instead, and takes the right side of any other layer that it sees.
type sorter struct {
	// Misplaced counts the vertices that were on a wrong side when the last step began.
	Misplaced int

	sorting bool
	layers  []layer
}

// layer is a cloth at Start.
type layer struct {
	*Surface
	x       []mgl32.Vec3
	faces   *bvh.Surface
	outward []vec.V   // per vertex
	widened []float32 // likewise: the part of an edge that it stands off besides, for having been on a crossing
	turned  []float64 // likewise: -1 where the faces' own normals point inward, and otherwise 1
}

// sorts reports whether two surfaces' layers put one over the other.
func sorts(a, b *Surface) bool { return a.Cloth && b.Cloth && a.Layer != b.Layer && !a.ignores(b) }

// FindMisplaced reports whether any cloth is on the wrong side of another layer.
func (s *Scene) FindMisplaced(at *state.State) bool {
	s.sorter = sorter{}
	for _, f := range s.surfaces {
		if slices.ContainsFunc(s.surfaces, func(other *Surface) bool { return sorts(f, other) }) {
			s.layers = append(s.layers, s.newLayer(f))
		}
	}
	s.constrainLayers(at, new(constraint.Set))
	return s.Misplaced > 0
}

// StartSorting follows [Scene.FindMisplaced]. The scene must then [Scene.Teleport].
func (s *Scene) StartSorting() { s.sorting = true }

// StopSorting lets the layers collide again, after a [Scene.Teleport].
func (s *Scene) StopSorting() { s.sorter = sorter{} }

// newLayer finds the outer side of each piece of a cloth, by a vote of its vertices.
func (s *Scene) newLayer(f *Surface) layer {
	n := len(f.Rest)
	l := layer{Surface: f, x: make([]mgl32.Vec3, n), outward: make([]vec.V, n), widened: make([]float32, n), turned: slices.Repeat([]float64{1}, n)}
	l.follow(s.Start)
	var pieces unionfind.Sets
	pieces.Reset(n)
	for _, t := range f.Triangles {
		pieces.Join(t[:]...)
	}
	s.fitSolids()
	votes, middle := make([]float64, n), vec.From(geo.BoundsOf(l.x...).Center())
	for i := 0; i < len(f.vertices); i += len(f.vertices)/mostVoters + 1 {
		v := f.vertices[i]
		votes[pieces.Find(v-f.first)] += l.outward[v-f.first].Dot(s.awayFromWearer(f, v, middle))
	}
	for v := range l.turned {
		l.turned[v] = math.Copysign(1, votes[pieces.Find(int32(v))])
	}
	return l
}

// awayFromWearer returns the way out from the solid that is nearest to a vertex. With none, it is that from the cloth's middle, or up if it is flat.
func (s *Scene) awayFromWearer(cloth *Surface, vertex int32, middle vec.V) vec.V {
	nearest := jaw{normal: s.Start[vertex].V().Sub(middle).Unit().Add(vec.V{X: 0.01, Y: 0.3, Z: 0.02}).Pack(), height: math.MaxFloat32}
	for _, f := range s.surfaces {
		if f.isJaw() && f.Kind != Plane && !cloth.ignores(f) {
			if j := s.gauge(f, s.Start[vertex], math.MaxFloat32/2, 1); j.height < nearest.height {
				nearest = j
			}
		}
	}
	return nearest.normal.V()
}

func (l *layer) follow(all []vec.Packed) {
	x := l.Of(all)
	for v, p := range x {
		l.x[v], l.outward[v] = p.V().Vec3(), vec.V{}
	}
	for _, t := range l.Triangles {
		normal := x[t[1]].Sub(x[t[0]]).Cross(x[t[2]].Sub(x[t[0]])).V()
		for _, v := range t {
			l.outward[v] = l.outward[v].Plus(l.turned[v], normal)
		}
	}
	for v, normal := range l.outward {
		l.outward[v] = normal.Unit()
	}
	if l.faces == nil {
		l.faces = bvh.NewSurface(l.x, l.Triangles, bvh.Options{})
	} else {
		l.faces.Follow(l.x)
	}
}

func (s *Scene) constrainLayers(at *state.State, set *constraint.Set) {
	s.Misplaced = 0
	for i := range s.layers {
		s.layers[i].follow(s.Start)
	}
	for i := range s.layers {
		for j := range s.layers {
			if own, other := &s.layers[i], &s.layers[j]; sorts(own.Surface, other.Surface) {
				s.constrainLayer(at, set, own, other)
				if i < j && s.sorting {
					s.widen(own, other)
				}
			}
		}
	}
}

// constrainLayer keeps each vertex of one cloth on its own side of another.
func (s *Scene) constrainLayer(at *state.State, set *constraint.Set, own, other *layer) {
	side, t := math.Copysign(1, float64(own.Layer)-float64(other.Layer)), termsOf(own.Surface, other.Surface)
	far := max(layerReach*float64(geo.BoundsOf(own.x...).Size().Len()), 2*max(own.Spacing, other.Spacing))
	// Vertices alone are tested, so they must stand off far enough for the edges between them.
	clearance := t.thickness + layerSagitta*max(own.Spacing, other.Spacing)
	for _, vertex := range own.vertices {
		v := vertex - own.first
		extra := float64(own.widened[v]) * t.spacing
		hit, wrong := own.sees(v, other, side, far)
		if wrong {
			s.Misplaced++
		} else if near, found := own.sees(v, other, -side, t.spacing+clearance+extra); found {
			hit = near
		} else {
			continue
		}
		c := other.Triangles[hit.Triangle]
		face := pointOn([3]int32{other.first + c[0], other.first + c[1], other.first + c[2]}, hit.Weights)
		inner, outer, outward := vertexPoint(vertex), face, own.outward[v].Pack()
		if side > 0 {
			inner, outer = outer, inner
		}
		// Each side takes the other for a wall, or a light cloth on the body could not lift a heavy one.
		set.Contacts = append(set.Contacts, constraint.Contact{
			Point: outer, Normal: outward, Offset: -outward.Dot(inner.At(s.Start)) - float32(clearance+extra), Give: float32(liftGive * t.spacing), Friction: layerFriction,
		})
		gap := t.thickness
		if slices.ContainsFunc(outer.V[:outer.Count], func(v int32) bool { return at.Load[v].W == 0 }) {
			gap = clearance
		}
		set.Contacts = append(set.Contacts, constraint.Contact{
			Point: inner, Normal: outward.Scale(-1), Offset: outward.Dot(outer.At(s.Start)) - float32(gap+extra), Give: float32(liftGive * t.spacing), Friction: layerFriction,
		})
	}
}

// widen gives more room to the vertices of edges that cross between two layers.
func (s *Scene) widen(a, b *layer) {
	for _, c := range a.faces.Crossings(b.faces, nil) {
		own := a
		if c.Reverse {
			own = b
		}
		for _, v := range c.Edge {
			own.widened[v] = min(own.widened[v]+widening, mostWidened)
		}
		s.Misplaced++
	}
}

// sees returns where a vertex's ray meets another layer that faces its way, outward for side 1 and inward for -1.
// What faces another way, or lies beyond the cloth itself, belongs to another limb.
func (l *layer) sees(v int32, other *layer, side, within float64) (hit bvh.Hit, found bool) {
	ray := geo.Ray{Origin: l.x[v], Direction: l.outward[v].Scale(side).Vec3()}
	hit, found = other.faces.Ray(ray, float32(within))
	if !found || other.outwardAt(hit).Unit().Dot(l.outward[v]) < layerCos {
		return hit, false
	}
	ray.Origin = ray.Origin.Add(ray.Direction.Mul(hit.Distance / 10))
	_, hidden := l.faces.Ray(ray, 0.9*hit.Distance)
	return hit, !hidden || float64(hit.Distance) < l.Spacing/10
}

func (l *layer) outwardAt(hit bvh.Hit) (sum vec.V) {
	for k, v := range l.Triangles[hit.Triangle] {
		sum = sum.Plus(float64(hit.Weights[k]), l.outward[v])
	}
	return sum
}

func pointOn(corners [3]int32, weights mgl32.Vec3) constraint.Point {
	return constraint.Point{V: [4]int32{corners[0], corners[1], corners[2]}, Weight: [4]float32{weights[0], weights[1], weights[2]}, Count: 3}
}
