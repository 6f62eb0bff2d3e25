package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	strideSeconds = 1.2 // two steps
	strideKeys    = 36
)

// cycle is an angle in degrees at each eighth of a stride, from the heel's strike.
type cycle [8]float64

// at interpolates by a periodic Catmull-Rom spline.
func (c cycle) at(phase float64) float64 {
	whole, t := math.Modf(phase * 8)
	key := func(offset int) float64 { return c[(int(whole)+offset+8)%8] }
	p, q, r, s := key(-1), key(0), key(1), key(2)
	return q + t/2*(r-p+t*(2*p-5*q+4*r-s+t*(3*(q-r)+s-p)))
}

// pose is each bone's turn, and the offset of the hips from their bind place.
type pose struct {
	turns []mgl64.Quat
	shift vec3
}

func turn(degrees float64, axis vec3) mgl64.Quat {
	return mgl64.QuatRotate(mgl64.DegToRad(degrees), axis.Normalize())
}

// walking returns the pose at a phase, 0 to 1, of a walk on the spot.
func walking(phase float64) pose {
	x, y, z := vec3{1, 0, 0}, vec3{0, 1, 0}, vec3{0, 0, 1}
	sin, cos := math.Sincos(2 * math.Pi * phase)
	turns := []mgl64.Quat{
		hips:  turn(-5*cos, y).Mul(turn(2.5*sin, z)),
		spine: turn(4*cos, y).Mul(turn(-2*sin, z)).Mul(turn(2, x)),
		chest: turn(5*cos, y).Mul(turn(-1*sin, z)),
		head:  turn(-4*cos, y).Mul(turn(-1, x)),
	}
	turns = append(turns, leftLimbs(phase)...)
	for _, q := range leftLimbs(phase + 0.5) {
		turns = append(turns, mgl64.Quat{W: q.W, V: mirror(q.V).Mul(-1)})
	}
	return pose{turns, vec3{0.014 * sin, 0, 0}}
}

// leftLimbs returns the turns of the bones from the thigh to the forearm.
func leftLimbs(phase float64) []mgl64.Quat {
	x, y, z := vec3{1, 0, 0}, vec3{0, 1, 0}, vec3{0, 0, 1}
	sin, cos := math.Sincos(2 * math.Pi * phase)
	hip := cycle{22, 20, 8, -5, -15, -7, 15, 25}.at(phase)
	knee := cycle{4, 16, 12, 5, 11, 40, 60, 29}.at(phase)
	ankle := cycle{0, -4, 4, 9, 4, -15, -3, 2}.at(phase)
	return []mgl64.Quat{
		turn(4*cos, y).Mul(turn(-1-3*sin, z)).Mul(turn(-hip, x)),
		turn(knee, x),
		turn(-ankle, x),
		turn(15*cos, x).Mul(turn(15-armAngle, z)),
		turn(-20+9*cos, onArm(0, 1, 0).Sub(onArm(0, 0, 0))),
	}
}

// place returns where a pose takes a point that is fixed to a bone.
func (p pose) place(bones []bone, b int, point vec3) vec3 {
	for ; b >= 0; b = bones[b].parent {
		point = p.turns[b].Rotate(point.Sub(bones[b].joint)).Add(bones[b].joint)
	}
	return point.Add(p.shift)
}

// stride returns the poses of one loop, the last the same as the first, each
// lowered until a foot is on the ground.
func stride(bones []bone, s *skin, influences []influence) []pose {
	poses, lowest := make([]pose, strideKeys), make([]float64, strideKeys)
	for k := range poses {
		poses[k], lowest[k] = walking(float64(k)/strideKeys), 1
		for v, in := range influences {
			if in.weights[0] == 255 {
				lowest[k] = min(lowest[k], poses[k].place(bones, int(in.bones[0]), s.points[v])[1])
			}
		}
	}
	for k := range poses { // smoothed, or the change of feet would jolt the clothes
		for i, weight := range [5]float64{1, 2, 3, 2, 1} {
			poses[k].shift[1] -= weight / 9 * lowest[(k+i-2+strideKeys)%strideKeys]
		}
	}
	return slices.Concat(poses, poses[:1])
}
