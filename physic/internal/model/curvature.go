package model

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// flatSpoke is a spoke laid in a plane, and its weights so far.
type flatSpoke struct {
	direction          complex128
	length             float64
	curvature, tangent vec.V
}

// flatten lays the fan in a plane. It keeps the spokes' lengths, and scales the
// angles of a closed fan to a full turn. The last spoke of that is the first again.
func (b *ringBuilder) flatten(closed bool) {
	b.flat = slices.Grow(b.flat[:0], len(b.fan)+1)[:len(b.fan)+1]
	clear(b.flat)
	b.flat[0].direction, b.flat[0].length = 1, b.fan[0].firstLength
	halfTurns := 0 // that it has passed
	for i, s := range b.fan {
		from, to := b.flat[i].direction, b.flat[i].direction*s.turn
		b.flat[i+1].direction, b.flat[i+1].length = to, s.secondLength
		if imag(from) < 0 != (imag(to) < 0) {
			halfTurns++
		}
	}
	if !closed {
		return
	}
	// Where the cloth can lie flat, as all of a pattern can, the angles need not be found.
	if end := b.flat[len(b.fan)].direction; halfTurns < 1 || halfTurns > 2 || vec.AbsSquared(end-1) > 1e-18 {
		b.closeFan()
	}
	b.flat[len(b.fan)] = b.flat[0]
}

func (b *ringBuilder) closeFan() {
	total := 0.0
	for i, s := range b.fan {
		total += cmplx.Phase(s.turn)
		b.flat[i+1].direction = complex(total, 0)
	}
	for i := range b.fan {
		b.flat[i+1].direction = cmplx.Rect(1, 2*math.Pi*real(b.flat[i+1].direction)/total)
	}
}

// across returns n n^T, where n is square to a direction, as the three terms of a
// curvature. They are scaled so that their squares add up to the tensor's squared norm.
func across(direction complex128) vec.V {
	x, y := real(direction), imag(direction)
	return vec.V{X: y * y, Y: x * x, Z: -math.Sqrt2 * x * y}
}

// weigh sets the spokes' weights. All of a mesh's curvature lies in the jumps of
// slope across its edges, and the ring takes half of each spoke's.
func (b *ringBuilder) weigh(ring *element.Ring, closed bool) {
	last := len(b.fan) - 1
	for i, s := range b.fan {
		p, q := &b.flat[i], &b.flat[i+1]
		var acrossP, acrossQ vec.V
		if closed || i > 0 {
			acrossP = across(p.direction)
		}
		if closed || i < last {
			acrossQ = across(q.direction)
		}
		turn := q.direction * cmplx.Conj(p.direction)
		over := 1 / (max(imag(turn), 1e-3) * p.length * q.length) // twice the area
		dot, share := real(turn)*p.length*q.length*over, s.area*over
		p.curvature = p.curvature.Plus(-dot, acrossP).Plus(q.length*q.length*over, acrossQ)
		q.curvature = q.curvature.Plus(p.length*p.length*over, acrossP).Plus(-dot, acrossQ)
		p.tangent = p.tangent.Plus(share*q.length, vec.V{X: imag(q.direction), Y: -real(q.direction)})
		q.tangent = q.tangent.Plus(share*p.length, vec.V{X: -imag(p.direction), Y: real(p.direction)})
	}
	var free vec.V // a free edge carries no moment, so curvature across it costs nothing
	first, end := &b.flat[0], &b.flat[last+1]
	if chord := end.direction - first.direction; closed {
		first.curvature, first.tangent = first.curvature.Add(end.curvature), first.tangent.Add(end.tangent)
	} else if chord != 0 {
		free = across(chord).Scale(1 / vec.AbsSquared(chord))
	}
	over := 1 / ring.WholeArea
	for i := range ring.Spokes {
		curvature, tangent, w := b.flat[i].curvature.Reject(free).Scale(over/2), b.flat[i].tangent.Scale(over), &ring.Spokes[i].Weight
		w[0], w[1], w[2], w[3], w[4] = float32(curvature.X), float32(curvature.Y), float32(curvature.Z), float32(tangent.X), float32(tangent.Y)
	}
}
