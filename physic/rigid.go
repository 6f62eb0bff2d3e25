package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Rigid is a collision shape and its motion. With no mass it is static, or is
// scripted by Keys or Animation.
//
// Velocity and Spin are read once, when the body is added. The other fields may
// be edited between steps: a body without mass then sweeps to its new Pose, and
// one with mass is put there. The world never moves the Pose of a body with mass,
// so to nudge one, change what [World.Pose] returns and call [World.SetPose].
type Rigid struct {
	Name  string
	Shape Shape
	Mesh  *geo.Mesh     // what is drawn, in the body's space; may be nil
	Pose  geo.Transform // at the start, and not where physics has taken it since; its scale is ignored

	Mass                 float64    // kg
	CenterOfMass         mgl32.Vec3 // m, from the shape's own centroid, in the body's space
	Friction             float64    // a pair of bodies uses the geometric mean
	Restitution          float64    // 0 to 1; a pair uses the larger
	Margin               float64    // m that cloth and soft bodies keep from it, beyond their own gap
	Ignore               []string   // the names of bodies that it does not collide with
	Groups, IgnoreGroups Groups     // as a cloth's
	Sleep                Sleep      // if it has mass

	Velocity mgl32.Vec3 // m/s
	Spin     mgl32.Vec3 // rad/s

	Keys      []Key         // motion about the centre of the shape
	Animation geo.Animation // deforms Shape.Mesh, in the body's space
}

// NewRigid returns a static body of middling friction.
func NewRigid(name string, shape Shape) *Rigid {
	return &Rigid{Name: name, Shape: shape, Friction: 0.5}
}

func (r *Rigid) label() string {
	if r == nil {
		return ""
	}
	return r.Name
}

// ShapeKind names a kind of collision shape.
type ShapeKind string

// The kinds of shape. A plane or a triangle mesh cannot have mass.
const (
	Plane        ShapeKind = "plane" // solid below y = 0
	Sphere       ShapeKind = "sphere"
	Box          ShapeKind = "box"
	Capsule      ShapeKind = "capsule" // along Y
	Hull         ShapeKind = "hull"    // the convex hull of a mesh
	TriangleMesh ShapeKind = "mesh"    // open or concave
)

// Shape is a collision shape in its body's space.
type Shape struct {
	Kind   ShapeKind
	Radius float64    // m, of a sphere or a capsule
	Height float64    // m, of a capsule, between the centres of its caps
	Size   mgl32.Vec3 // m, a box's full extents
	Mesh   *geo.Mesh  // of a hull or a triangle mesh
}
