package tetra

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

// Stiffnesses are relative to a tetrahedron's shape energy, and lengths are in cells.
var (
	pullStiffness = 60.0  // of a boundary vertex toward the target
	pushStiffness = 300.0 // of a sample against the boundary, at first
	clearance     = 0.02  // that a sample asks for
	fitRounds     = 5
	sweepsInRound = 4
)

const maxRounds = 30

// fitter deforms a body until its boundary lies just outside the target. No
// tetrahedron is ever inverted, air included, so the boundary cannot cross itself.
type fitter struct {
	*body
	target *target

	skin     geo.Mesh // the boundary, as of the last survey
	tree     *bvh.Surface
	onSkin   []bool
	pulls    []plane // per vertex on the skin, the target's nearest tangent plane
	pushes   []push
	pushesOn groups[share]
	awake    []bool    // per vertex, whether it may have somewhere to go
	firmness []float64 // per sample, its stiffness
}

type plane struct{ at, normal point }

// push keeps a point of a boundary face beyond a plane through a sample.
type push struct {
	plane
	face      [3]int32
	weights   mgl32.Vec3
	stiffness float64
}

// share is one corner's part in a push.
type share struct {
	push   int32
	weight float32
}

func (b *body) fit(t *target) {
	f := newFitter(b, t)
	for round := range maxRounds {
		f.refreshSkin()
		if round == fitRounds {
			f.sampleStrayVertices()
		}
		if escaped := f.surveySamples(round >= fitRounds); escaped == 0 && round >= fitRounds && !f.sampleStrayVertices() {
			return
		}
		if round < fitRounds {
			f.surveyVertices()
		}
		for range sweepsInRound {
			for v := range int32(len(b.points)) {
				if f.awake[v] && len(b.star.at(v)) == starSize {
					f.relax(v)
				}
			}
		}
	}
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
	f.skin.Positions = make([]mgl32.Vec3, n)
	return f
}

func (f *fitter) refreshSkin() {
	for v, p := range f.points {
		f.skin.Positions[v] = p.vec3()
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
		hit, _ := f.target.surface.Closest(p.vec3(), math.MaxFloat32)
		at := pointOf(hit.Point)
		f.pulls[v], f.awake[v] = plane{at, directionOr(p.minus(at), f.target.mesh.Triangle(hit.Triangle))}, true
	}
}

// surveySamples pairs each sample with the boundary, and counts those outside it.
// If insist is set, these push harder from now on.
func (f *fitter) surveySamples(insist bool) (escaped int) {
	f.pushes = f.pushes[:0]
	for i, p := range f.samples {
		if i == len(f.firmness) {
			f.firmness = append(f.firmness, pushStiffness)
		}
		hit, _ := f.tree.Closest(p.vec3(), math.MaxFloat32)
		face, outward := f.skin.Triangles[hit.Triangle], pointOf(hit.Point).minus(p)
		if !f.holds(p, hit) {
			escaped, outward = escaped+1, outward.times(-1)
			f.awake[face[0]], f.awake[face[1]], f.awake[face[2]] = true, true, true
			if insist {
				f.firmness[i] *= 4
			}
		}
		f.pushes = append(f.pushes, push{plane{p, directionOr(outward, f.skin.Triangle(hit.Triangle))}, face, hit.Weights, f.firmness[i]})
	}
	f.pushesOn = group(len(f.points), func(add func(int32, share)) {
		for i := range f.pushes {
			for k, v := range f.pushes[i].face {
				add(v, share{int32(i), f.pushes[i].weights[k]})
			}
		}
	})
	return escaped
}

// sampleStrayVertices adds the target's vertices that are outside the boundary to the samples.
func (f *fitter) sampleStrayVertices() (found bool) {
	worst := map[int]bvh.Hit{} // a dense target has many for each face
	var faces []int
	for _, p := range f.target.mesh.Positions {
		if f.encloses(p) {
			continue
		}
		hit, _ := f.tree.Closest(p, math.MaxFloat32)
		before, known := worst[hit.Triangle]
		if !known {
			faces = append(faces, hit.Triangle)
		}
		if hit.Point = p; hit.Distance >= before.Distance {
			worst[hit.Triangle] = hit
		}
	}
	for _, face := range faces {
		f.samples = append(f.samples, pointOf(worst[face].Point))
	}
	return len(faces) > 0
}

// holds reports whether p is inside the boundary, given the nearest point of it.
func (f *fitter) holds(p point, nearest bvh.Hit) bool {
	if w := nearest.Weights; min(w[0], w[1], w[2]) > 1e-4 {
		return pointOf(nearest.Point).minus(p).dot(pointOf(f.skin.Triangle(nearest.Triangle).Normal())) > 0
	}
	return f.encloses(p.vec3())
}

func (f *fitter) encloses(p mgl32.Vec3) bool {
	ray := geo.Ray{Origin: p, Direction: probes()[0]}
	hit, found := f.tree.Ray(ray, math.MaxFloat32)
	return found && f.skin.Triangle(hit.Triangle).Normal().Dot(ray.Direction) > 0
}

// directionOr returns v at unit length, or a triangle's normal if v is too short to trust.
func directionOr(v point, t geo.Triangle) point {
	if length := v.length(); length > 1e-4 {
		return v.times(1 / length)
	}
	return pointOf(t.Normal())
}
