package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Cloth gives mass and velocity to a triangle mesh.
//
// Mesh, Velocity, Rest and the seams are read once, when the cloth is added.
// The other fields may be edited between steps.
type Cloth struct {
	Name     string
	Mesh     *geo.Mesh  // in world space; coincident vertices move as one
	Velocity mgl32.Vec3 // m/s, at the start
	Rest     RestShape
	Seams    []geo.Stitch // drawn shut, then held; a vertex pair is a stitch with T = 0

	Model         Model
	Fabric        Fabric
	Pins          []Pin
	SelfCollision bool
	Ignore        []string // the names of bodies that it does not collide with
	Tethers       bool     // no vertex strays further from its nearest pin than the cloth between them allows
	Pressure      float64  // Pa, inside a closed cloth

	// Method overrides the world's, to compare solvers side by side. Bodies
	// solved by different methods do not collide with each other.
	Method Method
}

// NewCloth returns a cotton cloth that collides with itself.
func NewCloth(name string, mesh *geo.Mesh) *Cloth {
	return &Cloth{Name: name, Mesh: mesh, Model: Membrane, Fabric: Fabrics()[0].Fabric, SelfCollision: true}
}

func (c *Cloth) label() string {
	if c == nil {
		return ""
	}
	return c.Name
}

// Model names the way a cloth resists stretching.
type Model string

// The cloth models.
const (
	// Membrane is a continuum whose stiffness does not depend on the mesh.
	Membrane Model = "membrane"
	// Springs puts a spring of stiffness Fabric.Warp on each edge.
	Springs Model = "springs"
)

// RestShape says what shape a cloth has when nothing loads it.
type RestShape string

// The rest shapes. The zero value means RestModelled.
const (
	// RestModelled keeps the mesh's lengths and curvature.
	RestModelled RestShape = "modelled"
	// RestFlat keeps the mesh's lengths, and none of its curvature.
	RestFlat RestShape = "flat"
	// RestPattern takes lengths from the UVs, scaled to the mesh's area, and is flat.
	RestPattern RestShape = "pattern"
)
