package pattern

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

const (
	// Girths are measured girthStep m apart, for girthSteps either way from a garment, with girthRays rays that reach girthReach m.
	girthStep, girthSteps, girthRays, girthReach = 0.01, 200, 32, 0.5
	// A waist is the narrowest place within waistSteps. The hips are within hipSteps below it, and at least hipRatio times as large.
	waistSteps, hipSteps, hipRatio = 8, 25, 1.03
)

// girth measures round the body from a point inside it. It is 0 anywhere else, as between the legs.
func (d *dresser) girth(inside mgl32.Vec3) (length float32) {
	outward, last := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, d.up).Rotate(mgl32.Vec3{1, 0, 0}), mgl32.Vec3{}
	for i := range girthRays + 1 {
		hit, met := d.body.Ray(geo.Ray{Origin: inside, Direction: mgl32.QuatRotate(2*math.Pi*float32(i)/girthRays, d.up).Rotate(outward)}, girthReach)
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

// findWaist returns the lowest place, on the upright through a point, at which the body narrows over something wider. It may be nil.
func (d *dresser) findWaist(through mgl32.Vec3) *mgl32.Vec3 {
	at := func(i int) mgl32.Vec3 { return through.Add(d.up.Mul(float32(i-girthSteps) * girthStep)) }
	girths := make([]float32, 2*girthSteps)
	for i := range girths {
		girths[i] = d.girth(at(i))
	}
	for i := hipSteps; i < len(girths)-waistSteps; i++ {
		if g := girths[i]; g > 0 && g == slices.Min(girths[i-waistSteps:i+waistSteps+1]) && slices.Max(girths[i-hipSteps:i]) > hipRatio*g {
			return new(at(i))
		}
	}
	return nil
}

func (d *dresser) isOpen(s Side) bool {
	return !slices.ContainsFunc(d.pattern.Seams, func(seam Seam) bool { return slices.Contains(seam.Sides[:], s) })
}

// top returns the vertices by which some panels are held up, and the open edges near them. If the pattern marks none, those are the ones that face up.
func (d *dresser) top(panels []int) (vertices []int32, hold Hold, rim []Side) {
	byHold := map[Hold][]int32{}
	for _, panel := range panels {
		for i, e := range d.pattern.Panels[panel].Edges {
			if s := (Side{panel, i}); e.Hold != 0 || d.facesUp(s) && d.isOpen(s) {
				byHold[e.Hold], rim = append(byHold[e.Hold], d.along(s)...), append(rim, s)
			}
		}
	}
	// A waist seam may have a bodice over it.
	if open, waist := byHold[0], byHold[AtWaist]; byHold[InPlace] != nil {
		hold = InPlace
	} else if waist != nil && (open == nil || d.height(open)-d.height(waist) < 2*waistReach) {
		hold = AtWaist
	}
	level := d.height(byHold[hold])
	return byHold[hold], hold, slices.DeleteFunc(rim, func(s Side) bool { return !d.isOpen(s) || d.height(d.along(s)) < level-2*waistReach })
}
