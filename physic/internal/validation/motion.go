package validation

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/chart"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// freeFall drops a curled, heavily damped cloth that springs flat as it falls.
func freeFall(r *Report) {
	mesh := sample.Rectangle(0.3, 0.2, sized(r, 15, 57), sample.Irregular)
	for i, p := range mesh.Positions {
		sin, cos := math.Sincos(float64(p[0]) / 0.15)
		mesh.Positions[i] = mgl32.Vec3{float32(0.15 * sin), float32(0.15 * cos), p[2]}
	}
	cloth := physic.NewCloth("cloth", mesh)
	cloth.Rest, cloth.Fabric.Damping = physic.RestFlat, 0.1
	world := r.newRig(r.stillAir(0), cloth)
	start := world.State(cloth).CenterOfMass
	world.run(1)
	fallen := vec.From(world.State(cloth).CenterOfMass.Sub(start))
	r.near("acceleration, m/s2", -2*fallen.Y, gravity, 0.01)
	r.below("drift in a second, mm", 1000*math.Hypot(fallen.X, fallen.Z), 1)
}

// comesToRest hangs default cotton in still air by one corner.
func comesToRest(r *Report) {
	settings, side := r.stillAir(0), sized(r, 16, 45)
	settings.AirDensity = physic.DefaultSettings().AirDensity
	cloth := physic.NewCloth("cloth", geo.NewGrid(0.3, 0.3, side, side))
	cloth.Pins = []physic.Pin{{Vertices: []int32{0}}}
	world := r.newRig(settings, cloth)
	energy := chart.Series{Name: string(r.Setting), Color: slices.Index(Settings(), r.Setting), NoDots: true}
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
	r.Chart = chart.Chart{Title: "A sheet pinned at one corner", X: chart.Axis{Label: "s"}, Y: chart.Axis{Label: "kinetic energy, J", Log: true}, Series: []chart.Series{energy}}
}

// convergence compares a swinging sheet, half a second after it is let go, with the same in tiny steps.
func convergence(r *Report) {
	side := sized(r, 32, 45)
	sheet := func() *geo.Mesh { return geo.NewGrid(1, 1, side, side) }
	swing := func(solver physic.Solver) []mgl32.Vec3 {
		cloth := plain(sheet(), 0.2, 5000, 2e-5, []int32{0, int32(side - 1)})
		settings := r.stillAir(0)
		settings.Solver, cloth.Fabric.Damping = solver, 0
		r.newRig(settings, cloth).run(0.5)
		return cloth.Mesh.Positions
	}
	reference := swing(physic.Solver{Substeps: 2000})
	distance := func(positions []mgl32.Vec3) (sum float64) {
		for v, p := range positions {
			sum += float64(p.Sub(reference[v]).LenSqr())
		}
		return 1000 * math.Sqrt(sum/float64(len(positions)))
	}
	switch r.Setting {
	case Exact: // its error is a part of the way that the sheet has come
		r.below("RMS distance, mm", distance(swing(r.stillAir(0).Solver)), exactError*distance(sheet().Positions))
		return
	case Default:
		r.unbounded("RMS distance, mm", distance(swing(r.stillAir(0).Solver)), 0, "softened")
		return
	}
	series := chart.Series{Name: "diagonal"}
	var last float64
	for i, tolerance := range []float64{0.03, 0.01, 0.003, 0.001, 0.0003, r.tight} {
		found := distance(swing(physic.Solver{Tolerance: tolerance}))
		if i > 0 { // each tolerance is about a third of the one before, and must gain at least a third
			r.below(fmt.Sprintf("tolerance %g: RMS distance, mm", tolerance), found, last*2/3)
		}
		last, series.Points = found, append(series.Points, [2]float64{tolerance, found})
	}
	r.below("the tightest, mm", last, 3)
	r.Chart = chart.Chart{
		Title: "A swinging sheet against a small-step reference", Series: []chart.Series{series},
		X: chart.Axis{Label: "tolerance", Log: true}, Y: chart.Axis{Label: "RMS distance at 0.5 s, mm", Log: true},
	}
}
