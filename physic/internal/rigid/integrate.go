package rigid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
)

// accelerate applies gravity, drag and the held loads for h seconds.
func (b *Body) accelerate(gravity vec.V, drag, h float64) {
	b.pushed, b.acceleration = false, vec.V{}
	if !b.hasMass() {
		return
	}
	// Drag is integrated exactly, so that it is stable at any rate.
	kept, span := 1.0, h
	if drag != 0 {
		kept, span = math.Exp(-drag*h), -math.Expm1(-drag*h)/drag
	}
	before := b.linear
	b.linear = before.Scale(kept).Plus(span, gravity.Plus(b.InverseMass, vec.From64(b.Force)))
	b.angular = b.angular.Scale(kept).Plus(span, b.inverse.Times(vec.From64(b.Torque)))
	b.acceleration = b.linear.Sub(before).Scale(1 / h)
}

// move carries the body along its velocities for h seconds.
func (b *Body) move(h float64) {
	if m := b.shape.mesh; m != nil && m.advance(h) {
		b.reshaped = true
	}
	velocity := b.linear
	if !b.pushed {
		velocity = velocity.Plus(-h/2, b.acceleration) // the step's mean, which makes free flight exact
	}
	b.Center = vec.From64(b.Center).Plus(h, velocity).Vec64()
	switch {
	case b.angular == vec.V{}:
	case b.hasMass() && b.shape.kind != sphereKind:
		b.tumble(h)
	default:
		b.Rotation = normalized(turn(b.angular.Scale(h)).Mul(b.Rotation))
	}
	b.refresh()
}

// tumble solves Euler's equations by the implicit midpoint rule, which keeps
// both the energy and the angular momentum of a body that spins freely.
func (b *Body) tumble(h float64) {
	const radiansAtOnce, mostPieces = 0.05, 256
	pieces := math.Ceil(b.angular.Len() * h / radiansAtOnce)
	if !(pieces <= mostPieces) {
		b.Rotation = normalized(turn(b.angular.Scale(h)).Mul(b.Rotation))
		return
	}
	half, spin := h/pieces/2, b.frame.rotation.TransposeTimes(b.angular)
	for range int(pieces) {
		middle := spin
		for range 4 {
			middle = spin.Plus(half, b.localInverse.Times(b.localInertia.Times(middle).Cross(middle)))
		}
		spin = middle.Scale(2).Sub(spin)
		b.Rotation = normalized(b.Rotation.Mul(mgl64.Quat{W: 1, V: middle.Scale(half).Vec64()}))
	}
	rotation := rotationOf(b.Rotation)
	b.angular = rotation.Times(spin)
}

// swing returns how fast the body's spin can move a point of its core, in m/s.
// A plane's depends on where it is met, and is left to the pair.
func (b *Body) swing() float64 {
	reach := b.shape.outer + b.localCenter.Sub(b.shape.centroid).Len()
	if m := b.shape.mesh; m != nil {
		reach = m.box.Min.Sub(b.localCenter).Neg().Max(m.box.Max.Sub(b.localCenter)).Len()
		return b.angular.Len()*reach + m.speed
	}
	return b.angular.Len() * reach
}
