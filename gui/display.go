package gui

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic"
)

// Display says what is drawn besides the bodies themselves.
type Display struct {
	Layers  physic.Layers
	Normals bool
	Map     ColorMap
	BVH     BVH
	Cut     Cut
}

// ColorMap colours cloth and soft bodies by a quantity.
type ColorMap struct {
	On       bool
	Quantity physic.Quantity
	Fixed    bool    // the user has set Top; otherwise it follows the values
	Top      float32 // the value at the bright end; the dark end is 0
}

// Legend returns the quantity's name and unit, and the factor that takes a value to that unit.
func (c ColorMap) Legend() (name, unit string, factor float32) {
	switch c.Quantity {
	case physic.Strain:
		return "Strain", "%", 100
	case physic.Stress:
		return "Stress", "Pa, N/m in cloth", 1
	case physic.Speed:
		return "Speed", "m/s", 1
	default:
		return "Mass", "g", 1000
	}
}

// BVH says which boxes of a body's hierarchy are drawn.
type BVH struct {
	On      bool
	Level   int32 // from 0 at the root
	Above   bool  // also every level above it
	Split   bvh.Split
	Inspect bool // highlight Node and its triangles
	Node    int
}

// Cut opens soft bodies with a plane across one axis.
type Cut struct {
	On    bool
	Axis  int32
	At    float32 // from 0 to 1 across the soft bodies
	Flip  bool    // keep the other side
	Cloth bool    // cut cloth too
}

// LevelColor returns the colour of the boxes at a level of a hierarchy.
func LevelColor(level int) mgl32.Vec3 {
	colors := [...]mgl32.Vec3{
		{0.90, 0.15, 0.20}, {0.98, 0.50, 0.05}, {0.80, 0.70, 0.00}, {0.15, 0.70, 0.20},
		{0.00, 0.68, 0.72}, {0.12, 0.42, 0.95}, {0.55, 0.25, 0.92}, {0.92, 0.22, 0.68},
	}
	return colors[max(level, 0)%len(colors)]
}
