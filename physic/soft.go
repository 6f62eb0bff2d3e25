package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Soft is an elastic solid made of tetrahedra.
//
// Volume, Mesh and Velocity are read once, when the body is added. The other
// fields may be edited between steps. It keeps its rest shape as a [Cloth] does.
type Soft struct {
	Name     string
	Volume   *geo.Mesh  // the tetrahedra, in world space; their boundary collides
	Mesh     *geo.Mesh  // the surface that follows them; it may be Volume itself
	Velocity mgl32.Vec3 // m/s, at the start

	Solid         Solid
	Pins          []Pin // on vertices of Volume
	SelfCollision bool
	Ignore        []string // the names of bodies that it does not collide with

	Groups, IgnoreGroups Groups // as a cloth's, and so are the next two
	Priority             int
	Sleep                Sleep

	rest *restShape // nil until it is added
}

// NewSoft returns a jelly that collides with itself, drawn as its own boundary.
func NewSoft(name string, volume *geo.Mesh) *Soft {
	return &Soft{Name: name, Volume: volume, Mesh: volume, Solid: Solids()[0].Solid, SelfCollision: true}
}

func (s *Soft) label() string {
	if s == nil {
		return ""
	}
	return s.Name
}

// Solid is the material of a soft body.
type Solid struct {
	Density  float64 // kg/m3, of all but the Padding of its Volume
	Young    float64 // Pa
	Poisson  float64 // 0 up to 0.49
	Damping  float64 // s, on strain rate
	Friction float64 // a pair of bodies uses the geometric mean
}

// SolidPreset is a solid with a name.
type SolidPreset struct {
	Name  string
	Solid Solid
}

// Solids returns the presets, jelly first. Their values are estimates.
func Solids() []SolidPreset {
	return []SolidPreset{
		{"jelly", Solid{Density: 1050, Young: 3e4, Poisson: 0.45, Damping: 0.002, Friction: 0.6}},
		{"foam", Solid{Density: 60, Young: 2e4, Poisson: 0.2, Damping: 0.005, Friction: 0.8}},
		{"rubber", Solid{Density: 1100, Young: 1e6, Poisson: 0.48, Damping: 0.001, Friction: 1}},
	}
}
