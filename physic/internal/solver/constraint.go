package solver

import "github.com/drape/drape/physic/internal/vec"

// Constraints are what holds a system besides its elasticity. Whoever makes
// them fixes their directions, and they then serve for several substeps.
type Constraints struct {
	Driven   []Driven
	Leashes  []Leash
	Contacts []Contact
	Rigids   []Rigid
}

// Driven is a fixed vertex that moves.
type Driven struct {
	V        int32
	Velocity vec.Packed
}

// Point is a weighted sum of vertices, plus a part that moves evenly on its own.
type Point struct {
	V      [4]int32
	Weight [4]float32 // zero past Count
	Drift  vec.Packed // m/s, of that part
	Count  int32
}

// Leash keeps the vector from an anchor to a point within a length.
type Leash struct {
	Point
	Anchor   vec.Packed
	Length   float32 // m
	MaxForce float32 // N; it gives way to more
	Give     float32 // m; see [Contact]
}

// Contact keeps the gap Normal . Point + Offset from falling below zero.
type Contact struct {
	Point
	Rigid    int32 // one more than the index of a free body on the other side, or 0
	Offset   float32
	Friction float32
	// Give, in metres, limits the force to what would move the point that far in a
	// substep. Contacts that cannot all hold then yield, and do not tear the body.
	Give   float32
	Normal vec.Packed
	Arm    vec.Packed // from that body's centre of mass

	// The forces of the last substep, from which the next starts, in N.
	Shear vec.Packed
	Force float32

	mass, shearMass float32
	share           [4]float32 // each vertex's weight times its inverse mass
}

// Rigid is a free body, and how far contacts have turned it from the even
// motion that their Drift assumes.
type Rigid struct {
	InverseMass    float64
	InverseInertia vec.Mat

	Velocity, Spin vec.V
	Shift, Turn    vec.V
}

// Overlap is undone at recoveryRate times its depth, up to maxRecovery m/s. The
// speed outlasts the overlap, so more would launch the cloth.
const recoveryRate, maxRecovery = 60, 0.6

// leastSpeed returns the least separating speed that a gap allows.
func leastSpeed(gap, inverseH float32) float32 {
	switch {
	case gap > 0:
		return -gap * inverseH
	case gap < -maxRecovery/recoveryRate:
		return maxRecovery
	case inverseH < 2*recoveryRate:
		return -gap * inverseH / 2
	}
	return -gap * recoveryRate
}

// At returns the weighted sum over an array, without the drift.
func (p *Point) At(array []vec.Packed) vec.Packed {
	sum := array[p.V[0]].Scale(p.Weight[0])
	for k := int32(1); k < p.Count; k++ {
		sum = sum.Add(array[p.V[k&3]].Scale(p.Weight[k&3]))
	}
	return sum
}

func (p *Point) inverseMass(load []vec.Packed) (sum float32) {
	for k := range p.Count {
		sum += p.Weight[k] * p.Weight[k] * load[p.V[k]].W
	}
	return sum
}

// gap returns the gap at positions x, some seconds after the contact was made.
func (c *Contact) gap(x []vec.Packed, elapsed float32) float32 {
	return c.Normal.Dot(c.At(x).Add(c.Drift.Scale(elapsed))) + c.Offset
}

// Strike gives the body the reaction to an impulse on the other side of a contact.
func (r *Rigid) Strike(impulse, arm vec.Packed) {
	r.Velocity = r.Velocity.Plus(-r.InverseMass, impulse.V())
	r.Spin = r.Spin.Sub(r.InverseInertia.Apply(arm.Cross(impulse).V()))
}
