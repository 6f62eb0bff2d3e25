package bvh_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

func ExampleSurface_Ray() {
	sheet := geo.NewGrid(1, 1, 32, 32)
	surface := bvh.NewSurface(sheet.Positions, sheet.Triangles, bvh.Options{})
	hit, found := surface.Ray(geo.Ray{Origin: mgl32.Vec3{0.25, 2, 0}, Direction: mgl32.Vec3{0, -1, 0}}, 10)
	fmt.Println(found, hit.Distance, hit.Point)
	// Output: true 2 [0.25 0 0]
}
