package geo_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

func ExampleMesh_Weld() {
	box := geo.NewBox(mgl32.Vec3{1, 1, 1})
	fmt.Println(len(box.Weld().Source), "vertices to simulate,", len(box.Split().Vertices), "to draw")
	// Output: 8 vertices to simulate, 24 to draw
}

func ExampleMesh_Subscribe() {
	sheet := geo.NewGrid(1, 1, 8, 8)
	dirty := false
	cancel := sheet.Subscribe(func(e geo.Event) { dirty = dirty || e.Change&geo.PositionsChanged != 0 })
	defer cancel()

	sheet.Positions[0][1] += 0.1
	sheet.Notify(geo.PositionsChanged)
	fmt.Println(dirty)
	// Output: true
}

func ExampleLine() {
	line := geo.Line{From: mgl32.Vec3{4, 0, 0}, To: mgl32.Vec3{0, 3, 0}}
	_, along := line.Closest(mgl32.Vec3{})
	fmt.Println(line.Length(), along, line.Bounds().Max)
	// Output: 5 0.64 [4 3 0]
}
