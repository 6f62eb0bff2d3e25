package output

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Shading gives a moving mesh its normals. Corners at one point share a smooth patch
// unless their modelled normals differ, so shading crosses UV seams but not hard edges.
type Shading struct {
	mesh      *geo.Mesh
	start     []mgl32.Vec3
	patches   map[[2]mgl32.Vec3]int32
	triangles [][3]int32 // into the patches
	normals   []mgl32.Vec3
}

// NewShading finds the patches from the mesh's first positions, which it keeps.
func NewShading(mesh *geo.Mesh, start []mgl32.Vec3) *Shading {
	s := &Shading{mesh: mesh, start: start, patches: make(map[[2]mgl32.Vec3]int32, len(start)), triangles: make([][3]int32, len(mesh.Triangles))}
	for t := range s.triangles {
		for k := range 3 {
			s.triangles[t][k] = s.Patch(mesh.Corner(t, k))
		}
	}
	return s
}

// Patch returns the index of a corner's normal.
func (s *Shading) Patch(c geo.Corner) int32 {
	key := [2]mgl32.Vec3{s.start[c.Position]}
	if c.Normal >= 0 {
		key[1] = s.mesh.Normals[c.Normal]
	}
	patch, known := s.patches[key]
	if !known {
		patch = int32(len(s.normals))
		s.patches[key], s.normals = patch, append(s.normals, mgl32.Vec3{})
	}
	return patch
}

// Normals returns a unit normal for each patch. They are valid until the next call.
func (s *Shading) Normals(positions []mgl32.Vec3) []mgl32.Vec3 {
	clear(s.normals)
	for t, corners := range s.mesh.Triangles {
		a := positions[corners[0]]
		normal := positions[corners[1]].Sub(a).Cross(positions[corners[2]].Sub(a))
		for _, patch := range s.triangles[t] {
			s.normals[patch] = s.normals[patch].Add(normal)
		}
	}
	for i, sum := range s.normals {
		s.normals[i] = mgl32.Vec3{0, 1, 0} // where there is no area
		if length := sum.Len(); length > 1e-18 && length < 1e18 {
			s.normals[i] = sum.Mul(1 / length)
		}
	}
	return s.normals
}
