package pattern

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

const (
	// Girths are measured girthStep m apart, with girthRays rays that reach girthReach m.
	girthStep, girthRays, girthReach = 0.01, 32, 0.5
	// The hips are within hipSteps of those steps below the waist, and at least hipRatio times as large.
	hipSteps, hipRatio = 25, 1.03
)

// girth measures round a body from a point inside it. It is 0 anywhere else, as between the legs.
func girth(body *bvh.Surface, inside, up mgl32.Vec3) (length float32) {
	outward, last := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, up).Rotate(mgl32.Vec3{1, 0, 0}), mgl32.Vec3{}
	for i := range girthRays + 1 {
		hit, met := body.Ray(geo.Ray{Origin: inside, Direction: mgl32.QuatRotate(2*math.Pi*float32(i)/girthRays, up).Rotate(outward)}, girthReach)
		if !met {
			return 0
		}
		if i > 0 {
			length += hit.Point.Sub(last).Len()
		}
		last = hit.Point
	}
	return length
}

// findWaist returns how far above a point a body is narrowest, just over the lowest place at which it is wider. That passes over the neck.
func findWaist(body *bvh.Surface, near, up mgl32.Vec3) (height float32, found bool) {
	var girths []float32
	steps := int(mostLift/girthStep) + hipSteps
	for i := -steps; i <= steps; i++ {
		girths = append(girths, girth(body, near.Add(up.Mul(float32(i)*girthStep)), up))
	}
	const around = 8 // steps either way within which a waist is the narrowest
	for i := hipSteps; i < len(girths)-hipSteps; i++ {
		if g := girths[i]; g > 0 && g == slices.Min(girths[i-around:i+around+1]) && slices.Max(girths[i-hipSteps:i]) > hipRatio*g {
			return float32(i-steps) * girthStep, true
		}
	}
	return 0, false
}
