package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// banner returns an upright cloth that is pinned along its top.
func banner(width, height float32, across, down int, top mgl32.Vec3) *physic.Cloth {
	cloth := physic.NewCloth("banner", geo.NewGrid(width, height, across, down))
	cloth.Mesh.Apply(geo.Transform{Translation: top.Sub(mgl32.Vec3{0, height / 2, 0}), Rotation: geo.Euler(mgl32.Vec3{90, 0, 0})})
	cloth.Pins = []physic.Pin{{}}
	for v := range int32(across) {
		cloth.Pins[0].Vertices = append(cloth.Pins[0].Vertices, v)
	}
	return cloth
}

// restingFlags returns a world of flags that a gust has moved, and that have since come to rest.
func restingFlags(count int) (world *physic.World, flags []physic.Body, moving float64) {
	for i := range count {
		flags = append(flags, banner(1, 0.7, 24, 16, mgl32.Vec3{4 * float32(i%10), 3, 4 * float32(i/10)}))
	}
	world = newWorld(flags...)
	windy := settings()
	windy.Wind = mgl32.Vec3{1, 0, 3}
	must(world.Configure(windy))
	moving = inTurn(60, func() float64 { return step(world) })[0]
	must(world.Configure(settings()))
	for frame := 0; frame < 3600 && slices.ContainsFunc(flags, func(b physic.Body) bool { return !world.Asleep(b) }); frame++ {
		step(world)
	}
	return world, flags, moving
}

func flags() {
	many, flags, moving := restingFlags(50)
	one, alone, _ := restingFlags(1)
	rested := many.Stats().Time - 1
	resting := inTurn(200, func() float64 { return step(many) })[0]
	report("50 flags of 24 x 16 at rest", fmt.Sprintf("%.3f ms, %.0f s after the wind drops; moving %.1f ms: %.2g%%", resting, rested, moving, 100*resting/moving), "under 5%", resting < 0.05*moving)
	shake := func(world *physic.World, flag physic.Body) func() float64 {
		return func() float64 {
			world.Apply(flag, physic.Load{Force: mgl32.Vec3{0, 0, float32(0.5 * math.Sin(6*world.Stats().Time))}})
			return step(world)
		}
	}
	ms := inTurn(600, shake(many, flags[0]), shake(one, alone[0]))
	report("One of them shaken", fmt.Sprintf("%.3f ms; that flag alone %.3f ms: %.2fx the time", ms[0], ms[1], ms[0]/ms[1]), "at most 1.2x", ms[0] <= 1.2*ms[1])
}

func spawn() {
	cloth := banner(0.6, 1.1, 32, 48, mgl32.Vec3{})
	template, err := physic.NewTemplate(cloth)
	must(err)
	// What is put off until the first frame counts too, beyond what the second takes.
	add := func(made func() *physic.Cloth) func() float64 {
		return func() float64 {
			world := newWorld()
			defer world.Close()
			return timed(func() { must(world.Add(made())) }) + step(world) - step(world)
		}
	}
	ms := inTurn(40, add(func() *physic.Cloth { return template.Spawn("cape", geo.Transform{}) }), add(func() *physic.Cloth {
		fresh := *cloth
		fresh.Mesh = cloth.Mesh.Clone()
		return &fresh
	}))
	report("Spawning a cape of 32 x 48", fmt.Sprintf("%.2f ms; adding it afresh %.1f ms: %.2g%%", ms[0], ms[1], 100*ms[0]/ms[1]), "under 10%", ms[0] < 0.1*ms[1])
}
