package rigid

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
)

type kind uint8

const (
	sphereKind kind = iota
	capsuleKind
	polyhedronKind
	planeKind
	meshKind
)

// Shape is a collision shape in its body's space. Bodies may share one, unless
// it is a mesh that deforms.
type Shape struct {
	kind      kind
	core      core
	radius    float64    // m, by which the core is grown
	triangles [][3]int32 // of a polyhedron
	mesh      *mesh

	box      vec.Box
	centroid vec.V
	inertia  vec.Mat // m2: for each kilogram, about the centroid
	inner    float64 // m, from the centroid to the nearest of the surface; infinite with no inside
	outer    float64 // m, from the centroid to the farthest of the core
}

func checkLength(name string, metres float64) error {
	if !(metres > 0) || math.IsInf(metres, 0) {
		return fmt.Errorf("%s must be a positive length, not %g", name, metres)
	}
	return nil
}

// NewPlane returns the solid below y = 0.
func NewPlane() *Shape {
	far := math.Inf(1)
	return &Shape{kind: planeKind, inner: far, box: vec.Box{Min: vec.V{X: -far, Y: -far, Z: -far}, Max: vec.V{X: far, Y: far, Z: far}}}
}

// NewSphere returns a ball around the origin.
func NewSphere(radius float64) (*Shape, error) { return NewCapsule(radius, 0) }

// NewCapsule returns a capsule along Y, whose caps have their centres a height apart.
func NewCapsule(radius, height float64) (*Shape, error) {
	if err := checkLength("radius", radius); err != nil {
		return nil, err
	}
	s := &Shape{kind: sphereKind, core: core{vertices: []vec.V{{}}}, radius: radius, inner: radius, outer: height / 2}
	if height != 0 {
		if err := checkLength("height", height); err != nil {
			return nil, err
		}
		s.kind, s.core.vertices = capsuleKind, []vec.V{{Y: -height / 2}, {Y: height / 2}}
	}
	s.box = vec.BoxOf(s.core.vertices).Padded(radius)

	r2, tube := radius*radius, height/(height+4*radius/3) // the cylinder's share of the mass
	along := tube*r2/2 + (1-tube)*0.4*r2
	across := tube*(r2/4+height*height/12) + (1-tube)*(0.4*r2+height*height/4+3*height*radius/8)
	s.inertia = diagonal(across, along, across)
	return s, nil
}

// NewBox returns a box around the origin, given its full extents.
func NewBox(size mgl64.Vec3) (*Shape, error) {
	for _, side := range size {
		if err := checkLength("size", side); err != nil {
			return nil, err
		}
	}
	corners := make([]vec.V, 8)
	for i := range corners {
		corners[i] = vec.V{X: (float64(i>>2) - 0.5) * size[0], Y: (float64(i>>1&1) - 0.5) * size[1], Z: (float64(i&1) - 0.5) * size[2]}
	}
	return newSolid(corners, [][3]int32{
		{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5}, {0, 4, 5}, {0, 5, 1},
		{2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3},
	}), nil
}

// NewHull returns the convex hull of some points.
func NewHull(points []mgl32.Vec3) (*Shape, error) {
	wide := make([]vec.V, len(points))
	for i, p := range points {
		wide[i] = vec.From(p)
	}
	vertices, triangles, err := convexHull(wide)
	if err != nil {
		return nil, err
	}
	return newSolid(vertices, triangles), nil
}

func newSolid(vertices []vec.V, triangles [][3]int32) *Shape {
	s := &Shape{kind: polyhedronKind, core: newPolyhedron(vertices, triangles), triangles: triangles}
	s.box, s.inner = vec.BoxOf(vertices), math.Inf(1)
	s.centroid, s.inertia = solidMoments(vertices, triangles)
	for _, f := range s.core.faces {
		s.inner = min(s.inner, vertices[f.loop[0]].Sub(s.centroid).Dot(f.normal))
	}
	for _, v := range vertices {
		s.outer = max(s.outer, v.Sub(s.centroid).Len())
	}
	return s
}

// solidMoments sums the tetrahedra that join the first vertex to each triangle.
func solidMoments(vertices []vec.V, triangles [][3]int32) (centroid vec.V, inertia vec.Mat) {
	var volume float64
	var second vec.Mat
	apex := vertices[0]
	for _, t := range triangles {
		a, b, c := vertices[t[0]].Sub(apex), vertices[t[1]].Sub(apex), vertices[t[2]].Sub(apex)
		part, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
		volume += part
		centroid = centroid.Plus(part/4, sum)
		for _, p := range [4]vec.V{a, b, c, sum} {
			second = second.Plus(part/20, vec.Outer(p, p))
		}
	}
	centroid = centroid.Scale(1 / volume)
	spread := second.Scale(1/volume).Plus(-1, vec.Outer(centroid, centroid))
	trace := spread.X.X + spread.Y.Y + spread.Z.Z
	return centroid.Add(apex), diagonal(trace, trace, trace).Plus(-1, spread)
}

// Centroid returns the middle of the solid, or of a mesh's box as it was made.
func (s *Shape) Centroid() mgl64.Vec3 { return s.centroid.Vec64() }

// InnerRadius returns the distance from the centroid to the nearest of the
// surface. It is infinite for a plane or a mesh.
func (s *Shape) InnerRadius() float64 { return s.inner }

// Surface returns a copy of the vertices and outward triangles of a box or a
// hull, and nothing for other shapes.
func (s *Shape) Surface() (vertices []mgl32.Vec3, triangles [][3]int32) {
	if s.kind != polyhedronKind {
		return nil, nil
	}
	for _, v := range s.core.vertices {
		vertices = append(vertices, v.Vec3())
	}
	return vertices, append(triangles, s.triangles...)
}

func (s *Shape) isConvex() bool { return s.kind < planeKind }

// boundsIn returns the shape's box in the space that a frame maps to. It is
// tight for convex shapes.
func (s *Shape) boundsIn(f *frame) vec.Box {
	switch s.kind {
	case planeKind:
		return s.box
	case meshKind:
		return placed(s.mesh.box, f)
	default:
		reach := func(axis vec.V) float64 {
			local := f.rotation.TransposeTimes(axis)
			return s.core.vertices[s.core.support(local)].Dot(local)
		}
		lo := vec.V{X: reach(vec.V{X: -1}), Y: reach(vec.V{Y: -1}), Z: reach(vec.V{Z: -1})}
		hi := vec.V{X: reach(vec.V{X: 1}), Y: reach(vec.V{Y: 1}), Z: reach(vec.V{Z: 1})}
		return vec.Box{Min: f.origin.Sub(lo), Max: f.origin.Add(hi)}.Padded(s.radius)
	}
}
