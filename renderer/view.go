package renderer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// View is everything about a picture but the meshes in it. Colours are sRGB, 0 to 1.
type View struct {
	Camera     Camera
	Light      Light
	Ground     Ground
	Background mgl32.Vec3
	Quality    Quality

	Wireframe bool
	Range     [2]float32 // the values at the two ends of the colour map
	Diverging bool       // the map is [Balance], and not [Heat]
	Density   float32    // pixels in a point, for lines and dots; 0 means 1
	Cut       mgl32.Vec4 // a mesh with Cut set is hidden where Cut . (p, 1) > 0
}

func (v *View) density() float32 { return max(v.Density, 1) }

// Light is a sun and an even sky.
type Light struct {
	Direction mgl32.Vec3 // in which the sunlight travels
	Color     mgl32.Vec3
	Intensity float32 // of the sun; 1 is plain daylight
	Ambient   float32 // of the sky; 0.35 is plain daylight
}

const daylightAmbient = 0.35

// Ground is a level floor that takes shadows and fades into the background.
type Ground struct {
	Color  mgl32.Vec3
	Height float32 // m
	Solid  bool    // it hides what is beneath it, when seen from above
	Grid   bool
	Hidden bool
}

// Quality trades looks against time.
type Quality int

// The qualities.
const (
	Fine  Quality = iota // anti-aliased, with smooth shadows
	Draft                // several times faster where there is no GPU
)

// effort is what a Quality spends.
type effort struct {
	samples         int32 // a pixel
	sunSize, sunTap int32 // texels a side; samples of the penumbra
	skySize, skyDir int32 // texels a side; directions
	floorSize       int32 // texels a side
}

func (q Quality) effort() effort {
	if q == Draft {
		return effort{samples: 0, sunSize: 512, sunTap: 2, skySize: 128, skyDir: 3, floorSize: 192}
	}
	return effort{samples: 4, sunSize: 1536, sunTap: 12, skySize: 128, skyDir: 16, floorSize: 384}
}

// Heat returns the colour map at t, from 0 to 1. Its lightness rises all the
// way, so it reads in grey and to colour-blind eyes.
func Heat(t float32) mgl32.Vec3 { return along(heatStops(), t) }

// Balance returns the diverging colour map at t: blue at 0, pale at 0.5 and red at 1.
func Balance(t float32) mgl32.Vec3 { return along(balanceStops(), t) }

func along(stops [6]mgl32.Vec3, t float32) mgl32.Vec3 {
	if !(t > 0) {
		return stops[0]
	}
	at := min(t, 1) * float32(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return stops[i].Add(stops[i+1].Sub(stops[i]).Mul(at - float32(i)))
}

func heatStops() [6]mgl32.Vec3 {
	return [6]mgl32.Vec3{
		{0.20, 0.32, 0.66}, {0.46, 0.33, 0.74}, {0.74, 0.32, 0.62},
		{0.92, 0.41, 0.37}, {0.99, 0.67, 0.24}, {0.98, 0.95, 0.50},
	}
}

func balanceStops() [6]mgl32.Vec3 {
	return [6]mgl32.Vec3{
		{0.14, 0.36, 0.78}, {0.38, 0.64, 0.90}, {0.76, 0.90, 0.88},
		{0.96, 0.90, 0.66}, {0.96, 0.56, 0.26}, {0.80, 0.12, 0.14},
	}
}

// linear undoes the gamma of an sRGB colour, as the shaders do.
func linear(c mgl32.Vec3) mgl32.Vec3 {
	for k := range c {
		c[k] = float32(math.Pow(float64(max(c[k], 0)), 2.2))
	}
	return c
}
