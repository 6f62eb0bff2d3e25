package constraint

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// Seams are a cloth's stitches. The two sides of each stay separate surfaces that
// collide, held within a thickness, so that cloth cannot pass through a seam either.
type Seams struct {
	Began    float64 // s
	stitches []stitch
}

type stitch struct {
	Point
	open vec.V // m, from one side to the other at the start
}

// Add stitches together what a point is the difference of, in shape x.
func (s *Seams) Add(p Point, x []vec.Packed) { s.stitches = append(s.stitches, stitch{p, p.At(x).V()}) }

// Sewing reports whether the seams are still being drawn shut.
func (s *Seams) Sewing(seconds float64) bool {
	return len(s.stitches) > 0 && seconds-s.Began < SewingSeconds
}

// Constrain shrinks each stitch along its first direction. Left to find their
// own way, the edges of a gathered seam would hook over each other.
func (s *Seams) Constrain(b *Body, set *Set, step motion.Interval, halfThickness float64) {
	shut := seamGap * halfThickness
	gap := func(open vec.V, m motion.Moment) vec.V {
		// The end is slow, so that the layers of a pleat find their order before they are pressed.
		left := 1 - min(1, (m.Seconds-s.Began)/sewingSeconds)
		return open.Scale(max(left*left*left*(4-3*left), min(1, shut/open.Len())))
	}
	for _, stitch := range s.stitches {
		row := MaxDistance{Point: stitch.Point, Length: float32(shut), MaxForce: Unlimited, Give: float32(seamGive * b.Model.Spacing)}
		if step.From.Seconds-s.Began < sewingSeconds {
			from, to := gap(stitch.open, step.From), gap(stitch.open, step.To)
			row.Anchor, row.Drift, row.Length = from.Pack(), from.Sub(to).Scale(1/step.Length).Pack(), 0
		}
		for k := range row.V {
			row.V[k] += b.First
		}
		set.MaxDistances = append(set.MaxDistances, row)
	}
}
