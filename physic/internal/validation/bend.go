package validation

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/chart"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// cantilever compares a clamped strip's tip with the heavy elastica's, where G = density g L^3 / bend.
func cantilever(r *Report) {
	const length, density = 0.2, 0.2
	cells, limit := sized(r, 28, 92), 0.1
	if r.Setting == PCG {
		limit = 0.05
	}
	elastica := [][2]float64{{1, 0.1246}, {3, 0.3646}, {10, 1.067}, {30, 2.547}, {100, 5.888}}
	patterns := []sample.Pattern{sample.Alternating, sample.Irregular, sample.OneWay, sample.Along, sample.Across}
	r.Chart = chart.Chart{
		Title: "A clamped strip", X: chart.Axis{Label: "G", Log: true}, Y: chart.Axis{Label: "tip drop over tip reach, % off the elastica"},
	}
	for color, pattern := range sized(r, patterns, patterns[:2]) {
		series := chart.Series{Name: fmt.Sprintf("%s, %s", r.Setting, pattern), Color: color, Dashed: r.Setting == Default}
		for _, right := range elastica {
			mesh := sample.Rectangle(length, length/4, cells, pattern)
			tip := sample.Where(mesh, atX(length))
			cloth := plain(mesh, density, 1000, density*gravity*length*length*length/right[0], sample.Clamp(mesh, length/float64(cells)))
			r.newRig(r.stillAir(18), cloth).run(1.5)
			end := mean(mesh, tip)
			name := fmt.Sprintf("%s, G = %g: drop over reach", pattern, right[0])
			if r.Large && r.Setting == Default && r.warned { // card in cells of 2 mm costs more than a frame may
				r.unbounded(name, -end.Y/end.X, right[1], "warns")
			} else {
				r.near(name, -end.Y/end.X, right[1], limit)
				r.mayMiss(locking, 0.95*right[1])
			}
			series.Points = append(series.Points, [2]float64{right[0], 100 * (-end.Y/end.X/right[1] - 1)})
		}
		if r.Setting != PCG {
			r.Chart.Series = append(r.Chart.Series, series)
		}
	}
}

// cusick measures each preset's drape coefficient: the part of the overhanging
// ring's shadow that is left, when a 30 cm disc droops over an 18 cm one.
func cusick(r *Report) {
	const radius, support = 0.15, 0.09
	rings := sized(r, 25, 30) // one of them lies on the support's rim
	bands := map[string][2]float64{"silk": {20, 40}, "wool": {40, 70}, "cotton": {60, 76}, "denim": {70, 90}, "leather": {47, 70}}
	r.Chart = chart.Chart{Title: "Shadows in the Cusick test", X: chart.Axis{Label: "m"}, Y: chart.Axis{Label: "m"}}
	for color, preset := range physic.Fabrics() {
		band, known := bands[preset.Name]
		if !known {
			continue // there is nothing to hold jersey and rubber to
		}
		mesh := sample.Disc(radius, rings)
		cloth := physic.NewCloth(preset.Name, mesh)
		cloth.Fabric = preset.Fabric
		cloth.Pins = []physic.Pin{{Vertices: sample.Where(mesh, func(p mgl32.Vec3) bool { return p.Len() < support+1e-4 })}}
		r.newRig(r.stillAir(10), cloth).run(1.5)
		coefficient := 100 * (shadow(mesh, radius) - math.Pi*support*support) / (math.Pi * (radius*radius - support*support))
		r.add(Row{Name: preset.Name + ": drape coefficient, %", Measured: coefficient, Least: band[0], Most: band[1], Target: fmt.Sprintf("%g to %g", band[0], band[1])})
		r.mayMiss(locking, band[1]+12)
		outline := chart.Series{Name: preset.Name, Color: color, NoDots: true}
		for i := range 6*rings + 1 {
			p := mesh.Positions[len(mesh.Positions)-1-i%(6*rings)]
			outline.Points = append(outline.Points, [2]float64{float64(p[0]), float64(p[2])})
		}
		if r.Setting == Default {
			r.Chart.Series = append(r.Chart.Series, outline)
		}
	}
}

// shadow returns the area under a mesh that lies within a radius of the Y axis.
func shadow(mesh *geo.Mesh, radius float64) float64 {
	const pixels = 400
	covered := map[[2]int]bool{}
	for _, t := range mesh.Triangles {
		var corners [3]vec.V
		for k, v := range t {
			corners[k] = vec.V{X: float64(mesh.Positions[v][0]), Y: float64(mesh.Positions[v][2])}.Scale(pixels / (2 * radius))
		}
		box := vec.BoxOf(corners[:])
		for x := math.Ceil(box.Min.X); x <= box.Max.X; x++ {
			for y := math.Ceil(box.Min.Y); y <= box.Max.Y; y++ {
				side := func(k int) float64 {
					return corners[(k+1)%3].Sub(corners[k]).Cross(vec.V{X: x, Y: y}.Sub(corners[k])).Z
				}
				if min(side(0), side(1), side(2)) >= 0 || max(side(0), side(1), side(2)) <= 0 {
					covered[[2]int{int(x), int(y)}] = true
				}
			}
		}
	}
	pixel := 2 * radius / pixels
	return float64(len(covered)) * pixel * pixel
}
