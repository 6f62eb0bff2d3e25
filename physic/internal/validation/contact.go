package validation

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/internal/sample"
)

// swatch returns a square of cotton, centred over the origin at a height.
func swatch(side float64, cells int, pattern sample.Pattern, height float64) *physic.Cloth {
	mesh := sample.Rectangle(side, side, cells, pattern)
	mesh.Apply(geo.Transform{Translation: vec.V{X: -side / 2, Y: height, Z: -side / 2}.Vec3()})
	return physic.NewCloth(string(pattern), mesh)
}

// twoLayers checks that safety is not slow motion.
func twoLayers(r *Report) {
	layers := []*physic.Cloth{swatch(0.4, sized(r, 20, 50), sample.Alternating, 0), swatch(0.4, sized(r, 17, 47), sample.Irregular, 0.002)}
	world := r.newRig(r.stillAir(0), layers[0], layers[1])
	world.run(1)
	for i, name := range []string{"lower", "upper"} {
		r.near(name+" layer: acceleration, m/s2", -2*float64(world.State(layers[i]).CenterOfMass[1]), gravity, 0.02)
	}
}

// slope tilts gravity over a level floor, which is the same as tilting the floor.
func slope(r *Report) {
	const friction = 0.5
	floors := []struct {
		name string
		make func() physic.Body
	}{
		{"a plane", func() physic.Body { return physic.NewRigid("floor", physic.Shape{Kind: physic.Plane}) }},
		{"a box", func() physic.Body {
			box := physic.NewRigid("floor", physic.Shape{Kind: physic.Box, Size: mgl32.Vec3{4, 1, 4}})
			box.Pose.Translation[1] = -0.5
			return box
		}},
		{"pinned cloth", func() physic.Body {
			under := swatch(2, 12, sample.OneWay, -0.001)
			under.Pins = []physic.Pin{{Vertices: sample.Where(under.Mesh, func(mgl32.Vec3) bool { return true })}}
			return under
		}},
	}
	for _, floor := range floors {
		start := func(degrees float64) (rig, *physic.Cloth) {
			settings, cloth := r.stillAir(0), swatch(0.2, sized(r, 8, 44), sample.Irregular, 0.001)
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			settings.Gravity = vec.V{X: sin, Y: -cos}.Scale(gravity).Vec3()
			world := r.newRig(settings, cloth, floor.make())
			world.run(0.2)
			return world, cloth
		}
		world, cloth := start(25)
		before := world.State(cloth).CenterOfMass
		world.run(10)
		r.below(fmt.Sprintf("on %s at 25°: creep in 10 s, mm", floor.name), 1000*float64(world.State(cloth).CenterOfMass.Sub(before).Len()), 0.1)
		r.mayMiss(rounding, 10)

		world, cloth = start(35)
		speed := world.State(cloth).Velocity[0]
		world.run(0.5)
		sin, cos := math.Sincos(35 * math.Pi / 180)
		r.near(fmt.Sprintf("on %s at 35°: acceleration, m/s2", floor.name),
			float64(world.State(cloth).Velocity[0]-speed)/0.5, gravity*(sin-friction*cos), 0.05)
		r.mayMiss(rounding, 0.95*gravity*(sin-friction*cos))
	}
}
