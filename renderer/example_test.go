package renderer_test

import (
	"fmt"
	"image"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/renderer"
)

// This draws a ball with no window.
func Example() {
	release, err := renderer.NewHeadless()
	if err != nil {
		log.Fatal(err)
	}
	r, err := renderer.New()
	if err != nil {
		log.Fatal(err)
	}
	target, err := renderer.NewTarget(image.Pt(640, 480))
	if err != nil {
		log.Fatal(err)
	}
	defer release()

	r.Add(geo.NewSphere(0.5, 48))
	r.Draw(target, renderer.View{
		Camera: renderer.Camera{Eye: mgl32.Vec3{1, 1, 3}},
		Light:  renderer.Light{Direction: mgl32.Vec3{1, -2, -1}, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Ambient: 0.35},
		Ground: renderer.Ground{Color: mgl32.Vec3{0.8, 0.8, 0.8}, Height: -0.5},
	}, nil)
	fmt.Println(target.Image().Bounds())
}

func ExampleCamera_Fit() {
	camera := renderer.Camera{Eye: mgl32.Vec3{0, 0, 1}, FOV: 90}
	camera.Fit(geo.AABB{Max: mgl32.Vec3{2, 2, 0}}, 1)
	fmt.Printf("%.2f\n", camera.Eye)
	// Output: [1.00 1.00 1.12]
}
