package pointcache

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo/meshio/internal/affine"
)

// Turn turns every pose about X by a quarter: -1 takes Z up to Y up, and 1 the reverse.
func (f *Frames) Turn(sign float32) {
	for _, pose := range f.Poses {
		for i, p := range pose {
			pose[i] = mgl32.Vec3{p[0], -sign * p[2], sign * p[1]}
		}
	}
}

// Compare measures the first pose against the mesh, wherever each stands. It
// returns the turn that fits it far better than none, or 0, and its relative size.
func (f *Frames) Compare() (turn float32, size float64) {
	pose, rest := f.Poses[0], f.Rest
	poseCentre, restCentre := centre(pose), centre(rest)
	var poseSpread, restSpread, along, straight, across float64
	for i := range rest {
		p, q := affine.Widen(pose[i]).Sub(poseCentre), affine.Widen(rest[i]).Sub(restCentre)
		poseSpread, restSpread = poseSpread+p.LenSqr(), restSpread+q.LenSqr()
		along, straight, across = along+p[0]*q[0], straight+p[1]*q[1]+p[2]*q[2], across+p[1]*q[2]-p[2]*q[1]
	}
	if poseSpread == 0 || restSpread == 0 {
		return 0, 1
	}
	// Half the mean square distance between the two, once each has unit size.
	misfit := func(product float64) float64 { return 1 - (along+product)/math.Sqrt(poseSpread*restSpread) }
	const farBetter, rounding = 6, 1e-6
	if misfit(straight) > farBetter*misfit(math.Abs(across))+rounding {
		turn = float32(math.Copysign(1, across))
	}
	return turn, math.Sqrt(poseSpread / restSpread)
}

func centre(points []mgl32.Vec3) (sum mgl64.Vec3) {
	for _, p := range points {
		sum = sum.Add(affine.Widen(p))
	}
	return sum.Mul(1 / float64(len(points)))
}
