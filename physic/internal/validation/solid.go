package validation

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/internal/chart"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// newBeam returns a clamped beam of 1 m by 10 cm by 10 cm, and the vertices at its tip.
func newBeam(across int) (*physic.Soft, []int32) {
	mesh := tetra.NewGrid(mgl32.Vec3{1, 0.1, 0.1}, [3]int{10 * across, across, across})
	soft := physic.NewSoft("beam", mesh)
	soft.Solid, soft.SelfCollision = physic.Solid{Density: 1000, Young: 1e8, Poisson: 0.3}, false
	soft.Pins = []physic.Pin{{Vertices: sample.Where(mesh, atX(-0.5))}}
	return soft, sample.Where(mesh, atX(0.5))
}

// beam sags under its own weight. Linear tetrahedra are too stiff, by an amount that shrinks as the square of their size.
func beam(r *Report) {
	const theory, frequency = 1.4715, 5.108 // cm and Hz, by Euler and Bernoulli
	series := chart.Series{Name: "pcg"}
	drops := map[int]float64{}
	for _, across := range []int{2, 4, 6, 8} {
		soft, tip := newBeam(across)
		settings := stillAir(physic.PCG, 0)
		settings.FPS, settings.Solver.Substeps = 1, 1 // one long implicit step is nearly the static answer
		r.newRig(settings, soft).run(3)
		drops[across] = -100 * mean(soft.Mesh, tip).Y
		series.Points = append(series.Points, [2]float64{float64(across), drops[across]})
	}
	r.near("pcg, 4 cells across: tip drop, cm", drops[4], 1.167, 0.02)
	r.below("6 cells across: short of beam theory, cm", theory-drops[6], theory-drops[4])
	r.below("8 cells across: short of beam theory, cm", theory-drops[8], theory-drops[6])
	r.near("extrapolated from 6 and 8: tip drop, cm", 1/(1/drops[8]-(1/drops[6]-1/drops[8])*36/(64-36)), theory, 0.02)
	r.Chart = chart.Chart{
		Title: "A cantilever of tetrahedra", X: chart.Axis{Label: "cells across"}, Y: chart.Axis{Label: "tip drop, cm"},
		Series: []chart.Series{series, {Name: "beam theory", Points: [][2]float64{{2, theory}, {8, theory}}, Color: 1, NoDots: true, Dashed: true}},
	}

	// Let go, it reaches its lowest after half a period. A mesh that is stiffer than theory is faster by the root of that.
	for _, solver := range []physic.Solver{{Method: physic.Diagonal, Tolerance: 2e-6}, {Method: physic.PCG, Tolerance: 0.02}} {
		soft, tip := newBeam(4)
		settings := stillAir(solver.Method, 0)
		settings.FPS, settings.Solver = 500, solver
		world := r.newRig(settings, soft)
		var heights []float64
		for n := 0; n < 3 || heights[n-1] < heights[n-2] && n < 200; n++ {
			world.run(1 / settings.FPS)
			heights = append(heights, mean(soft.Mesh, tip).Y)
		}
		last := heights[len(heights)-3:]
		lowest := float64(len(heights)-1) + (last[0]-last[2])/(2*(last[0]-2*last[1]+last[2]))
		r.near(fmt.Sprintf("%s: first mode, Hz", solver.Method), settings.FPS/(2*lowest), frequency*math.Sqrt(theory/1.167), 0.04)
	}
}

// keepsVolume drops a nearly incompressible block on the floor.
func keepsVolume(r *Report) {
	for _, method := range []physic.Method{physic.Diagonal, physic.PCG} {
		mesh := tetra.NewGrid(mgl32.Vec3{0.2, 0.2, 0.2}, [3]int{5, 5, 5})
		mesh.Apply(geo.Transform{Translation: mgl32.Vec3{0, 0.4, 0}, Rotation: geo.Euler(mgl32.Vec3{20, 0, 15})})
		soft := physic.NewSoft("block", mesh)
		soft.Solid.Poisson = 0.49
		before := mesh.Volume()
		r.newRig(stillAir(method, 0), soft, physic.NewRigid("floor", physic.Shape{Kind: physic.Plane})).run(3)
		r.near(fmt.Sprintf("%s: volume at rest, over the first", method), float64(mesh.Volume()/before), 1, 0.02)
	}
}
