package pattern

import (
	"math"
	"slices"
	"sort"

	"github.com/drape/drape/internal/delaunay"
)

// Point is a place on a panel, in metres.
type Point = delaunay.Point

// curveSteps is the number of chords that trace a Bezier curve or half a turn of an arc. A disc then loses 0.01% of its area.
const curveSteps = 128

// Curve is a line that is traced by short chords, and measured by its length.
type Curve struct {
	points []Point
	along  []float64 // m, from the start to each point
}

func newCurve(points ...Point) Curve {
	c := Curve{points: points[:1:1], along: []float64{0}}
	for _, p := range points[1:] {
		if step := p.Sub(c.points[len(c.points)-1]).Len(); !(step <= touching) {
			c.points, c.along = append(c.points, p), append(c.along, c.Length()+step)
		}
	}
	return c
}

// Length returns the curve's.
func (c Curve) Length() float64 { return c.along[len(c.along)-1] }

// At returns the point at some part of the length.
func (c Curve) At(part float64) Point {
	i := sort.SearchFloat64s(c.along, part*c.Length())
	if i == 0 || part >= 1 {
		return c.points[min(i, len(c.points)-1)]
	}
	back := (c.along[i] - part*c.Length()) / (c.along[i] - c.along[i-1])
	return c.points[i].Add(c.points[i-1].Sub(c.points[i]).Mul(back))
}

// between returns the points from one part of the length to another.
func (c Curve) between(from, to float64) []Point {
	first, last := sort.SearchFloat64s(c.along, from*c.Length()), sort.SearchFloat64s(c.along, to*c.Length())
	return slices.Concat([]Point{c.At(from)}, c.points[first:last], []Point{c.At(to)})
}

// nearest returns the part of the length at which the curve is nearest to a point, and how near that is.
func (c Curve) nearest(p Point) (part, distance float64) {
	distance = math.Inf(1)
	for i := 1; i < len(c.points); i++ {
		if t, d := delaunay.Foot(p, c.points[i-1], c.points[i]); d < distance {
			part, distance = (c.along[i-1]+t*(c.along[i]-c.along[i-1]))/c.Length(), d
		}
	}
	return part, distance
}

// bezier traces the curve of some control points.
func bezier(controls ...Point) []Point {
	if len(controls) == 2 {
		return controls
	}
	points, work := make([]Point, curveSteps+1), make([]Point, len(controls))
	for i := range points {
		t := float64(i) / curveSteps
		for n := copy(work, controls) - 1; n > 0; n-- {
			for k := range n {
				work[k] = work[k].Mul(1 - t).Add(work[k+1].Mul(t))
			}
		}
		points[i] = work[0]
	}
	return points
}

// arc traces a part of a circle. As in SVG, a radius that is too small to span the ends grows until it does.
func arc(from, to Point, radius float64, large, counterClockwise bool) []Point {
	chord := to.Sub(from)
	angle := 2 * math.Asin(min(1, chord.Len()/(2*radius)))
	if large {
		angle = 2*math.Pi - angle
	}
	steps := int(max(curveSteps/4, math.Ceil(curveSteps*angle/math.Pi)))
	if !counterClockwise {
		angle = -angle
	}
	points := []Point{from}
	for i := 1; i < steps && angle != 0; i++ {
		// Measured from the start, and not from the centre, which may be very far away.
		swept := angle * float64(i) / float64(steps)
		sin, cos := math.Sincos((swept - angle) / 2)
		points = append(points, from.Add(relative(chord, Point{cos, sin}).Mul(math.Sin(swept/2)/math.Sin(angle/2))))
	}
	return append(points, to)
}

// relative returns the vector that is p[0] along a chord, and p[1] to its left.
func relative(chord, p Point) Point { return chord.Mul(p[0]).Add(Point{-chord[1], chord[0]}.Mul(p[1])) }
