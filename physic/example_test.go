package physic_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/physic"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A sheet hangs by two corners.
func Example() {
	world, err := physic.NewWorld(physic.DefaultSettings())
	must(err)
	defer world.Close()

	cloth := physic.NewCloth("sheet", geo.NewGrid(1, 1, 16, 16))
	cloth.Pins = []physic.Pin{{Vertices: []int32{0, 15}}}
	must(world.Add(cloth))
	for range 300 {
		must(world.Step())
	}
	fmt.Printf("it hangs %.1f m\n", -cloth.Mesh.Bounds().Min.Y())
	// Output: it hangs 1.0 m
}

// A block of foam lands on the floor.
func ExampleNewSoft() {
	world, err := physic.NewWorld(physic.DefaultSettings())
	must(err)
	defer world.Close()

	block := physic.NewSoft("block", tetra.NewGrid(mgl32.Vec3{0.2, 0.2, 0.2}, [3]int{3, 3, 3}))
	block.Solid = physic.Solids()[1].Solid
	floor := physic.NewRigid("floor", physic.Shape{Kind: physic.Plane})
	floor.Pose.Translation = mgl32.Vec3{0, -0.5, 0}
	must(world.Add(block))
	must(world.Add(floor))
	for range 180 {
		must(world.Step())
	}
	fmt.Printf("its centre rests at y = %.2f m\n", world.State(block).CenterOfMass.Y())
	// Output: its centre rests at y = -0.40 m
}

// An impulse sets a ball moving.
func ExampleWorld_Apply() {
	settings := physic.DefaultSettings()
	settings.Gravity = mgl32.Vec3{}
	world, err := physic.NewWorld(settings)
	must(err)
	defer world.Close()

	ball := physic.NewRigid("ball", physic.Shape{Kind: physic.Sphere, Radius: 0.1})
	ball.Mass = 2
	must(world.Add(ball))
	world.Apply(ball, physic.Load{Impulse: mgl32.Vec3{3, 0, 0}})
	must(world.Step())
	fmt.Printf("%.1f m/s\n", world.State(ball).Velocity.X())
	// Output: 1.5 m/s
}
