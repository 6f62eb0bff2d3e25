package physic_test

import (
	"math"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

func dragged(drag float64) physic.Settings {
	s := vacuum()
	s.Drag = drag
	return s
}

func TestToleranceHoldsOnUntidyMeshes(t *testing.T) {
	tidy := map[float64]float64{} // substeps with no slivers
	for _, slivers := range []bool{false, true} {
		for _, tolerance := range []float64{0.01, 0.002} {
			cloth := hung(1, 24, v3{})
			// Every twentieth triangle gets a vertex a hair inside one edge.
			for i := 0; slivers && i < 24*24*2; i += 20 {
				m, v := cloth.Mesh, cloth.Mesh.Triangles[i]
				added := int32(len(m.Positions))
				m.Positions = append(m.Positions, m.Positions[v[0]].Add(m.Positions[v[1]]).Mul(0.495).Add(m.Positions[v[2]].Mul(0.01)))
				m.Triangles[i] = [3]int32{v[0], v[1], added}
				m.Triangles = append(m.Triangles, [3]int32{v[1], v[2], added}, [3]int32{v[2], v[0], added})
			}
			cloth.Fabric.Warp, cloth.Fabric.Weft, cloth.Fabric.Shear, cloth.SelfCollision = 1e6, 1e6, 5e5, false
			settings := dragged(4)
			settings.Solver.Tolerance = tolerance
			world := newRig(t, settings, cloth)
			world.run(180)
			world.within("stretch over tolerance", world.Measure().StretchMean/tolerance, 0.4, 1.25)
			if !slivers {
				tidy[tolerance] = float64(world.Stats().Substeps)
			}
			world.within("substeps over the tidy mesh's", float64(world.Stats().Substeps)/tidy[tolerance], 0, 2.5)
		}
	}
}

func TestTooFewSubstepsAreReported(t *testing.T) {
	settings := dragged(6)
	settings.Solver.Substeps = 8
	world := newRig(t, settings, hung(1, 16, v3{}))
	world.run(120)
	world.within("the stiffness kept", world.Stats().Stiffness, 0.001, 0.2)
	world.within("the residual over the stretch", world.Stats().Residual/world.Measure().StretchMean, 0.7, 1.4)
}

func TestStiffnessEditsActAtOnce(t *testing.T) {
	cloth := hung(1, 12, v3{})
	world := newRig(t, dragged(8), cloth)
	world.run(90)
	stiff := world.Measure().StretchMean
	cloth.Fabric.Warp, cloth.Fabric.Weft = 10, 10
	world.run(30)
	world.within("the stretch, over what it was", world.Measure().StretchMean/stiff, 4, 100)
}

func TestTethersHoldSoftCloth(t *testing.T) {
	cloth := sheet(1, 16, v3{})
	cloth.Pins = []physic.Pin{{Vertices: sample.Where(cloth.Mesh, func(p v3) bool { return p[0] == -0.5 })}}
	cloth.Fabric.Warp, cloth.Fabric.Weft, cloth.Fabric.Shear = 3, 3, 1
	world := newRig(t, dragged(6), cloth)
	world.run(150)
	world.within("the length without tethers", -lowest(cloth.Mesh), 1.15, 1.2)
	cloth.Tethers = true
	for range 60 {
		world.run(1)
		world.within("the length while they draw it up", -lowest(cloth.Mesh), 0.97, 1.2)
	}
	world.within("the length with them", -lowest(cloth.Mesh), 0.99, 1.03)
}

func TestAWeightedPinLetsClothStraySoFar(t *testing.T) {
	eachMethod(t, func(t *testing.T, method physic.Method) {
		cloth, settings := sheet(0.3, 4, v3{}), dragged(4)
		cloth.Pins = []physic.Pin{{Vertices: sample.Where(cloth.Mesh, func(v3) bool { return true }), Weight: 0.75, Reach: 0.2}}
		settings.Solver.Method, settings.Solver.Substeps = method, 10
		world := newRig(t, settings, cloth)
		world.run(60)
		world.within("the drop", -lowest(cloth.Mesh), 0.0499, 0.0501)
	})
}

// One spring on one mass makes the update small enough to work out by hand.
func TestClassicIsTheTextbookUpdate(t *testing.T) {
	const k, density, h = 50.0, 0.6, 1.0 / 60
	mesh := &geo.Mesh{Positions: []v3{{0, 0, 0}, {1, 0, 0}, {0, -1, 0}}, Triangles: [][3]int32{{0, 2, 1}}}
	cloth := physic.NewCloth("triangle", mesh)
	cloth.Model, cloth.Fabric, cloth.Pins = physic.Springs, physic.Fabric{Density: density, Warp: k}, []physic.Pin{{Vertices: []int32{0, 1}}}
	settings := vacuum()
	settings.Solver = physic.Solver{Method: physic.Classic, Iterations: 1, StillGuess: true}
	world := newRig(t, settings, cloth)
	world.run(1)
	mass := density / 6
	world.within("the move over g / (m/h^2 + 4k)", (-1-lowest(mesh))/(mass*9.81/(mass/(h*h)+4*k)), 0.9999, 1.0001)
}

func TestChebyshevSpeedsClassicUp(t *testing.T) {
	var drops [2]float64
	for i := range drops {
		cloth, settings := sheet(1, 16, v3{}), vacuum()
		cloth.Model, cloth.Fabric = physic.Springs, physic.Fabric{Density: 0.2, Warp: 100}
		settings.Solver = physic.Solver{Method: physic.Classic, Chebyshev: i == 1}
		newRig(t, settings, cloth).run(1)
		drops[i] = -lowest(cloth.Mesh) / (9.81 / 3600)
	}
	if !(drops[0] < 0.4 && 0.7 < drops[1] && drops[1] < 1.3) {
		t.Errorf("the first step goes %g of the way without Chebyshev, and %g with it", drops[0], drops[1])
	}
}

func TestAirGivesTerminalSpeedAndLift(t *testing.T) {
	level, settings := sheet(0.5, 8, v3{}), physic.DefaultSettings()
	world := newRig(t, settings, level)
	world.run(90)
	terminal := math.Sqrt(2 * level.Fabric.Density * 9.81 / (1.2 * 1.2))
	world.within("the speed over a flat plate's", -float64(world.State(level).Velocity[1])/terminal, 0.97, 1.03)

	kite := sheet(0.5, 8, v3{})
	kite.Mesh.Apply(geo.Transform{Rotation: geo.Euler(v3{0, 0, -20})})
	settings.Gravity, settings.Wind, settings.FPS = v3{}, v3{3, 0, 0}, 1000
	world = newRig(t, settings, kite)
	world.run(1)
	velocity := world.State(kite).Velocity
	world.within("lift over drag", float64(velocity[1]/velocity[0]), 2.2, 1/math.Tan(20*math.Pi/180))
}

func TestGustsFollowTheSeed(t *testing.T) {
	blown := func(seed uint64) v3 {
		cloth, settings := hung(0.5, 6, v3{}), physic.DefaultSettings()
		settings.Wind, settings.Turbulence, settings.Seed = v3{3, 0, 0}, 0.5, seed
		newRig(t, settings, cloth).run(30)
		return cloth.Mesh.Positions[48]
	}
	if first := blown(1); first != blown(1) || first.Sub(blown(2)).Len() < 0.01 {
		t.Error("the same seed must give the same gusts, and another seed others")
	}
}

func TestRestShapes(t *testing.T) {
	for rest, want := range map[physic.RestShape]float64{physic.RestModelled: 0.1 * math.Sin(1) * 2, physic.RestFlat: 0.2} {
		mesh := sample.Rectangle(0.2, 0.06, 16, sample.Irregular)
		for i, p := range mesh.Positions {
			sin, cos := math.Sincos(float64(p[0]-0.1) / 0.1)
			mesh.Positions[i] = v3{float32(0.1 * sin), float32(0.1 * cos), p[2]}
		}
		cloth, settings := physic.NewCloth("arch", mesh), dragged(8)
		cloth.Rest, cloth.Fabric.Bend, settings.Gravity = rest, 1e-4, v3{}
		world := newRig(t, settings, cloth)
		world.run(120)
		world.within(string(rest)+": the span", float64(mesh.Bounds().Size()[0]), want-0.001, want+0.001)
	}
}

func TestSeamsCloseATube(t *testing.T) {
	mesh := geo.NewGrid(0.4, 0.2, 21, 11)
	for i, p := range mesh.Positions {
		sin, cos := math.Sincos(float64(p[0]) / 0.1)
		mesh.Positions[i] = v3{float32(0.1 * sin), 0.2 + float32(0.1*cos), p[2]}
	}
	cloth := physic.NewCloth("tube", mesh)
	for row := range int32(11) {
		cloth.Seams = append(cloth.Seams, geo.Stitch{Vertex: 21 * row, Edge: [2]int32{21*row + 20}})
	}
	world := newRig(t, vacuum(), cloth, floor())
	world.runClean(120)
	for _, s := range cloth.Seams {
		world.within("a stitch's length", float64(mesh.Positions[s.Vertex].Sub(mesh.Positions[s.Edge[0]]).Len()), 0, cloth.Fabric.Thickness)
	}
}

func TestPinsFollowADeformingSurface(t *testing.T) {
	body := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewSphere(0.2, 24)}, v3{0, 1, 0})
	body.Animation = swelling{body.Shape.Mesh.Clone().Positions, func(s float64) v3 { return v3{1, float32(1 + s), 1} }}
	body.Keys = []physic.Key{{}, {Time: 1, Translate: v3{1, 0, 0}}}
	cloth := physic.NewCloth("cap", geo.NewGrid(0.2, 0.2, 9, 9))
	cloth.Mesh.Apply(geo.Transform{Translation: v3{0, 1.21, 0}})
	cloth.Pins = []physic.Pin{{Vertices: []int32{40}, Follow: body}}
	world := newRig(t, vacuum(), cloth, body)
	world.runClean(30)
	world.within("the pin's distance from its place", float64(cloth.Mesh.Positions[40].Sub(v3{0.5, 1.31, 0}).Len()), 0, 1e-3)
}

func TestFieldsReadAStretchedSheet(t *testing.T) {
	cloth := sheet(1, 6, v3{})
	world := newRig(t, vacuum(), cloth)
	state := world.State(cloth)
	for i := range state.Positions {
		state.Positions[i][0] *= 1.1
		state.Velocities[i] = v3{0, 3, 4}
	}
	world.must(world.SetState(cloth, state))
	for quantity, want := range map[physic.Quantity]float64{physic.Strain: 0.1, physic.Speed: 5, physic.Stress: 2800 * 0.1 / 1.1} {
		for _, value := range world.Field(cloth, quantity, nil) {
			world.within("a vertex's value over the right one", float64(value)/want, 0.999, 1.001)
		}
	}
	world.within("the elastic energy", world.Measure().Elastic, 13.99, 14.01)
}
