package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// proxy drops cotton on a ball.
func proxy() {
	coarse, fine := physic.NewCloth("proxy", geo.NewGrid(1, 1, 71, 71)), physic.NewCloth("fine", geo.NewGrid(1, 1, 448, 448))
	fine.Proxy = coarse.Mesh.Clone()
	var worlds [2]*physic.World
	var ms [2]float64
	for i, cloth := range []*physic.Cloth{fine, coarse} {
		ball := physic.NewRigid("ball", physic.Shape{Kind: physic.Sphere, Radius: 0.25})
		ball.Pose.Translation = mgl32.Vec3{0, -0.3, 0}
		worlds[i] = newWorld(cloth, ball)
	}
	const frames = 120
	for range frames {
		ms[0], ms[1] = ms[0]+step(worlds[0])/frames, ms[1]+step(worlds[1])/frames
	}
	report("200,000 vertices on a proxy of 5,000", fmt.Sprintf("%.1f ms; the proxy alone %.1f ms: %.2fx the time", ms[0], ms[1], ms[0]/ms[1]), "at most 2x", ms[0] <= 2*ms[1])
}
