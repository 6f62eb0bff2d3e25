// Package srgb converts between the sRGB colours of materials and the linear
// ones of glTF and OpenGEX. Both are clamped to the range 0 to 1.
package srgb

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// ToLinear decodes an sRGB colour.
func ToLinear(color mgl32.Vec3) mgl32.Vec3 {
	return convert(color, func(x float64) float64 {
		if x <= 0.04045 {
			return x / 12.92
		}
		return math.Pow((x+0.055)/1.055, 2.4)
	})
}

// FromLinear encodes a linear colour.
func FromLinear(color mgl32.Vec3) mgl32.Vec3 {
	return convert(color, func(x float64) float64 {
		if x <= 0.0031308 {
			return x * 12.92
		}
		return 1.055*math.Pow(x, 1/2.4) - 0.055
	})
}

func convert(color mgl32.Vec3, curve func(float64) float64) mgl32.Vec3 {
	for k, x := range color {
		color[k] = float32(curve(float64(mgl32.Clamp(x, 0, 1))))
	}
	return color
}

// Clamp brings each channel into the range 0 to 1.
func Clamp(color mgl32.Vec3) mgl32.Vec3 { return convert(color, func(x float64) float64 { return x }) }

// White returns the value of white among colours that should run from 0 to 1,
// and that some programs write from 0 to 255.
func White(colors ...mgl32.Vec3) float32 {
	for _, c := range colors {
		if max(c[0], c[1], c[2]) >= 2 {
			return 255
		}
	}
	return 1
}

// Scale brings a colour from the range 0 to white into the range 0 to 1.
func Scale(color mgl32.Vec3, white float32) mgl32.Vec3 {
	return Clamp(mgl32.Vec3{color[0] / white, color[1] / white, color[2] / white})
}
