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

// freeFall drops a curled, heavily damped cloth that springs flat as it falls.
func freeFall(r *Report) {
	for _, method := range []physic.Method{physic.Diagonal, physic.PCG} {
		mesh := sample.Rectangle(0.3, 0.2, 15, sample.Irregular)
		for i, p := range mesh.Positions {
			sin, cos := math.Sincos(float64(p[0]) / 0.15)
			mesh.Positions[i] = mgl32.Vec3{float32(0.15 * sin), float32(0.15 * cos), p[2]}
		}
		cloth := physic.NewCloth("cloth", mesh)
		cloth.Rest, cloth.Fabric.Damping = physic.RestFlat, 0.1
		world := r.newRig(stillAir(method, 0), cloth)
		start := world.State(cloth).CenterOfMass
		world.run(1)
		fallen := vec.From(world.State(cloth).CenterOfMass.Sub(start))
		r.near(fmt.Sprintf("%s: acceleration, m/s2", method), -2*fallen.Y, gravity, 0.01)
		r.below(fmt.Sprintf("%s: drift in a second, mm", method), 1000*math.Hypot(fallen.X, fallen.Z), 1)
	}
}

// comesToRest hangs default cotton in still air by one corner.
func comesToRest(r *Report) {
	settings := physic.DefaultSettings()
	settings.Threads = 1
	cloth := physic.NewCloth("cloth", geo.NewGrid(0.3, 0.3, 16, 16))
	cloth.Pins = []physic.Pin{{Vertices: []int32{0}}}
	world := r.newRig(settings, cloth)
	energy := chart.Series{Name: "kinetic energy", NoDots: true}
	speed := 0.0
	for second := 0.25; second <= 40; second += 0.25 {
		world.run(0.25)
		kinetic := world.Measure().Kinetic
		energy.Points = append(energy.Points, [2]float64{second, kinetic})
		if second > 38 {
			speed = max(speed, math.Sqrt(2*kinetic/world.State(cloth).Mass))
		}
	}
	r.below("RMS speed after 40 s, mm/s", 1000*speed, 5)
	r.Chart = chart.Chart{Title: "A sheet pinned at one corner", X: chart.Axis{Label: "s"}, Y: chart.Axis{Label: "J", Log: true}, Series: []chart.Series{energy}}
}

// convergence compares a swinging sheet, half a second after it is let go, with the same in tiny steps.
func convergence(r *Report) {
	const side = 32
	swing := func(solver physic.Solver) []mgl32.Vec3 {
		cloth := plain(geo.NewGrid(1, 1, side, side), 0.2, 5000, 2e-5, []int32{0, side - 1})
		settings := stillAir(physic.Diagonal, 0)
		settings.Solver, cloth.Fabric.Damping = solver, 0
		r.newRig(settings, cloth).run(0.5)
		return cloth.Mesh.Positions
	}
	reference := swing(physic.Solver{Substeps: 2000})
	series := chart.Series{Name: "diagonal"}
	var last float64
	for i, tolerance := range []float64{0.03, 0.01, 0.003, 0.001, 0.0003, 0.0001} {
		sum := 0.0
		for v, p := range swing(physic.Solver{Tolerance: tolerance}) {
			sum += float64(p.Sub(reference[v]).LenSqr())
		}
		distance := 1000 * math.Sqrt(sum/side/side)
		if i > 0 { // each tolerance is about a third of the one before, and must gain at least a third
			r.below(fmt.Sprintf("tolerance %g: RMS distance, mm", tolerance), distance, last*2/3)
		}
		last, series.Points = distance, append(series.Points, [2]float64{tolerance, distance})
	}
	r.below("the tightest, mm", last, 3)
	r.Chart = chart.Chart{
		Title: "A swinging sheet against a small-step reference", Series: []chart.Series{series},
		X: chart.Axis{Label: "tolerance", Log: true}, Y: chart.Axis{Label: "RMS distance at 0.5 s, mm", Log: true},
	}
}
