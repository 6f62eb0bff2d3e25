package geo

import "github.com/go-gl/mathgl/mgl32"

// Mesh is an indexed surface, or a volume when it has tetrahedra. It keeps the
// vertex order of its source, unused and duplicated vertices included. Only
// Positions and Triangles are required.
//
// Whoever edits a mesh calls [Mesh.Notify] afterwards. A mesh must not be
// copied once it has observers, and is not safe for concurrent use.
type Mesh struct {
	Name      string
	Positions []mgl32.Vec3
	Triangles [][3]int32 // into Positions; counter-clockwise seen from the front

	UVs       []mgl32.Vec2 // origin at the bottom left of the image
	UVIndices [][3]int32   // per triangle, into UVs; -1 where a corner has none

	Normals       []mgl32.Vec3 // as modelled; they mark the hard edges
	NormalIndices [][3]int32   // per triangle, into Normals; -1 where a corner has none

	Colors []mgl32.Vec3 // per position, 0 to 1

	Materials       []Material
	MaterialIndices []int32 // per triangle, into Materials; -1 for none

	Polygons   Polygons // the faces before triangulation; empty if they are the Triangles
	Groups     []Group
	Lines      [][2]int32 // loose edges, into Positions
	Stitches   []Stitch
	Tetrahedra [][4]int32 // into Positions, with positive volume; Triangles is their boundary
	Padding    float64    // the part of the tetrahedra's volume that has no mass, since it is outside a surface that they wrap

	transform Transform
	observers observers
}

// Polygons lists faces of any size. A face of n corners owns the next n-2
// triangles of its mesh.
type Polygons struct {
	Sizes   []int32  // corners in each face
	Corners []Corner // all faces' corners, end to end
}

// Corner indexes the attributes of one corner of a face; -1 means none.
type Corner struct {
	Position, UV, Normal int32
}

// Group names a set of triangles.
type Group struct {
	Name      string
	Triangles []int32
}

// Stitch ties Vertex to the point (1-T) Edge[0] + T Edge[1].
type Stitch struct {
	Vertex int32
	Edge   [2]int32
	T      float32
}

// Transform returns the map from the mesh's positions to the world.
func (m *Mesh) Transform() Transform { return m.transform }

// SetTransform places the mesh in the world, and tells the observers if it moved.
func (m *Mesh) SetTransform(t Transform) {
	if t != m.transform {
		m.transform = t
		m.Notify(TransformChanged)
	}
}

// Animation deforms a mesh over time.
type Animation interface {
	// Sample writes every vertex's position at a time in seconds. It depends
	// on nothing but the time, and does not allocate.
	Sample(seconds float64, positions []mgl32.Vec3)
}

// Fader is an [Animation] that can come from its mesh's rest pose by a natural way, as a skeleton does by turning its joints.
type Fader interface {
	Animation
	// SampleFaded is Sample, but only a part of the way from the rest pose, 0 to 1. That replaces any fade of its own.
	SampleFaded(seconds float64, part float32, positions []mgl32.Vec3)
}
