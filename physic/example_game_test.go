package physic_test

import (
	"context"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// newGame returns a world with a hero who stands at the origin, and a cape that is pinned to the hero.
func newGame() (world *physic.World, hero *physic.Rigid, cape *physic.Cloth) {
	world, err := physic.NewWorld(physic.DefaultSettings())
	must(err)
	hero, cape = caped(mgl32.Vec3{})
	must(world.Add(hero))
	must(world.Add(cape))
	return world, hero, cape
}

func run(world *physic.World, frames int) {
	for range frames {
		must(world.Step())
	}
}

func Example_edits() {
	world, hero, cape := newGame()
	defer world.Close()
	cape.Fabric.Bend = 5e-5
	cape.Pins = append(cape.Pins, physic.Pin{Vertices: []int32{59}}) // held where it is now
	hero.Pose.Translation[0] += 0.01                                 // swept there, pushing cloth
	run(world, 1)
	fmt.Printf("%.2f %.2f\n", cape.Mesh.Positions[5].X(), cape.Mesh.Positions[59].X())
	// Output: 0.21 0.20
}

func ExampleQuality() {
	settings := physic.DefaultSettings()
	settings.Solver.Quality = physic.Exact // or physic.Draft; empty means physic.Normal
	fmt.Println(settings.Solver.ToleranceInForce())
	// Output: 0.001
}

func ExampleWorld_StepContext() {
	world, _, _ := newGame()
	defer world.Close()
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	err := world.StepContext(ctx)
	fmt.Println(err)
	// Output: <nil>
}

func ExampleWorld_Update() {
	world, hero, cape := newGame()
	defer world.Close()
	const elapsed = 1.0 / 144
	for range 144 {
		hero.Pose.Translation[2] += 3 * elapsed
		_, err := world.Update(elapsed) // cape.Mesh is now ready to draw
		must(err)
	}
	fmt.Printf("%d frames; the collar is drawn at %.2f m\n", world.Stats().Frame, cape.Mesh.Positions[0].Z())
	// Output: 60 frames; the collar is drawn at 2.75 m
}

func ExampleLive() {
	world, err := physic.NewWorld(physic.DefaultSettings())
	must(err)
	defer world.Close()
	cape := banner(6, 10, mgl32.Vec3{})
	influences, joints := make([]physic.Influence, len(cape.Mesh.Positions)), []mgl32.Mat4{mgl32.Translate3D(0, 1.5, 0)}
	for v := range influences {
		influences[v].Weights[0] = 1
	}
	skin, err := physic.NewLive(cape.Mesh.Positions, influences)
	must(err)
	cape.Skin, cape.Pins[0].Skinned = skin, true
	must(world.Add(cape))

	must(skin.SetJoints(joints)) // in each frame; or skin.SetVertices
	run(world, 1)
	fmt.Printf("%.1f m\n", cape.Mesh.Positions[0].Y())
	// Output: 1.5 m
}

func ExampleWearer() {
	world, hero, cape := newGame()
	defer world.Close()
	cape.Wearer = physic.Wearer{Body: hero, Linear: 0, Angular: 0.5} // it feels no travel, and half of a turn
	for range 30 {
		hero.Pose.Translation[2] += 0.3
		run(world, 1)
	}
	fmt.Printf("at 18 m/s it still hangs %.1f m\n", cape.Mesh.Bounds().Size().Y())
	// Output: at 18 m/s it still hangs 0.8 m
}

func ExampleWorld_SetPose() {
	world, hero, cape := newGame()
	defer world.Close()
	pose := world.Pose(hero)
	pose.Translation[0] += 50
	must(world.SetPose(hero, pose)) // the cape goes too
	run(world, 1)
	fmt.Printf("%.0f m\n", cape.Mesh.Bounds().Center().X())
	// Output: 50 m
}

func ExampleWorld_Detail() {
	world, _, cape := newGame()
	defer world.Close()
	settings := physic.DefaultSettings()
	settings.Budget, cape.Priority = 2*time.Millisecond, 10
	must(world.Configure(settings))
	run(world, 10)
	fmt.Println(world.Detail(cape) == physic.Frozen) // the most important never is
	// Output: false
}

func ExampleTemplate() {
	world, hero, _ := newGame()
	defer world.Close()
	cloth := banner(6, 10, mgl32.Vec3{0, 0.4, 0.2})
	capes, err := physic.NewTemplate(cloth) // once
	must(err)
	cape := capes.Spawn("cape", hero.Pose)
	cape.Pins[0].Follow = hero
	must(world.Add(cape))
	run(world, 30)
	fmt.Printf("%.1f m\n", cape.Mesh.Bounds().Max.Y())
	// Output: 0.4 m
}

func ExampleWorld_Raycast() {
	world, _, _ := newGame()
	defer world.Close()
	shot := geo.Ray{Origin: mgl32.Vec3{0, 0, -5}, Direction: mgl32.Vec3{0, 0, 1}}
	if hit, found := world.Raycast(shot, 100, 0); found {
		world.Apply(hit.Body, physic.Load{Impulse: shot.Direction.Mul(0.01), AtPoint: true, Point: hit.Point, Radius: 0.15})
		fmt.Printf("%T at %.1f m\n", hit.Body, hit.Distance)
	}
	// Output: *physic.Cloth at 4.8 m
}

func ExampleWorld_Contacts() {
	world, hero, _ := newGame()
	defer world.Close()
	settings := physic.DefaultSettings()
	settings.ContactEvents, settings.Wind = true, mgl32.Vec3{0, 0, 2}
	must(world.Configure(settings))
	touched := false
	for range 60 {
		run(world, 1)
		for _, contact := range world.Contacts() {
			touched = touched || contact.Phase == physic.Began && contact.Other == hero
		}
	}
	fmt.Println(touched)
	// Output: true
}

func ExampleWorld_PinForce() {
	world, _, cape := newGame()
	defer world.Close()
	for range 120 {
		world.Apply(cape, physic.Load{Force: mgl32.Vec3{0, -float32(world.Stats().Time), 0}})
		run(world, 1)
		if pin := &cape.Pins[0]; pin.Fade > 0 || world.PinForce(cape, 0).Len() > 1.5 {
			pin.Fade = min(pin.Fade+0.1, 1) // the clasp gives way in ten frames
		}
	}
	fmt.Println(cape.Mesh.Bounds().Max.Y() < -1)
	// Output: true
}
