package gui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
)

// Display says what is drawn besides the bodies themselves.
type Display struct {
	Layers  physic.Layers
	Normals bool
	Ghost   bool // of the last run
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

	Fit   bool    // in place of the Quantity, how cloth fits. Top is then the strain that is tight
	Loose float32 // m from the body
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

// FitMap returns the map of how cloth fits, at its usual scale.
func FitMap() ColorMap { return ColorMap{On: true, Fit: true, Fixed: true, Top: 0.05, Loose: 0.04} }

// Key returns what a legend needs: its title, the words at its ends and its middle, and its colours from 0 to 1.
func (c ColorMap) Key() (title string, labels [3]string, color func(float32) mgl32.Vec3) {
	if c.Fit {
		return "Fit", [3]string{short(100*c.Loose) + " cm loose", "snug", short(100*c.Top) + "% tight"}, renderer.Balance
	}
	name, unit, factor := c.Legend()
	return name + " (" + unit + ")", [3]string{"0", short(c.Top * factor / 2), short(c.Top * factor)}, renderer.Heat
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

// Levels returns those whose boxes are drawn, of a hierarchy of some depth.
func (b BVH) Levels(depth int) (first, last int) {
	last = min(int(b.Level), depth-1)
	if b.Above {
		return 0, last
	}
	return last, last
}

// Cut opens soft bodies with a plane across one axis.
type Cut struct {
	On    bool
	Axis  int32
	At    float32 // from 0 to 1 across the soft bodies
	Flip  bool    // keep the other side
	Cloth bool    // cut cloth too
}

// LevelColor returns the colour of the boxes at a level of a hierarchy. No two levels share one.
func LevelColor(level int) mgl32.Vec3 {
	colors := [...]mgl32.Vec3{
		{0.90, 0.15, 0.20}, {0.98, 0.50, 0.05}, {0.80, 0.70, 0.00}, {0.15, 0.70, 0.20},
		{0.00, 0.68, 0.72}, {0.12, 0.42, 0.95}, {0.55, 0.25, 0.92}, {0.92, 0.22, 0.68},
	}
	// Each round of the hues is darker or paler than any before it.
	round, color := max(level, 0)/len(colors), colors[max(level, 0)%len(colors)]
	toward := float32(1 - round%2)
	return color.Add(mgl32.Vec3{toward, toward, toward}.Sub(color).Mul(1 - float32(math.Pow(0.55, float64((round+1)/2)))))
}
