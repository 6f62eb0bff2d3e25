package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Cloth gives mass and velocity to a triangle mesh.
//
// The first two groups of fields are read once, when the cloth is added. The others, and Name, may be edited between steps.
// If it is removed and added again it keeps its rest shape, and starts as Mesh then is, unless the program has reshaped that.
// Every list of vertices or triangles numbers them as Mesh does.
type Cloth struct {
	Name     string
	Mesh     *geo.Mesh  // in world space; coincident vertices move as one
	Velocity mgl32.Vec3 // m/s, at the start
	Rest     RestShape
	// Seams are drawn shut and then welded; a vertex pair is a stitch with T = 0. A vertex
	// that no face uses may be sewn if it is pinned, and the cloth then takes its pin.
	Seams []geo.Stitch

	Fitting  *Fitting      // helps it onto a body while the seams close; may be nil
	SeamBend *float64      // a factor on Fabric.Bend across the seams; nil means 1, and 0 is a free hinge
	Shrink   [2]float64    // factors on the rest lengths along the warp and the weft; 0 means 1
	Parts    []Part        // a later one lies over an earlier. They keep their ratio to Fabric if that is edited
	Tacks    []Tack        // their bodies must be in the world by the first step
	Start    []mgl32.Vec3  // per position, where it starts; the rest shape is still Mesh's
	Skin     geo.Animation // moves Mesh, in world space, for the pins that are Skinned
	// Proxy is simulated in place of Mesh, which follows it. With a ProxyEdge, in m, one is made from Mesh.
	Proxy     *geo.Mesh
	ProxyEdge float64

	Model                Model
	Fabric               Fabric
	Pins                 []Pin
	SelfCollision        bool
	Ignore               []string // the names of bodies that it does not collide with
	Layer                int      // where cloths start tangled, the higher belongs further from the body
	Groups, IgnoreGroups Groups   // those that it is in, and those whose other bodies it does not collide with
	Tethers              bool     // no vertex strays further from its nearest pin than the cloth between them allows
	Pressure             float64  // Pa, inside a closed cloth

	Wearer   Wearer
	Priority int // over [Settings.Budget], the lowest loses detail first
	Sleep    Sleep

	// Method overrides the world's, to compare solvers side by side. Bodies
	// solved by different methods do not collide with each other.
	Method Method

	template *Template  // that spawned it; may be nil
	rest     *restShape // nil until it is added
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
