package physic_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// withLevels is the cells along a sheet that has coarse levels.
const withLevels = 48

// A strip hung by one end lengthens by density g L^2 / (2 stretch). Coarse levels must bring it nearer to that, and never past it.
func TestCoarseLevelsMakeUpOnlyWhatIsMissing(t *testing.T) {
	long(t)
	const density, stretch = 0.2, 2000
	extension := func(cells, substeps int) (got, kept float64) {
		cloth := physic.NewCloth("strip", sample.Rectangle(1, 1, cells, sample.Irregular))
		cloth.Fabric = physic.Fabric{Density: density, Warp: stretch, Weft: stretch, Shear: stretch / 2, Bend: 1e-6}
		cloth.Pins = []physic.Pin{{Vertices: sample.Where(cloth.Mesh, func(p v3) bool { return p[0] == 0 })}}
		hem := sample.Where(cloth.Mesh, func(p v3) bool { return p[0] == 1 })
		settings := vacuum()
		settings.Gravity, settings.Drag, settings.Solver.Substeps, cloth.SelfCollision = v3{9.81, 0, 0}, 40, substeps, false
		world := newRig(t, settings, cloth)
		world.run(40)
		for _, v := range hem {
			got += float64(cloth.Mesh.Positions[v][0]-1) / float64(len(hem))
		}
		return got / (density * 9.81 / (2 * stretch)), world.Stats().Stiffness
	}
	check := rig{t: t}
	plain, _ := extension(withLevels-6, 10)
	for _, substeps := range []int{10, 30, 60, 100} {
		got, kept := extension(withLevels, substeps)
		check.within("the extension over the right one", got, 1, plain/3)
		check.within("that, times the stiffness reported", got*kept, 0.1, 1.2)
	}
	exact, _ := extension(withLevels, 600)
	check.within("the extension in small steps", exact, 0.97, 1.03)
}

func TestCoarseLevelsKeepSpin(t *testing.T) {
	settings, cloth := vacuum(), sheet(0.5, withLevels, v3{})
	settings.Gravity, settings.Solver.Substeps = v3{}, 8
	world := newRig(t, settings, cloth)
	state := world.State(cloth)
	for i, p := range state.Positions {
		state.Velocities[i] = v3{1, 8, 0}.Cross(p)
	}
	world.must(world.SetState(cloth, state))
	world.run(30)
	// Damping reads the shape a little ahead, which slows a fast turn in long substeps.
	world.within("the angular momentum's error", float64(world.spin(cloth, world.State(cloth)).Sub(world.spin(cloth, state)).Len()/world.spin(cloth, state).Len()), 0, 0.02)
}

// Stretched far in every direction, every long-range spring is taut and as stiff across as along.
func TestCoarseLevelsAreStableInAnyPose(t *testing.T) {
	long(t)
	graded := sample.Rectangle(1, 1, withLevels, sample.Irregular)
	for i, p := range graded.Positions {
		graded.Positions[i] = v3{p[0] * (p[0] + 0.05), 0, p[2] * (p[2] + 0.05)}
	}
	fan := &geo.Mesh{Positions: []v3{{}}}
	for i := range int32(3000) {
		sin, cos := math.Sincos(float64(i) / 500)
		fan.Positions, fan.Triangles = append(fan.Positions, v3{float32(cos), 0, float32(sin)}), append(fan.Triangles, [3]int32{0, i + 1, i + 2})
	}
	fan.Triangles = fan.Triangles[:len(fan.Triangles)-1]
	for name, mesh := range map[string]*geo.Mesh{
		"grid": geo.NewGrid(1, 1, 128, 64), "graded": graded, "disc": sample.Disc(1, 28), "ball": geo.NewSphere(1, 80), "fan": fan,
	} {
		for _, model := range []physic.Model{physic.Membrane, physic.Springs} {
			settings, cloth := vacuum(), physic.NewCloth(name, mesh.Clone())
			settings.Gravity, settings.Solver.Substeps = v3{}, 5
			cloth.Model, cloth.SelfCollision, cloth.Fabric = model, false, physic.Fabric{Density: 0.2, Warp: 1e8, Weft: 1e8, Shear: 5e7}
			world, random := newRig(t, settings, cloth), rand.New(rand.NewPCG(1, 2))
			state := world.State(cloth)
			for i := range state.Velocities {
				state.Velocities[i] = mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(1e4)
			}
			world.must(world.SetState(cloth, state))
			before := world.Measure().Kinetic
			world.run(20)
			world.within(name+"'s energy, over what it was given", world.Measure().Kinetic/before, 0, 1)
		}
	}
}

func TestAPointLoadRaisesTheRate(t *testing.T) {
	long(t)
	cloth := hung(1, withLevels, v3{})
	settings := vacuum()
	settings.Drag, cloth.SelfCollision = 4, false
	world := newRig(t, settings, cloth)
	world.run(120)
	hanging := world.Stats().Substeps
	for range 90 {
		world.Apply(cloth, physic.Load{Force: v3{0, 0, 1}, AtPoint: true, Point: world.State(cloth).Positions[withLevels*withLevels/2]})
		world.run(1)
	}
	world.within("the substeps, over those with no load", float64(world.Stats().Substeps)/float64(hanging), 1.3, 5)
}
