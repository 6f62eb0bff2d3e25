package opengex

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
)

// Scene is what an OpenGEX file holds, with its node tree flattened.
type Scene struct {
	Objects  []Object
	Cameras  []Camera
	Lights   []Light
	Warnings []string
	Sources  []string // every file that was read, the named one first
}

// Object is a geometry node.
type Object struct {
	Name      string
	Mesh      *geo.Mesh     // in the object's frame, with the node's scale applied
	Pose      geo.Transform // a rotation and a translation
	Collision Collision
}

// Collision is a shape in its object's frame, from the geometry's
// Extension (applic = "MyGameEngine", type = "collision"). The file gives it in
// metres, and the node's scale does not apply to it.
type Collision struct {
	Kind        ShapeKind
	Radius      float32    // of a sphere
	HalfExtents mgl32.Vec3 // of a box
	Normal      mgl32.Vec3 // of a plane, at unit length
	Offset      float32    // of a plane, along its normal
}

// ShapeKind is a kind of collision shape.
type ShapeKind uint8

// The kinds of collision shape.
const (
	None ShapeKind = iota
	Sphere
	Box
	Plane
)

// Camera is a camera node.
type Camera struct {
	Name             string
	Eye, Forward, Up mgl32.Vec3
	FOV              float32 // degrees, from side to side
}

// Light is a light node.
type Light struct {
	Name      string
	Kind      LightKind
	Position  mgl32.Vec3
	Direction mgl32.Vec3 // the way that it shines
	Color     mgl32.Vec3 // sRGB, 0 to 1
	Intensity float32
}

// LightKind is a kind of light.
type LightKind uint8

// The kinds of light.
const (
	Infinite LightKind = iota // parallel rays
	Point
	Spot
)

// Mesh returns the placed objects as one mesh, with a group for each.
func (s *Scene) Mesh() *geo.Mesh {
	var model geo.Model
	for _, o := range s.Objects {
		mesh := o.Mesh.Clone()
		mesh.SetTransform(o.Pose)
		mesh.Groups = faces.Group(o.Name, mesh)
		model.Meshes = append(model.Meshes, mesh)
	}
	return model.Join()
}
