package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The mannequin is 1.73 m tall, stands on y = 0 and faces +Z. Its left is +X.

// armAngle is how far, in degrees, the arms stand out from the sides in the bind pose.
const armAngle = 46

// bone is a joint and the flesh that it moves. The bind pose turns no joint.
type bone struct {
	name   string
	parent int
	joint  vec3
	flesh  field
}

// The bones, in order. The right limbs follow the left ones, limbBones further on.
const (
	hips = iota
	spine
	chest
	head
	thigh
	shin
	foot
	upperArm
	forearm

	limbBones = forearm + 1 - thigh
)

// onArm returns a point given its distance along the left arm, above it, and in front of it.
func onArm(along, above, front float64) vec3 {
	sin, cos := math.Sincos(mgl64.DegToRad(armAngle))
	return vec3{0.172 + along*sin + above*cos, 1.395 - along*cos + above*sin, front - 0.012}
}

func trunkBones() []bone {
	return []bone{
		{"hips", -1, vec3{0, 0.95, 0}, blend(0.04,
			ellipsoid(vec3{0, 0.95, 0}, vec3{0.142, 0.11, 0.092}),
			ellipsoid(vec3{0, 0.905, -0.03}, vec3{0.14, 0.085, 0.082}))},
		{"spine", hips, vec3{0, 1.03, 0}, ellipsoid(vec3{0, 1.09, 0.004}, vec3{0.116, 0.15, 0.084})},
		{"chest", spine, vec3{0, 1.18, 0}, mirrored(blend(0.05,
			ellipsoid(vec3{0, 1.28, 0.002}, vec3{0.14, 0.165, 0.098}),
			ellipsoid(vec3{0, 1.31, 0.04}, vec3{0.125, 0.062, 0.06}),
			limb(vec3{0.03, 1.425, -0.025}, vec3{0.14, 1.402, -0.016}, 0.04, 0.036)))},
		{"head", chest, vec3{0, 1.48, -0.015}, blend(0.025,
			limb(vec3{0, 1.46, -0.018}, vec3{0, 1.57, -0.002}, 0.047, 0.043),
			ellipsoid(vec3{0, 1.645, 0.002}, vec3{0.072, 0.086, 0.09}),
			ellipsoid(vec3{0, 1.588, 0.032}, vec3{0.054, 0.075, 0.058}))},
	}
}

func leftBones() []bone {
	hip, knee, ankle := vec3{0.09, 0.9, 0}, vec3{0.102, 0.5, 0.01}, vec3{0.112, 0.08, -0.02}
	shoulder, elbow, wrist := onArm(0, 0, 0), onArm(0.285, 0, -0.008), onArm(0.525, 0, 0.01)
	return []bone{
		{"thigh.L", hips, hip, blend(0.004,
			limb(vec3{0.094, 0.8, 0.002}, knee, 0.076, 0.048),
			limb(vec3{0.08, 0.92, 0}, vec3{0.094, 0.8, 0.002}, 0.07, 0.076))},
		{"shin.L", thigh, knee, blend(0.015,
			limb(knee, ankle, 0.047, 0.027),
			ellipsoid(vec3{0.106, 0.35, -0.014}, vec3{0.048, 0.125, 0.052}))},
		{"foot.L", shin, ankle, blend(0.02,
			limb(vec3{0.112, 0.035, -0.035}, vec3{0.12, 0.022, 0.125}, 0.032, 0.02),
			limb(ankle, vec3{0.12, 0.028, 0.08}, 0.027, 0.022),
			ellipsoid(vec3{0.12, 0.022, 0.1}, vec3{0.04, 0.02, 0.062}))},
		{"upper_arm.L", chest, shoulder, limb(shoulder, elbow, 0.048, 0.033)},
		{"forearm.L", upperArm, elbow, blend(0.014,
			limb(onArm(0.3, 0, -0.007), wrist, 0.035, 0.022),
			limb(onArm(0.565, 0, 0.024), onArm(0.665, -0.014, 0.024), 0.017, 0.012), // the hand is a mitten
			limb(onArm(0.565, 0, 0.002), onArm(0.655, -0.014, -0.002), 0.017, 0.012),
			limb(onArm(0.55, -0.004, 0.028), onArm(0.595, -0.016, 0.058), 0.016, 0.013))},
	}
}

func skeleton() []bone {
	bones := append(trunkBones(), leftBones()...)
	for _, left := range leftBones() {
		right := bone{left.name[:len(left.name)-1] + "R", left.parent, mirror(left.joint), func(p vec3) float64 { return left.flesh(mirror(p)) }}
		if right.parent >= thigh {
			right.parent += limbBones
		}
		bones = append(bones, right)
	}
	return bones
}

func mirror(p vec3) vec3 { return vec3{-p[0], p[1], p[2]} }

// figure is the whole mannequin.
func figure() field {
	b := skeleton()
	trunk := blend(0.035, b[hips].flesh, b[spine].flesh, b[chest].flesh, b[head].flesh)
	leg := blend(0.005, b[thigh].flesh, b[shin].flesh, b[foot].flesh)
	arm := blend(0.004, b[upperArm].flesh, b[forearm].flesh)
	return mirrored(blend(0.02, blend(0.03, trunk, leg), arm))
}

// influence is the bones that move a vertex, and their weights in 255ths.
type influence struct{ bones, weights [4]uint8 }

// bind gives each vertex to the bone whose flesh is nearest, and then blurs that over the skin.
func (s *skin) bind(bones []bone) []influence {
	weights := make([][]float64, len(bones))
	for b := range bones {
		weights[b] = make([]float64, len(s.points))
	}
	for v, p := range s.points {
		nearest := 0
		for b := range bones {
			if bones[b].flesh(p) < bones[nearest].flesh(p) {
				nearest = b
			}
		}
		weights[nearest][v] = 1
	}
	for b := range weights {
		for range 14 {
			weights[b] = s.blur(weights[b])
		}
	}
	influences := make([]influence, len(s.points))
	for v := range influences {
		influences[v] = strongest(weights, v)
	}
	return influences
}

func (s *skin) blur(values []float64) []float64 {
	sums, counts := make([]float64, len(values)), make([]float64, len(values))
	for _, t := range s.triangles {
		for k, v := range t {
			sums[v] += values[t[(k+1)%3]]
			counts[v]++
		}
	}
	for v := range sums {
		sums[v] /= counts[v]
	}
	return sums
}

// strongest picks a vertex's four heaviest bones, and clears their weights.
func strongest(weights [][]float64, v int) (in influence) {
	left := uint8(255)
	for k := range in.bones {
		best := 0
		for b := range weights {
			if weights[b][v] > weights[best][v] {
				best = b
			}
		}
		in.weights[k] = uint8(255 * weights[best][v])
		if in.weights[k] > 0 {
			in.bones[k] = uint8(best)
		}
		left, weights[best][v] = left-in.weights[k], 0
	}
	in.weights[0] += left
	return in
}
