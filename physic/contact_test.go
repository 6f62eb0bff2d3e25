package physic_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

func TestFastClothNeitherPassesNorBounces(t *testing.T) {
	for name, under := range map[string]func() physic.Body{
		"plane": func() physic.Body { return floor() },
		"open mesh": func() physic.Body {
			return collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewGrid(3, 3, 4, 4)}, v3{})
		},
		"cloth on the floor": func() physic.Body { return sheet(1.5, 21, v3{0, 0.001, 0}) },
	} {
		for _, tilt := range []float32{0, 25} {
			t.Run(fmt.Sprint(name, tilt), func(t *testing.T) {
				long(t)
				cloth := sheet(0.5, 16, v3{})
				cloth.Mesh.Apply(geo.Transform{Rotation: geo.Euler(v3{tilt, 0, 0}), Translation: v3{0, 0.5, 0}})
				cloth.Velocity = v3{0, -20, 0}
				world := newRig(t, vacuum(), cloth, under())
				if name == "cloth on the floor" {
					world.must(world.Add(floor()))
				}
				for frame := range 40 {
					world.runClean(1)
					world.within("the lowest point", lowest(cloth.Mesh), 0, 1)
					if frame > 2 {
						world.within("the height of the centre", float64(world.State(cloth).CenterOfMass[1]), 0, 0.05)
					}
				}
			})
		}
	}
}

func TestThickClothDoesNotSwell(t *testing.T) {
	for _, curl := range []float64{0.01, 3} {
		cloth, settings := sheet(0.2, 20, v3{}), dragged(2)
		for i, p := range cloth.Mesh.Positions {
			sin, cos := math.Sincos(float64(p[0]) * curl / 0.2)
			cloth.Mesh.Positions[i] = v3{float32(sin * 0.2 / curl), float32((cos - 1) * 0.2 / curl), p[2]}
		}
		cloth.Fabric.Thickness, settings.Gravity = 0.03, v3{}
		before := cloth.Mesh.Clone()
		world := newRig(t, settings, cloth)
		world.run(10)
		for i, p := range cloth.Mesh.Positions {
			world.within("a vertex's move", float64(p.Sub(before.Positions[i]).Len()), 0, 1e-4)
		}
	}
}

func TestARodThinnerThanTheMeshHoldsCloth(t *testing.T) {
	for _, shape := range []physic.Shape{
		{Kind: physic.Capsule, Radius: 0.001, Height: 2}, {Kind: physic.Box, Size: v3{0.002, 2, 0.002}},
	} {
		rod, cloth := collider(shape, v3{0, 1, 0}), physic.NewCloth("sheet", geo.NewGrid(0.6, 0.6, 10, 10))
		rod.Pose.Rotation = geo.Euler(v3{90, 0, 0})
		cloth.Mesh.Apply(geo.Transform{Translation: v3{0, 1.05, 0}})
		world := newRig(t, dragged(1), cloth, rod)
		world.runClean(120)
		world.within("the top", highest(cloth.Mesh), 0.97, 1.05)
		world.within("the bottom", lowest(cloth.Mesh), 0.65, 0.8)
	}
}

func TestMovingCollidersCarryCloth(t *testing.T) {
	tray := collider(physic.Shape{Kind: physic.Box, Size: v3{1, 0.1, 1}}, v3{0, -0.05, 0})
	tray.Keys = []physic.Key{{Time: 0.1}, {Time: 2.1, Translate: v3{0.2, 0, 0}, Rotate: v3{0, 90, 0}}}
	cloth := sheet(0.2, 6, v3{0.2, 0.001, 0})
	world := newRig(t, vacuum(), cloth, tray)
	world.runClean(140)
	// It slips by v^2 / (2 friction g), about 7 mm, each time that the tray starts or stops.
	world.within("the distance from its place on the tray", float64(world.State(cloth).CenterOfMass.Sub(v3{0.2, 0.001, -0.2}).Len()), 0, 0.007)
}

// One layer comes to rest. Layers that lean on each other go on settling, very slowly.
func TestRestingClothIsStill(t *testing.T) {
	long(t)
	for layers, most := range map[int]float64{1: 1e-4, 2: 4e-4} {
		world := newRig(t, physic.DefaultSettings(), ball(0.1, v3{0, 0.1, 0}), floor())
		var top *physic.Cloth
		for i := range layers {
			top = sheet(0.6-0.1*float64(i), 20-3*i, v3{0.02 * float32(i), 0.21 + 0.01*float32(i), 0})
			world.must(world.Add(top))
		}
		world.runClean(600)
		least := math.Inf(1)
		for range 8 { // a fold may give way in any one second
			before, mean := top.Mesh.Clone(), 0.0
			world.run(60)
			for i, p := range top.Mesh.Positions {
				mean += float64(p.Sub(before.Positions[i]).Len()) / float64(len(before.Positions))
			}
			least = min(least, mean)
		}
		world.within(fmt.Sprint("the mean move in a second of ", layers), least, 0, most)
	}
}

func TestClothIsWorkedFree(t *testing.T) {
	tilted := sheet(0.4, 13, v3{})
	tilted.Mesh.Apply(geo.Transform{Rotation: geo.Euler(v3{0, 10, 20}), Translation: v3{0.1, 0.05, 0}})
	for name, other := range map[string]physic.Body{
		"cloth": tilted,
		"mesh":  collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewSphere(0.15, 16)}, v3{0, -0.12, 0}),
		"box":   collider(physic.Shape{Kind: physic.Box, Size: v3{0.2, 0.2, 0.2}}, v3{0, -0.09, 0}),
	} {
		t.Run(name, func(t *testing.T) {
			world := newRig(t, vacuum(), sheet(0.6, 18, v3{}), other)
			given := world.Crossings()
			world.must(world.Prepare())
			if warnings := strings.Join(world.Warnings(), "\n"); given == 0 || world.Crossings() > 0 || !strings.Contains(warnings, strconv.Itoa(given)) {
				t.Fatalf("%d crossings became %d, with the warnings %q", given, world.Crossings(), warnings)
			}
			world.within("the stretch", world.Measure().StretchMean, 0, 0.005)
			world.runClean(10)
		})
	}
}

func TestAKnotThatCannotBeFreedRunsAnyway(t *testing.T) {
	level, upright, free := sheet(0.5, 9, v3{}), sheet(0.3, 8, v3{}), sheet(0.2, 6, v3{0.11, 0.3, 0})
	upright.Mesh.Apply(geo.Transform{Rotation: geo.Euler(v3{0, 0, 89})})
	for _, c := range []*physic.Cloth{level, upright} {
		c.Pins = []physic.Pin{{Vertices: sample.Where(c.Mesh, func(v3) bool { return true })}}
	}
	world := newRig(t, vacuum(), level, upright, free)
	given := world.Crossings()
	world.run(60)
	if warnings := strings.Join(world.Warnings(), "\n"); world.Crossings() != given || !strings.Contains(warnings, "left") {
		t.Errorf("%d crossings became %d, with the warnings %q", given, world.Crossings(), warnings)
	}
	world.within("the free sheet's lowest point", lowest(free.Mesh), 0, 0.01)
}

func TestAClosedMeshCanBeAContainer(t *testing.T) {
	cloth := sheet(0.2, 8, v3{})
	world := newRig(t, vacuum(), cloth, collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewSphere(0.3, 16)}, v3{}))
	world.runClean(45)
	world.within("the lowest point", lowest(cloth.Mesh), -0.3, -0.25)
}

func TestPinchedClothRecovers(t *testing.T) {
	long(t)
	jaw := func(side float32) *physic.Rigid {
		r := collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewSphere(0.1, 20)}, v3{0.15 * side, -0.3, 0})
		r.Keys = []physic.Key{{Time: 0.2}, {Time: 0.6, Translate: v3{-0.08 * side, 0, 0}}, {Time: 0.8, Translate: v3{-0.08 * side, 0, 0}}, {Time: 1.2}}
		return r
	}
	cloth := hung(0.6, 24, v3{0.3, 0, 0})
	cloth.Mesh.Apply(geo.Transform{Rotation: geo.Euler(v3{0, 0, -90})})
	world := newRig(t, dragged(3), cloth, jaw(1), jaw(-1))
	pinched := 0
	for range 110 {
		world.run(1)
		pinched = max(pinched, world.Crossings())
		world.within("the fastest speed", world.fastest(cloth), 0, 6)
	}
	world.runClean(40)
	if pinched == 0 {
		t.Error("the cloth was never pinched")
	}
	world.within("the stretch", world.Measure().StretchMean, 0, 0.01)
	world.within("how far it hangs from flat", float64(cloth.Mesh.Bounds().Size()[0]), 0, 0.1)
}

// randomScene throws some cloths and a soft body at colliders that do not pinch.
func randomScene(t *testing.T, seed uint64) rig {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 4))
	between := func(least, most float64) float64 { return least + (most-least)*random.Float64() }
	spread := func(size float64) v3 {
		return v3{float32(between(-size, size)), float32(between(-size, size)), float32(between(-size, size))}
	}
	settings := physic.DefaultSettings()
	settings.Threads, settings.AirDensity, settings.Wind = 1, 1.2*float64(random.IntN(2)), spread(2)
	settings.FPS = []float64{24, 60, 60, 120}[random.IntN(4)]
	world := newRig(t, settings, floor())
	shapes := []physic.Shape{
		{Kind: physic.Sphere, Radius: 0.12}, {Kind: physic.Box, Size: v3{0.25, 0.02, 0.2}}, {Kind: physic.Capsule, Radius: 0.004, Height: 0.3},
		{Kind: physic.TriangleMesh, Mesh: sample.Disc(0.15, 3)}, {Kind: physic.Hull, Mesh: geo.NewSphere(0.14, 5)},
	}
	obstacle := collider(shapes[random.IntN(len(shapes))], v3{0, 0.25, 0})
	obstacle.Pose.Rotation = geo.Euler(spread(180))
	if random.IntN(2) == 0 {
		obstacle.Keys = []physic.Key{{}, {Time: 2, Rotate: v3{0, float32(between(-360, 360)), 0}}}
	}
	world.must(world.Add(obstacle))
	for layer := range 1 + random.IntN(3) {
		cloth := sheet(between(0.3, 0.6), 10+random.IntN(14), v3{})
		cloth.Mesh.Apply(geo.Transform{Rotation: geo.Euler(spread(90)), Translation: spread(0.05).Add(v3{0, 0.95 + float32(layer), 0})})
		cloth.Fabric, cloth.Velocity = physic.Fabrics()[random.IntN(7)].Fabric, spread(0.3).Sub(v3{0, float32(between(0, 8)), 0})
		cloth.Fabric.Thickness = between(0.0005, 0.006)
		if random.IntN(5) == 0 {
			cloth.Model = physic.Springs
		}
		world.must(world.Add(cloth))
	}
	if random.IntN(3) == 0 {
		world.must(world.Add(block(0.08, 3, v3{0, 3.6, 0})))
	}
	return world
}

// DRAPE_SCENES sets how many are run.
func TestRandomScenesNeverCross(t *testing.T) {
	scenes, err := strconv.Atoi(os.Getenv("DRAPE_SCENES"))
	if err != nil {
		scenes = 5
	}
	for seed := range uint64(scenes) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			long(t)
			world := randomScene(t, seed)
			for world.Stats().Time < 1.5 {
				world.runClean(1)
			}
			world.within("the kinetic energy", world.Measure().Kinetic, 0, 30)
		})
	}
}

func TestClothThatStartsOnASurfaceStaysOnIt(t *testing.T) {
	pinned := sheet(1, 6, v3{})
	pinned.Pins = []physic.Pin{{Vertices: sample.Where(pinned.Mesh, func(v3) bool { return true })}}
	for name, under := range map[string]physic.Body{
		"plane": floor(),
		"box":   collider(physic.Shape{Kind: physic.Box, Size: v3{1, 0.2, 1}}, v3{0, -0.1, 0}),
		"mesh":  collider(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewGrid(1, 1, 5, 5)}, v3{}),
		"cloth": pinned,
	} {
		t.Run(name, func(t *testing.T) {
			cloth := sheet(0.4, 9, v3{})
			world := newRig(t, vacuum(), under, cloth)
			world.runClean(40)
			world.within("the lowest point", lowest(cloth.Mesh), 0, 0.0025)
			world.within("the highest point", highest(cloth.Mesh), 0, 0.0025)
		})
	}
}

func TestOddMeshesRun(t *testing.T) {
	fan := &geo.Mesh{Positions: []v3{{0, 0.3, 0}}}
	for i := range int32(400) {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 400)
		fan.Positions = append(fan.Positions, v3{0.2 * float32(cos), 0.3, 0.2 * float32(sin)})
		fan.Triangles = append(fan.Triangles, [3]int32{0, 1 + (i+1)%400, 1 + i})
	}
	corners := []v3{{0, 0.2, 0}, {0, 0.2, 0.2}, {0.2, 0.2, 0}, {-0.2, 0.2, 0}, {0, 0.4, 0.1}, {0.1, 0.1, -0.2}, {-0.1, 0.1, -0.2}}
	box := geo.NewBox(v3{0.2, 0.2, 0.2})
	box.Apply(geo.Transform{Translation: v3{0, 0.3, 0}})
	for name, mesh := range map[string]*geo.Mesh{
		"one triangle":       {Positions: corners[:3], Triangles: [][3]int32{{0, 1, 2}}},
		"fins and a pinch":   {Positions: corners, Triangles: [][3]int32{{0, 1, 2}, {1, 0, 3}, {0, 1, 4}, {0, 5, 6}}},
		"a fan of splinters": fan,
		"a closed box":       box,
	} {
		t.Run(name, func(t *testing.T) {
			mesh = mesh.Clone()
			world := newRig(t, physic.DefaultSettings(), physic.NewCloth(name, mesh), ball(0.05, v3{0.01, 0.02, 0}), floor())
			world.runClean(60)
			world.within("the lowest point", lowest(mesh), 0, 0.1)
			world.within("the stretch", world.Measure().StretchMean, 0, 0.1)
		})
	}
}
