package pattern

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The body's outline is probed outlineStep m apart, out to outlineSteps, by lines that reach outlineDepth m before and behind it.
const outlineStep, outlineSteps, outlineDepth = 0.02, 50, 0.5

// room is the space to one side of the hips, as it is seen from the front. Its points are measured out and up from the middle of the waist.
type room struct {
	*dresser
	side, depth mgl32.Vec3
	gaps        map[float64]gap // by steps of height
}

// gap lies between the trunk or a leg, and an arm. The arm is at 0 if there is none at that height.
type gap struct{ hip, arm float64 }

func (r *room) pointOf(vertex int32) Point {
	p := r.Start[vertex].Sub(*r.waist)
	return Point{float64(p.Dot(r.side)), float64(p.Dot(r.up))}
}

func (r *room) gapAt(height float64) gap {
	level := math.Round(height / outlineStep)
	g, known := r.gaps[level]
	for i := 1; i <= outlineSteps && !known && g.arm == 0; i++ {
		out := float64(i) * outlineStep
		switch at := r.waist.Add(r.up.Mul(float32(level) * outlineStep)).Add(r.side.Mul(float32(out))); {
		case r.buried(at.Add(r.depth.Mul(outlineDepth)), at.Sub(r.depth.Mul(outlineDepth))) == 0:
		case g.hip == 0 || out < g.hip+outlineStep/2:
			g.hip = out + outlineStep
		default:
			g.arm = out
		}
	}
	r.gaps[level] = g
	return g
}

// pastArm reports whether a point is over some distance beyond the inside of the arm.
func (r *room) pastArm(p Point, by float64) bool {
	g := r.gapAt(p[1])
	return g.arm > 0 && p[0] > g.arm+by
}
