package rigid

import (
	"math"

	"github.com/drape/drape/internal/vec"
)

// axis is one direction in which a contact can push.
type axis struct {
	direction    vec.V
	armA, armB   vec.V   // lever x direction
	spinA, spinB vec.V   // rad/s for each N s
	flow         float64 // m/s, of a deforming mesh
	impulse      float64 // N s, so far in this step
	change       float64 // N s, in the last sweep
	trend        float64 // N s: the conjugate direction
}

// row is a contact made ready for the solver.
type row struct {
	a, b         *Body
	normal, u, v axis
	normalMass   float64 // kg
	slideMass    float64 // kg
	friction     float64
	gap          float64 // m, between the surfaces
	slop         float64 // m
	target       float64 // m/s: the surfaces must part at least this fast
	rebound      float64 // m/s, at which they part if they collide in this step
}

func (r *row) setAxis(x *axis, direction, leverA, leverB, flow vec.V) {
	x.direction, x.flow = direction, flow.Dot(direction)
	x.armA, x.armB = leverA.Cross(direction), leverB.Cross(direction)
	x.spinA, x.spinB = r.a.inverse.Times(x.armA), r.b.inverse.Times(x.armB)
}

// coupling returns the speed along x that a unit impulse along y gives.
func (r *row) coupling(x, y *axis) float64 {
	return (r.a.InverseMass+r.b.InverseMass)*x.direction.Dot(y.direction) + x.armA.Dot(y.spinA) + x.armB.Dot(y.spinB)
}

func (r *row) speed(x *axis) float64 {
	return x.direction.Dot(r.a.linear.Sub(r.b.linear)) + x.armA.Dot(r.a.angular) - x.armB.Dot(r.b.angular) - x.flow
}

// pushTo brings an axis's impulse to a value.
func (r *row) pushTo(x *axis, impulse float64) {
	change := impulse - x.impulse
	x.impulse, x.change = impulse, change
	if change == 0 {
		return
	}
	a, b := r.a, r.b
	a.linear, a.angular = a.linear.Plus(change*a.InverseMass, x.direction), a.angular.Plus(change, x.spinA)
	b.linear, b.angular = b.linear.Plus(-change*b.InverseMass, x.direction), b.angular.Plus(-change, x.spinB)
}

// prepare sets the row up for a step of h seconds.
func (r *row) prepare(a, b *Body, c *contact, padding, h float64) {
	n, onA := b.frame.rotation.Times(c.normal), a.frame.toWorld(c.onA)
	*r = row{a: a, b: b, friction: math.Sqrt(a.Friction * b.Friction), slop: slopBetween(a, b)}
	r.gap = onA.Sub(b.frame.toWorld(c.onB)).Dot(n) - a.shape.radius - b.shape.radius
	onA = onA.Plus(-a.shape.radius, n)
	leverA, leverB := onA.Sub(vec.From64(a.Center)), onA.Plus(-r.gap, n).Sub(vec.From64(b.Center))
	r.gap -= max(0, min(r.gap, padding))
	u, v := tangents(n)
	r.setAxis(&r.normal, n, leverA, leverB, c.flow)
	along := c.flow
	if !b.hasMass() { // a body moves straight in a step, so on a turning surface it must take the chord
		along = along.Plus(h/2, b.angular.Cross(b.angular.Cross(vec.From64(a.Center.Sub(b.Center)))))
	}
	r.setAxis(&r.u, u, leverA, leverB, along)
	r.setAxis(&r.v, v, leverA, leverB, along)

	// With one mass for both tangents, clamped friction opposes the slip exactly.
	// The larger eigenvalue of their coupling gives the most that never overshoots.
	uu, vv, uv := r.coupling(&r.u, &r.u), r.coupling(&r.v, &r.v), r.coupling(&r.u, &r.v)
	r.slideMass = 2 / (uu + vv + math.Sqrt((uu-vv)*(uu-vv)+4*uv*uv))
	r.normalMass = 1 / r.coupling(&r.normal, &r.normal)
	r.target = -max(r.gap, 0) / h
	r.rebound = max(a.Restitution, b.Restitution) * r.impactSpeed(h)
}

// impactSpeed returns how fast the surfaces will be closing when the gap is
// gone, or 0 if that is too slow to bounce.
func (r *row) impactSpeed(h float64) float64 {
	const slowestBounce = 0.05 // m/s
	pull := -r.a.acceleration.Sub(r.b.acceleration).Dot(r.normal.direction)
	approach := max(-r.speed(&r.normal)-pull*h, 0)
	if speed := math.Sqrt(approach*approach + 2*pull*max(r.gap, 0)); speed > slowestBounce+2*math.Abs(pull)*h {
		return speed
	}
	return 0
}

// press solves for the normal impulse.
func (r *row) press() {
	r.pushTo(&r.normal, max(r.normal.impulse+(r.target-r.speed(&r.normal))*r.normalMass, 0))
}

// rub solves for friction within Coulomb's cone.
func (r *row) rub() {
	var u, v float64
	if limit := r.friction * r.normal.impulse; limit > 0 {
		u, v = r.u.impulse-r.speed(&r.u)*r.slideMass, r.v.impulse-r.speed(&r.v)*r.slideMass
		if size2 := u*u + v*v; size2 > limit*limit {
			scale := limit / math.Sqrt(size2)
			u, v = u*scale, v*scale
		}
	}
	r.pushTo(&r.u, u)
	r.pushTo(&r.v, v)
}

// coast moves the impulses on along their trend.
func (r *row) coast(momentum float64) {
	for _, x := range [3]*axis{&r.normal, &r.u, &r.v} {
		further := momentum * x.trend
		x.trend = further + x.change
		r.pushTo(x, x.impulse+further)
	}
}
