package validation

import (
	"cmp"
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

// By Euler and Bernoulli the beam drops by beamTheory cm, and its first mode has beamFrequency
// Hz. Linear tetrahedra are too stiff: with four cells across, it drops by beamOfFour cm.
const beamTheory, beamFrequency, beamOfFour = 1.4715, 5.108, 1.167

func beam(r *Report) {
	if r.Setting != Tight {
		beamSags(r)
	}
	if !r.Large {
		beamSwings(r)
	}
}

// bent is [Report.near] for the beam. Its strain is about 1e-4, so the default tolerance does not bound its droop.
func (r *Report) bent(name string, measured, right, fraction float64) {
	if r.Setting == Default {
		r.unbounded(name, measured, right, "softened")
	} else {
		r.near(name, measured, right, fraction)
	}
}

// beamSags lets it rest under its own weight. The tetrahedra's error shrinks as the square of their size.
func beamSags(r *Report) {
	settings, seconds, meshes := r.stillAir(70), 0.4, sized(r, []int{4}, []int{6, 8}) // the drag damps the first mode critically
	switch r.Setting {
	case Default:
		settings.Drag, seconds = 20, 2 // a softer beam is slower
	case PCG:
		settings, seconds, meshes = r.stillAir(0), 3, []int{2, 4, 6, 8}
		settings.FPS, settings.Solver.Substeps = 1, 1 // one long implicit step is nearly the static answer
	}
	series := chart.Series{Name: "pcg"}
	drops := map[int]float64{}
	for _, across := range meshes {
		soft, tip := newBeam(across)
		r.newRig(settings, soft).run(seconds)
		drops[across] = -100 * mean(soft.Mesh, tip).Y
		series.Points = append(series.Points, [2]float64{float64(across), drops[across]})
		if across == 4 {
			r.bent("4 cells across: tip drop, cm", drops[4], beamOfFour, 0.02)
		} else if across > 4 && r.Setting != Default {
			r.below(fmt.Sprintf("%d cells across: short of beam theory, cm", across), beamTheory-drops[across], beamTheory-cmp.Or(drops[across-2], beamOfFour))
		}
	}
	if drops[8] != 0 {
		r.bent("extrapolated from 6 and 8: tip drop, cm", 1/(1/drops[8]-(1/drops[6]-1/drops[8])*36/(64-36)), beamTheory, 0.02)
	}
	if r.Setting == PCG {
		r.Chart = chart.Chart{
			Title: "A cantilever of tetrahedra", X: chart.Axis{Label: "cells across"}, Y: chart.Axis{Label: "tip drop, cm"},
			Series: []chart.Series{series, {Name: "beam theory", Points: [][2]float64{{2, beamTheory}, {8, beamTheory}}, Color: 1, NoDots: true, Dashed: true}},
		}
	}
}

// beamSwings lets it go, to reach its lowest after half a period. A mesh that is stiffer than theory is faster by the root of that.
func beamSwings(r *Report) {
	soft, tip := newBeam(4)
	settings := r.stillAir(0)
	settings.FPS = 500
	if r.Setting == PCG {
		settings.Solver.Tolerance = 0.02
	}
	world := r.newRig(settings, soft)
	var heights []float64
	for n := 0; n < 3 || heights[n-1] < heights[n-2] && n < 500; n++ {
		world.run(1 / settings.FPS)
		heights = append(heights, mean(soft.Mesh, tip).Y)
	}
	last := heights[len(heights)-3:]
	lowest := float64(len(heights)-1) + (last[0]-last[2])/(2*(last[0]-2*last[1]+last[2]))
	r.bent("4 cells across: first mode, Hz", settings.FPS/(2*lowest), beamFrequency*math.Sqrt(beamTheory/beamOfFour), 0.04)
}

// keepsVolume drops a nearly incompressible block on the floor.
func keepsVolume(r *Report) {
	cells := sized(r, 5, 12)
	mesh := tetra.NewGrid(mgl32.Vec3{0.2, 0.2, 0.2}, [3]int{cells, cells, cells})
	mesh.Apply(geo.Transform{Translation: mgl32.Vec3{0, 0.4, 0}, Rotation: geo.Euler(mgl32.Vec3{20, 0, 15})})
	soft := physic.NewSoft("block", mesh)
	soft.Solid.Poisson = 0.49
	before := mesh.Volume()
	r.newRig(r.stillAir(0), soft, physic.NewRigid("floor", physic.Shape{Kind: physic.Plane})).run(3)
	r.near("volume at rest, over the first", float64(mesh.Volume()/before), 1, 0.02)
}
