package physic_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

func deliveredAfter(t *testing.T, frames int, solver physic.Solver, body physic.Body) physic.Moduli {
	t.Helper()
	settings := physic.DefaultSettings()
	settings.Gravity, settings.Drag, settings.Threads, settings.Solver = mgl32.Vec3{9.81, 0, 0}, 40, 1, solver
	world, err := physic.NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	defer world.Close()
	err = world.Add(body)
	for i := 0; i < frames && err == nil; i++ {
		err = world.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	return world.Delivered(body)
}

// A strip that hangs by its end lengthens by density g L^2 / (2 warp).
func TestDeliveredWarpIsWhatAStripShows(t *testing.T) {
	mesh := sample.Rectangle(1, 0.2, 20, sample.Alternating)
	cloth := physic.NewCloth("strip", mesh)
	cloth.Fabric.Density, cloth.Fabric.Warp = 0.2, 1e5
	cloth.Pins = []physic.Pin{{Vertices: sample.Where(mesh, func(p mgl32.Vec3) bool { return p[0] < 1e-6 })}}
	got := deliveredAfter(t, 60, physic.Solver{Substeps: 20}, cloth).Warp
	if shown := 0.2 * 9.81 / (2 * float64(mesh.Bounds().Max[0]-1)); math.Abs(got/shown-1) > 0.1 || got > 1e4 {
		t.Errorf("it is said to have %g N/m, and stretches as if it had %g", got, shown)
	}
}

func TestExactDeliversTheMaterialInItsOwnUnits(t *testing.T) {
	membrane, springs := physic.NewCloth("membrane", geo.NewGrid(1, 1, 8, 8)), physic.NewCloth("springs", geo.NewGrid(1, 1, 8, 8))
	membrane.Fabric.Poisson, springs.Model = 0.4, physic.Springs
	f := membrane.Fabric
	for body, want := range map[physic.Body]physic.Moduli{
		membrane: {Warp: f.Warp, Weft: f.Weft, Shear: f.Shear, Bend: f.Bend},
		springs:  {Warp: f.Warp, Bend: f.Bend},
		physic.NewSoft("jelly", tetra.NewGrid(mgl32.Vec3{1, 1, 1}, [3]int{2, 2, 2})): {Young: 3e4},
		physic.NewRigid("floor", physic.Shape{Kind: physic.Plane}):                   {},
	} {
		got := deliveredAfter(t, 1, physic.Solver{Quality: physic.Exact}, body)
		for _, pair := range [][2]float64{{got.Warp, want.Warp}, {got.Weft, want.Weft}, {got.Shear, want.Shear}, {got.Bend, want.Bend}, {got.Young, want.Young}} {
			if !(math.Abs(pair[0]-pair[1]) <= 0.01*pair[1]) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	}
}
