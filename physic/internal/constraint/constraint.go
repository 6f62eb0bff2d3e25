package constraint

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Set is what holds a system besides its elasticity. Whoever makes
// them fixes their directions, and they then serve for several substeps.
type Set struct {
	// Wedged says that stitches press layers together. That is no load to bear, so every push fades; see warmShare.
	Wedged bool

	Driven       []Driven
	MaxDistances []MaxDistance
	Contacts     []Contact
	Rigids       []Rigid

	impulses
}

// Driven is a fixed vertex that moves.
type Driven struct {
	V        int32
	Rides    bool // on a carrier that deforms
	Velocity vec.Packed
}

// Point is a weighted sum of vertices, plus a part that moves evenly on its own.
type Point struct {
	V      [4]int32
	Weight [4]float32 // zero past Count
	Drift  vec.Packed // m/s, of that part
	Count  int32
}

// Contact keeps the gap Normal . Point + Offset from falling below zero.
type Contact struct {
	Point
	Rigid    int32 // one more than the index of a free body on the other side, or 0
	Against  int32 // a vertex of the collider on the other side, as contact numbers them, or 0
	Offset   float32
	Friction float32
	// Give, in metres, limits the force to what would move the point that far in a
	// substep. Contacts that cannot all hold then yield, and do not tear the body.
	Give   float32
	Normal vec.Packed
	Arm    vec.Packed // from that body's centre of mass
	// Veer, in m/s2, is how Drift changes along a surface that turns. Friction would otherwise lead off along the tangent.
	Veer vec.Packed

	// The forces of the last substep, from which the next starts, in N.
	Shear vec.Packed
	Force float32
}

// Substep returns what contacts need to know of one.
func Substep(h, elapsed float64) kernel.Substep {
	return kernel.Substep{
		InverseH: float32(1 / h), Elapsed: float32(elapsed),
		WarmShare: warmShare, MostLeak: mostLeak, Recovery: float32(min(recoveryRate, 0.5/h)), MostRecovery: recoverySpeed,
	}
}

// At returns the weighted sum over an array, without the drift.
func (p *Point) At(array []vec.Packed) vec.Packed {
	sum := array[p.V[0]].Scale(p.Weight[0])
	for k := int32(1); k < p.Count; k++ {
		sum = sum.Add(array[p.V[k&3]].Scale(p.Weight[k&3]))
	}
	return sum
}

// InverseMass returns how far a unit impulse moves the point, in 1/kg.
func (p *Point) InverseMass(load []vec.Packed) (sum float32) {
	for k := range p.Count {
		sum += p.Weight[k] * p.Weight[k] * load[p.V[k]].W
	}
	return sum
}

// Gap returns the gap at the start of a substep, some seconds after the contact was made.
func (c *Contact) Gap(x []vec.Packed, rigids []Rigid, elapsed float32) float32 {
	at := c.At(x).Add(c.Drift.Scale(elapsed))
	if c.Rigid > 0 {
		r := &rigids[c.Rigid-1]
		at = at.Sub(r.Shift.Add(r.Turn.Cross(c.Arm.V())).Pack())
	}
	return c.Normal.Dot(at) + c.Offset
}

// Total returns the whole force of the last substep.
func (c *Contact) Total() vec.Packed { return c.Normal.Scale(c.Force).Add(c.Shear) }

// DriftAt returns the drift some seconds after the contact was made.
func (c *Contact) DriftAt(elapsed float32) vec.Packed { return c.Drift.Add(c.Veer.Scale(elapsed)) }

// Anchored reports whether the point is held against something outside the system, and not between its vertices.
func (p *Point) Anchored() bool { return p.Weight[0]+p.Weight[1]+p.Weight[2]+p.Weight[3] > 0.5 }
