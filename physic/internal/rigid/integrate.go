package rigid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// accelerate applies gravity, drag and the held loads for h seconds.
func (b *Body) accelerate(gravity vec, drag, h float64) {
	b.pushed, b.acceleration = false, vec{}
	if !b.hasMass() {
		return
	}
	// Drag is integrated exactly, so that it is stable at any rate.
	kept, span := 1.0, h
	if drag != 0 {
		kept, span = math.Exp(-drag*h), -math.Expm1(-drag*h)/drag
	}
	before := b.linear
	b.linear = before.scale(kept).plus(span, gravity.plus(b.InverseMass, toVec(b.Force)))
	b.angular = b.angular.scale(kept).plus(span, b.inverse.apply(toVec(b.Torque)))
	b.acceleration = b.linear.sub(before).scale(1 / h)
}

// move carries the body along its velocities for h seconds.
func (b *Body) move(h float64) {
	if m := b.shape.mesh; m != nil && m.advance(h) {
		b.reshaped = true
	}
	velocity := b.linear
	if !b.pushed {
		velocity = velocity.plus(-h/2, b.acceleration) // the step's mean, which makes free flight exact
	}
	b.Center = toVec(b.Center).plus(h, velocity).array()
	switch {
	case b.angular == vec{}:
	case b.hasMass() && b.shape.kind != sphereKind:
		b.tumble(h)
	default:
		b.Rotation = normalized(turn(b.angular.scale(h)).Mul(b.Rotation))
	}
	b.refresh()
}

// tumble solves Euler's equations by the implicit midpoint rule, which keeps
// both the energy and the angular momentum of a body that spins freely.
func (b *Body) tumble(h float64) {
	const radiansAtOnce, mostPieces = 0.05, 256
	pieces := math.Ceil(b.angular.length() * h / radiansAtOnce)
	if !(pieces <= mostPieces) {
		b.Rotation = normalized(turn(b.angular.scale(h)).Mul(b.Rotation))
		return
	}
	half, spin := h/pieces/2, b.frame.rotation.undo(b.angular)
	for range int(pieces) {
		middle := spin
		for range 4 {
			middle = spin.plus(half, b.localInverse.apply(b.localInertia.apply(middle).cross(middle)))
		}
		spin = middle.scale(2).sub(spin)
		b.Rotation = normalized(b.Rotation.Mul(mgl64.Quat{W: 1, V: middle.scale(half).array()}))
	}
	rotation := rotationOf(b.Rotation)
	b.angular = rotation.apply(spin)
}

// swing returns how fast the body's spin can move a point of its core, in m/s.
// A plane's depends on where it is met, and is left to the pair.
func (b *Body) swing() float64 {
	reach := b.shape.outer + b.localCenter.sub(b.shape.centroid).length()
	if m := b.shape.mesh; m != nil {
		reach = m.box.lo.sub(b.localCenter).neg().upper(m.box.hi.sub(b.localCenter)).length()
		return b.angular.length()*reach + m.speed
	}
	return b.angular.length() * reach
}
