package constraint

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// Seams draw a cloth's stitches to within a thickness. Until they are then welded, their two sides collide.
type Seams struct {
	Began    float64 // s
	Layered  []Point // stitches that are never welded, as the welded body numbers them
	stitches []stitch
}

type stitch struct {
	Point
	open vec.V // m, from one side to the other at the start
}

// Add stitches together what a point is the difference of, in shape x.
func (s *Seams) Add(p Point, x []vec.Packed) { s.stitches = append(s.stitches, stitch{p, p.At(x).V()}) }

// give returns the stitches' Give at a time, in edges. If there are pleats they are gentle until the weld is due,
// or they would drag a pleat's layers into the seams beside it. Then they grow firm, before the cloth has weight.
func (s *Seams) give(seconds float64) float64 {
	if len(s.Layered) == 0 {
		return seamGive
	}
	return gentleGive * math.Pow(seamGive/gentleGive, max(0, min(1, (seconds-s.Began-sewingSeconds)/sewingRest)))
}

// Sewing reports whether the seams are still being drawn shut.
func (s *Seams) Sewing(seconds float64) bool {
	return len(s.stitches) > 0 && seconds-s.Began < SewingSeconds
}

// Count returns the number of stitches that are drawn.
func (s *Seams) Count() int { return len(s.stitches) }

// Widest returns the length of the longest stitch, in shape x.
func (s *Seams) Widest(x []vec.Packed) (widest float64) {
	for _, stitch := range s.stitches {
		widest = max(widest, float64(stitch.At(x).Len()))
	}
	return widest
}

// Due reports whether to try a weld before the frame that starts at a time, and whether that is the last try.
func (s *Seams) Due(seconds, frame float64) (due, last bool) {
	for try := 0; try < weldTries && s.Count() > 0; try++ {
		if late := seconds - s.Began - math.Ldexp(sewingSeconds, try) + 1e-9; late >= 0 && late < frame {
			due, last = true, try == weldTries-1
		}
	}
	return due, last
}

// StillOpen returns the part of a stitch's length that is left after some seconds. The
// end is slow, so that the layers of a pleat find their order before they are pressed.
func StillOpen(seconds float64) float64 {
	left := 1 - max(0, min(1, seconds/sewingSeconds))
	return left * left * left * (4 - 3*left)
}

// Stitch returns what takes a point from one place to another in some seconds, in a mesh of some spacing.
func Stitch(point Point, from, to vec.V, seconds, spacing float64) MaxDistance {
	point.Drift = from.Sub(to).Scale(1 / seconds).Pack()
	return MaxDistance{Point: point, Anchor: from.Pack(), MaxForce: Unlimited, Give: float32(seamGive * spacing)}
}

// Constrain shrinks each stitch along its first direction. Left to find their
// own way, the edges of a gathered seam would hook over each other.
func (s *Seams) Constrain(b *Body, set *Set, step motion.Interval, halfThickness float64) {
	shut, give := seamGap*halfThickness, float32(s.give(step.From.Seconds)*b.Model.Spacing)
	gap := func(open vec.V, m motion.Moment) vec.V {
		return open.Scale(max(StillOpen(m.Seconds-s.Began), min(1, shut/open.Len())))
	}
	for _, stitch := range s.stitches {
		row := Stitch(stitch.Point, gap(stitch.open, step.From), gap(stitch.open, step.To), step.Length, b.Model.Spacing)
		row.Give = give
		for k := range row.V {
			row.V[k] += b.First
		}
		set.MaxDistances = append(set.MaxDistances, row)
	}
}

// ConstrainLayered holds the stitches that the weld leaves.
func (s *Seams) ConstrainLayered(b *Body, set *Set, step motion.Interval, halfThickness float64) {
	give := float32(s.give(step.From.Seconds) * b.Model.Spacing)
	for _, point := range s.Layered {
		for k := range point.V {
			point.V[k] += b.First
		}
		set.MaxDistances = append(set.MaxDistances, MaxDistance{Point: point, Length: float32(seamGap * halfThickness), MaxForce: Unlimited, Give: give})
	}
}

// Shelf returns what keeps a vertex above some height in the world, which sinks at some speed.
func Shelf(b *Body, vertex int32, up vec.V, height, speed float64) Contact {
	return Contact{
		Point:  Point{V: [4]int32{b.First + vertex}, Weight: [4]float32{1}, Count: 1, Drift: up.Scale(speed).Pack()},
		Normal: up.Pack(), Offset: float32(up.Dot(b.State.Origin) - height), Give: float32(pinGive * b.Model.Spacing),
	}
}
