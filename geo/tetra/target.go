package tetra

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// target is the surface to fill, in lattice units.
type target struct {
	mesh    *geo.Mesh
	surface *bvh.Surface
	bounds  geo.AABB
	step    float32 // clears rounding when a ray starts again from a hit
}

func newTarget(mesh *geo.Mesh) *target {
	bounds := mesh.Bounds()
	return &target{mesh, bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{}), bounds, 1e-6 * bounds.Max.Len()}
}

// probes returns three directions, askew so that rays miss the edges of regular meshes.
func probes() [3]mgl32.Vec3 {
	return [3]mgl32.Vec3{{1, 0.0131, 0.0217}, {-0.0173, 1, 0.0113}, {0.0191, -0.0149, 1}}
}

// contains lets the three directions vote, so that a hole misleads only one.
func (t *target) contains(p mgl32.Vec3) bool {
	if !t.bounds.Contains(p) {
		return false
	}
	d := probes()
	if first := t.walledAlong(p, d[0]); first == t.walledAlong(p, d[1]) {
		return first
	}
	return t.walledAlong(p, d[2])
}

func (t *target) walledAlong(p, direction mgl32.Vec3) bool {
	return t.winding(geo.Ray{Origin: p, Direction: direction}) != 0 && t.winding(geo.Ray{Origin: p, Direction: direction.Mul(-1)}) != 0
}

// winding counts a ray's exits less its entries. Unlike their parity, it is right where pieces overlap.
func (t *target) winding(ray geo.Ray) (count int) {
	const maxLayers = 256
	for range maxLayers {
		hit, found := t.surface.Ray(ray, math.MaxFloat32)
		if !found {
			break
		}
		if t.mesh.Triangle(hit.Triangle).Normal().Dot(ray.Direction) > 0 {
			count++
		} else {
			count--
		}
		ray.Origin = ray.At(hit.Distance + t.step)
	}
	return count
}

// hasInside reports whether a good part of the surface has, on one side, a space
// that is walled in every direction. That holds however thin the space is.
func (t *target) hasInside() bool {
	const tries = 200
	stride, d := t.mesh.Area()/tries, probes()
	enclosed, due := 0, stride/2
	for i := range t.mesh.Triangles {
		triangle := t.mesh.Triangle(i)
		for due -= triangle.Area(); due < 0; due += stride {
			for _, side := range [2]float32{-10, 10} {
				p := triangle.At(mgl32.Vec3{0.3, 0.33, 0.37}).Add(triangle.Normal().Mul(side * t.step))
				if t.walledAlong(p, d[0]) && t.walledAlong(p, d[1]) && t.walledAlong(p, d[2]) {
					enclosed++
					break
				}
			}
		}
	}
	return enclosed >= tries/3
}

// sampleSpacing is under half the least gap between lattice tetrahedra that share
// no vertex, so those that hold the samples of one piece of surface are connected.
const sampleSpacing = 0.24

// samples returns points spread evenly over the surface. Vertices and edges
// come first, so that corners and creases are among them.
func (t *target) samples() (points []vec.V) {
	taken := map[[3]int32]bool{}
	add := func(p mgl32.Vec3) {
		voxel := [3]int32{int32(p[0] / sampleSpacing), int32(p[1] / sampleSpacing), int32(p[2] / sampleSpacing)}
		if !taken[voxel] {
			taken[voxel], points = true, append(points, vec.From(p))
		}
	}
	addAlong := func(line geo.Line) {
		steps := int(line.Length()/sampleSpacing) + 1
		for i := 1; i < steps; i++ {
			add(line.At(float32(i) / float32(steps)))
		}
	}
	for _, p := range t.mesh.Positions {
		add(p)
	}
	for i := range t.mesh.Triangles {
		for k, triangle := 0, t.mesh.Triangle(i); k < 3; k++ {
			addAlong(geo.Line{From: triangle[k], To: triangle[(k+1)%3]})
		}
	}
	for i := range t.mesh.Triangles {
		triangle := t.mesh.Triangle(i)
		rows := int(2*triangle.Area()/float64(triangle[1].Sub(triangle[0]).Len())/sampleSpacing) + 1
		for row := 1; row < rows; row++ {
			up := float32(row) / float32(rows)
			addAlong(geo.Line{From: triangle.At(mgl32.Vec3{1 - up, 0, up}), To: triangle.At(mgl32.Vec3{0, 1 - up, up})})
		}
	}
	return points
}
