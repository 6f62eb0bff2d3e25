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

// eachMesh calls try for a regular and an irregular mesh, at some resolutions.
func eachMesh(cells []int, try func(name string, cells int, pattern sample.Pattern)) {
	for _, pattern := range []sample.Pattern{sample.Alternating, sample.Irregular} {
		for _, n := range cells {
			try(fmt.Sprintf("%s, %d cells", pattern, n), n, pattern)
		}
	}
}

// hangingStrip lengthens by density g L^2 / (2 stretch).
func hangingStrip(r *Report) {
	const length, density, stretch = 1.0, 0.2, 100
	eachMesh(sized(r, []int{10, 20, 40}, []int{100}), func(name string, cells int, pattern sample.Pattern) {
		mesh := sample.Rectangle(length, 0.2, cells, pattern)
		end := sample.Where(mesh, atX(length))
		settings := r.stillAir(40)
		settings.Gravity = mgl32.Vec3{gravity, 0, 0}
		r.newRig(settings, plain(mesh, density, stretch, 0, sample.Where(mesh, atX(0)))).run(1)
		// The tolerance is a mean over all directions, which is half the strain along a pull.
		r.strained(name+": extension, mm", 1000*(mean(mesh, end).X-length), 1000*density*gravity*length*length/(2*stretch), 0.03, 2*1000*length)
	})
}

// catenary brings the ends of a flat strip together, and measures its sag.
func catenary(r *Report) {
	const length, span = 1.0, 0.8
	// The strip's length is 2 a sinh(span / 2a).
	a := bisect(0.05, 5, func(a float64) bool { return 2*a*math.Sinh(span/(2*a)) < length })
	height := func(x float64) float64 { return a * (math.Cosh((x-span/2)/a) - math.Cosh(span/(2*a))) }
	theory := chart.Series{Name: "catenary", NoDots: true}
	for x := 0.0; x <= span+1e-9; x += span / 40 {
		theory.Points = append(theory.Points, [2]float64{x, height(x)})
	}
	r.Chart = chart.Chart{Title: "A strip between two pins", X: chart.Axis{Label: "m"}, Y: chart.Axis{Label: "m"}}
	eachMesh(sized(r, []int{20, 30, 50}, []int{140}), func(name string, cells int, pattern sample.Pattern) {
		mesh := sample.Rectangle(length, 0.1, cells, pattern)
		cloth := plain(mesh, 0.2, 1000, 0, sample.Where(mesh, atX(0)))
		cloth.Pins = append(cloth.Pins, physic.Pin{
			Vertices: sample.Where(mesh, atX(length)),
			Keys:     []physic.Key{{}, {Time: 0.5, Translate: mgl32.Vec3{span - length, 0, 0}}},
		})
		r.newRig(r.stillAir(10), cloth).run(2)
		r.near(name+": sag, m", -float64(mesh.Bounds().Min[1]), -height(span/2), 0.03)
		if cells == 20 && pattern == sample.Irregular && r.Setting == Default {
			dots := chart.Series{Name: name, NoLine: true, Color: 1}
			for _, p := range mesh.Positions {
				dots.Points = append(dots.Points, [2]float64{float64(p[0]), float64(p[1])})
			}
			r.Chart.Series = []chart.Series{theory, dots}
		}
	})
}

// bisect returns where a test turns true.
func bisect(low, high float64, beyond func(float64) bool) float64 {
	for range 60 {
		if middle := (low + high) / 2; beyond(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}

// inflatedSphere has a tension of p R / 2, at its swollen radius.
func inflatedSphere(r *Report) {
	const radius, stretch, pressure = 0.2, 600, 200
	for _, poisson := range []float64{0, 0.4} {
		mesh := geo.NewSphere(radius, sized(r, 32, 66))
		cloth := plain(mesh, 0.4, stretch, 1e-6, nil)
		cloth.Pressure, cloth.Fabric.Poisson, cloth.Fabric.Shear = pressure, poisson, stretch/(2*(1+poisson))
		settings := r.stillAir(100)
		settings.Gravity = mgl32.Vec3{}
		if r.Setting == PCG {
			settings.Solver.Tolerance = r.tight
		}
		before := mesh.Area()
		r.newRig(settings, cloth).run(0.7)
		swelling := math.Sqrt(float64(mesh.Area() / before))
		swollen := vec.From(mesh.Bounds().Size()).Len() / (2 * math.Sqrt(3))
		tension := stretch / (1 - poisson) * (swelling - 1) / swelling
		r.strained(fmt.Sprintf("Poisson %g: tension over p R / 2", poisson), tension/(pressure*swollen/2), 1, 0.03, stretch/(1-poisson)/(pressure*swollen/2))
	}
}
