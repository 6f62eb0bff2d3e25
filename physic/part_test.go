package physic_test

import (
	"math"
	"slices"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func facesBeyond(mesh *geo.Mesh, x float32) (faces []int32) {
	for i := range mesh.Triangles {
		if mesh.Triangle(i).Bounds().Center()[0] > x {
			faces = append(faces, int32(i))
		}
	}
	return faces
}

// A strip of two fabrics hangs by its weight, along X. Each half lengthens as a bar does.
func TestPartsStretchAndWeighAsTheirOwnFabrics(t *testing.T) {
	long(t)
	for _, method := range []physic.Method{physic.Diagonal, physic.PCG} {
		for _, weight := range []float32{1, 0.5} {
			cloth := physic.NewCloth("strip", new(geo.Mesh))
			at := panel(cloth.Mesh, v3{}, 0.8, 0.1, 17, 3)
			cloth.Fabric = physic.Fabric{Density: 0.2, Warp: 400, Weft: 50, Shear: 20, Bend: 1e-4, Damping: 0.002}
			cloth.Parts = []physic.Part{{
				Triangles: facesBeyond(cloth.Mesh, 0.4), Weights: slices.Repeat([]float32{weight}, 51),
				Fabric: &physic.Fabric{Density: 0.6, Warp: 40, Weft: 900, Shear: 100, Bend: 1e-4, Damping: 0.002},
			}}
			cloth.Pins = []physic.Pin{{Vertices: leftOf(cloth.Mesh, 1e-4)}}
			settings := thickAir()
			settings.Gravity, settings.Solver.Method, settings.Solver.Quality = v3{9.81, 0, 0}, method, physic.Exact
			r := newRig(t, settings, cloth)
			r.run(90)
			density, warp := 0.2+0.4*float64(weight), 400-360*float64(weight)
			upper, lower := 9.81*0.16*(0.1+density)/400, 9.81*0.16*density/2/warp
			middle := float64(cloth.Mesh.Positions[at(8, 1)][0])
			r.within("the upper half's stretch", (middle-0.4)/upper, 0.96, 1.04)
			r.within("the lower half's stretch", (float64(cloth.Mesh.Positions[at(16, 1)][0])-middle-0.4)/lower, 0.96, 1.04)
			r.within("the mass", r.State(cloth).Mass/(0.04*(0.2+density)), 0.9999, 1.0001)
		}
	}
}

// By beam theory, the far half of a cantilever gives a sixteenth of its droop.
func TestAPartBendsAsItsOwnFabric(t *testing.T) {
	long(t)
	even, tip := strip(0, v3{})
	even.Fabric.Bend = 0.02
	mixed, _ := strip(0, v3{})
	limp := even.Fabric
	limp.Bend /= 10
	mixed.Fabric, mixed.Parts = even.Fabric, []physic.Part{{Triangles: facesBeyond(mixed.Mesh, 0.1), Fabric: &limp}}
	if got := droop(t, mixed, tip) / droop(t, even, tip); math.Abs(got/(1+9./16)-1) > 0.06 {
		t.Errorf("it droops %g times as far", got)
	}
}

func TestPartsHaveTheirOwnThicknessAndFriction(t *testing.T) {
	for _, ground := range grounds() {
		cloth := physic.NewCloth("mats", new(geo.Mesh))
		thin, thick := panel(cloth.Mesh, v3{-0.5, 0.005, 0}, 0.2, 0.2, 5, 5)(2, 2), panel(cloth.Mesh, v3{0.3, 0.005, 0}, 0.2, 0.2, 5, 5)(2, 2)
		rough := cloth.Fabric
		rough.Thickness, rough.Friction, cloth.Fabric.Friction = 0.006, 2, 0.08
		cloth.Parts = []physic.Part{{Triangles: facesBeyond(cloth.Mesh, 0), Fabric: &rough}}
		settings := vacuum()
		settings.Gravity[2] = 4
		r := newRig(t, settings, cloth, ground)
		r.run(30)
		r.within("the thin part's height", float64(cloth.Mesh.Positions[thin][1]), 0.0007, 0.0012)
		r.within("the thick part's height", float64(cloth.Mesh.Positions[thick][1]), 0.0026, 0.0032)
		r.within("the smooth part's speed", float64(r.State(cloth).Velocities[thin][2])/((4-0.2*9.81)/2), 0.95, 1.05)
		r.within("the rough part's speed", float64(r.State(cloth).Velocities[thick].Len()), 0, 0.005)
	}
}

func TestShrinkScalesRestLengthsAndKeepsMass(t *testing.T) {
	cloth := physic.NewCloth("patches", new(geo.Mesh))
	first, second := panel(cloth.Mesh, v3{-0.5, 0, 0}, 0.2, 0.2, 7, 7), panel(cloth.Mesh, v3{0.3, 0, 0}, 0.2, 0.2, 7, 7)
	cloth.Shrink, cloth.Parts = [2]float64{0.8, 1.1}, []physic.Part{{Triangles: facesBeyond(cloth.Mesh, 0), Shrink: [2]float64{0.6, 0.6}}}
	settings := thickAir()
	settings.Gravity, cloth.Fabric.Bend = v3{}, 1e-3
	r := newRig(t, settings, cloth)
	r.runClean(60)
	span := func(a, b int32) float64 {
		return float64(cloth.Mesh.Positions[a].Sub(cloth.Mesh.Positions[b]).Len()) / 0.2
	}
	r.within("the warp", span(first(0, 3), first(6, 3)), 0.795, 0.805)
	r.within("the weft", span(first(3, 0), first(3, 6)), 1.09, 1.11)
	r.within("the part's warp", span(second(0, 3), second(6, 3)), 0.595, 0.605)
	r.within("the mass", r.State(cloth).Mass/(0.08*cloth.Fabric.Density), 0.9999, 1.0001)
}
