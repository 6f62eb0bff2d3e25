package tetra

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/vec"
)

// Stiffnesses are relative to a tetrahedron's shape energy, and lengths are in cells.
const (
	pullStiffness = 120.0  // of a boundary vertex toward the target
	pushStiffness = 1500.0 // of a sample against the boundary
	clearance     = 0.03   // that a sample asks for
	fitRounds     = 4
	sweepsInRound = 4
)

// fitter deforms a body until its boundary lies just outside the target. No
// tetrahedron is ever inverted, air included, so the boundary cannot cross itself.
type fitter struct {
	*body
	target *target

	skin   geo.Mesh // the boundary, as of the last survey
	tree   *bvh.Surface
	onSkin []bool

	pulls    []plane // per vertex on the skin, the target's nearest tangent plane
	pushes   []push
	pushesOn buckets.Lists[share]
	idle     []spring // scratch for one vertex

	awake []bool // per vertex, whether it may have somewhere to go
}

type plane struct{ at, normal vec.V }

// push keeps a point of a boundary face beyond a plane through a sample.
type push struct {
	plane
	face    [3]int32
	weights mgl32.Vec3
}

// share is one corner's part in a push.
type share struct {
	push   int32
	weight float32
}

func (b *body) fit(t *target) {
	f := newFitter(b, t)
	for range fitRounds {
		f.surveyVertices()
		f.surveySamples()
		for range sweepsInRound {
			for v := range int32(len(b.points)) {
				if f.awake[v] {
					f.relax(v)
				}
			}
		}
		f.refreshSkin()
	}
	f.enclose()
}

func newFitter(b *body, t *target) *fitter {
	n := len(b.points)
	f := &fitter{body: b, target: t, onSkin: make([]bool, n), pulls: make([]plane, n), awake: make([]bool, n)}
	for i, tetrahedron := range b.tetrahedra {
		for k := 0; k < 4 && b.solid[i]; k++ {
			if b.exposed(int32(i), k) {
				face := facesOf(tetrahedron)[k]
				f.skin.Triangles = append(f.skin.Triangles, face)
				f.onSkin[face[0]], f.onSkin[face[1]], f.onSkin[face[2]] = true, true, true
			}
		}
	}
	f.skin.Positions, f.pushes = make([]mgl32.Vec3, n), make([]push, len(b.samples))
	f.refreshSkin()
	return f
}

func (f *fitter) refreshSkin() {
	for v, p := range f.points {
		f.skin.Positions[v] = p.Vec3()
	}
	if f.tree == nil {
		f.tree = bvh.NewSurface(f.skin.Positions, f.skin.Triangles, bvh.Options{LeafSize: 2})
	}
	f.tree.Refit(f.skin.Positions)
}

// surveyVertices finds where each boundary vertex is pulled to.
func (f *fitter) surveyVertices() {
	for v, p := range f.points {
		if !f.onSkin[v] {
			continue
		}
		hit, _ := f.target.surface.Closest(p.Vec3(), math.MaxFloat32)
		at := vec.From(hit.Point)
		f.pulls[v], f.awake[v] = plane{at, directionOr(p.Sub(at), f.target.mesh.Triangle(hit.Triangle))}, true
	}
}

// pushOf pairs a point with the nearest point of the boundary.
func (f *fitter) pushOf(p vec.V) push {
	hit, _ := f.tree.Closest(p.Vec3(), math.MaxFloat32)
	outward := vec.From(hit.Point).Sub(p)
	if !f.holds(p, hit) {
		outward = outward.Scale(-1)
	}
	return push{plane{p, directionOr(outward, f.skin.Triangle(hit.Triangle))}, f.skin.Triangles[hit.Triangle], hit.Weights}
}

// surveySamples finds where each sample pushes.
func (f *fitter) surveySamples() {
	for i, p := range f.samples {
		f.pushes[i] = f.pushOf(p)
	}
	f.pushesOn = buckets.Collect(len(f.points), func(add func(int32, share)) {
		for i := range f.pushes {
			for k, v := range f.pushes[i].face {
				add(v, share{int32(i), f.pushes[i].weights[k]})
			}
		}
	})
}

// holds reports whether p is inside the boundary, given the nearest point of it.
func (f *fitter) holds(p vec.V, nearest bvh.Hit) bool {
	if w := nearest.Weights; min(w[0], w[1], w[2]) > 1e-4 {
		return vec.From(nearest.Point).Sub(p).Dot(vec.From(f.skin.Triangle(nearest.Triangle).Normal())) > 0
	}
	return f.encloses(p.Vec3())
}

func (f *fitter) encloses(p mgl32.Vec3) bool {
	ray := geo.Ray{Origin: p, Direction: probes()[0]}
	hit, found := f.tree.Ray(ray, math.MaxFloat32)
	return found && f.skin.Triangle(hit.Triangle).Normal().Dot(ray.Direction) > 0
}

// directionOr returns v at unit length, or a triangle's normal if v is too short to trust.
func directionOr(v vec.V, t geo.Triangle) vec.V {
	if length := v.Len(); length > 1e-4 {
		return v.Scale(1 / length)
	}
	return vec.From(t.Normal())
}
