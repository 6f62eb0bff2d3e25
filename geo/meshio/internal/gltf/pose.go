package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo/meshio/internal/affine"
)

// pose is all that an animation can change.
type pose struct {
	nodes   []placement
	weights []float32 // of every node's morph targets, end to end
}

// placement is a node in its parent's frame.
type placement struct {
	translation mgl64.Vec3
	rotation    mgl64.Quat
	scale       mgl64.Vec3
}

func (p *pose) clone() pose { return pose{slices.Clone(p.nodes), slices.Clone(p.weights)} }

func (p *pose) set(to *pose) {
	copy(p.nodes, to.nodes)
	copy(p.weights, to.weights)
}

// moveTowards blends joint by joint, so that limbs turn and keep their length.
func (p *pose) moveTowards(to *pose, fraction float32) {
	t := float64(fraction)
	for i, b := range to.nodes {
		a := &p.nodes[i]
		a.translation = a.translation.Add(b.translation.Sub(a.translation).Mul(t))
		a.rotation = slerp(a.rotation, b.rotation, t)
		a.scale = a.scale.Add(b.scale.Sub(a.scale).Mul(t))
	}
	for i, w := range to.weights {
		p.weights[i] += fraction * (w - p.weights[i])
	}
}

// subtract leaves the difference from another pose, joint by joint.
func (p *pose) subtract(other *pose) {
	for i, b := range other.nodes {
		a := &p.nodes[i]
		*a = placement{a.translation.Sub(b.translation), a.rotation.Mul(b.rotation.Conjugate()), a.scale.Sub(b.scale)}
	}
	for i, w := range other.weights {
		p.weights[i] -= w
	}
}

// add adds a part of a difference.
func (p *pose) add(difference *pose, part float32) {
	t := float64(part)
	for i, d := range difference.nodes {
		a := &p.nodes[i]
		*a = placement{a.translation.Add(d.translation.Mul(t)), slerp(mgl64.QuatIdent(), d.rotation, t).Mul(a.rotation), a.scale.Add(d.scale.Mul(t))}
	}
	for i, w := range difference.weights {
		p.weights[i] += part * w
	}
}

// slerp takes the shorter way round.
func slerp(a, b mgl64.Quat, t float64) mgl64.Quat {
	cosine := a.Dot(b)
	if cosine < 0 {
		b, cosine = b.Scale(-1), -cosine
	}
	u, v := 1-t, t
	if cosine < 1-1e-9 {
		angle := math.Acos(cosine)
		u, v = math.Sin(u*angle), math.Sin(v*angle)
	}
	return a.Scale(u).Add(b.Scale(v)).Normalize()
}

func (p placement) matrix() mgl64.Mat4 {
	m := p.rotation.Mat4()
	for k := range 12 {
		m[k] *= p.scale[k/4]
	}
	copy(m[12:], p.translation[:])
	return m
}

// decompose drops any shear.
func decompose(m mgl64.Mat4) placement {
	rotation := affine.Rotation(m)
	return placement{m.Col(3).Vec3(), rotation, rotation.Conjugate().Mat4().Mul4(m).Diag().Vec3()}
}

// distance compares the linear parts of two matrices, relative to the larger.
func distance(a, b mgl64.Mat4) float64 {
	norm := func(m mgl64.Mat3) float64 { return math.Sqrt(m.Mul3(m.Transpose()).Trace()) }
	return norm(a.Mat3().Sub(b.Mat3())) / max(norm(a.Mat3()), norm(b.Mat3()), math.SmallestNonzeroFloat64)
}
