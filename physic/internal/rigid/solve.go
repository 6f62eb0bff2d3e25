package rigid

import (
	"slices"

	"github.com/drape/drape/internal/vec"
)

const (
	// Small scenes can afford to converge fully; large ones get the fewest sweeps.
	fewestSweeps, mostSweeps, rowBudget = 12, 100, 4000

	settledSpeed = 1e-6 // m/s: a sweep that changes no speed by more has converged
	partingRate  = 50.0 // 1/s, at which overlap decays
	partingSpeed = 2.0  // m/s, at most
)

// prepareRows builds a row for each contact, and then applies last step's forces.
func (w *World) prepareRows(h float64) {
	w.rows = slices.Grow(w.rows[:0], len(w.contacts)+len(w.Shims))[:len(w.contacts)+len(w.Shims)]
	for _, p := range w.pairs {
		for i := p.first; i < p.first+p.count; i++ {
			w.rows[i].prepare(w.bodies[p.a], w.bodies[p.b], &w.contacts[i], w.Padding, h)
		}
	}
	for i, s := range w.Shims {
		r := &w.rows[len(w.contacts)+i]
		r.prepare(w.bodies[s.A], w.bodies[s.B], &w.shimmed[i], 0, h)
		r.friction = s.Friction
	}
	for i := range w.rows {
		if r, c := &w.rows[i], w.contactOf(i); c.load > 0 {
			r.pushTo(&r.normal, c.load*h)
			r.pushTo(&r.u, c.grip.Dot(r.u.direction)*h)
			r.pushTo(&r.v, c.grip.Dot(r.v.direction)*h)
		}
	}
}

// relax sweeps over the rows until they agree. Between sweeps it carries the
// impulses on in the way they have been going (nonsmooth conjugate gradients,
// after Silcowitz, Niebe and Erleben), without which tall stacks sway and heavy
// bodies sink into light ones.
func (w *World) relax() {
	var before float64
	sweeps := min(max(rowBudget/(len(w.rows)+1), fewestSweeps), mostSweeps)
	for sweep := range sweeps {
		var change float64
		settled := true
		for i := range w.rows {
			r := &w.rows[i]
			r.press()
			r.rub()
			squared := r.normal.change*r.normal.change + r.u.change*r.u.change + r.v.change*r.v.change
			change += squared / r.normalMass
			settled = settled && squared <= settledSpeed*settledSpeed*r.normalMass*r.normalMass
		}
		if settled || sweep == sweeps-1 {
			return
		}
		momentum := 0.0
		if change < before {
			momentum = change / before
		}
		for i := range w.rows {
			w.rows[i].coast(momentum)
		}
		before = change
	}
}

// recordForces keeps the solution for the next step to start from.
func (w *World) recordForces(h float64) {
	for i := range w.rows {
		r, c := &w.rows[i], w.contactOf(i)
		c.load = r.normal.impulse / h
		c.grip = r.u.direction.Scale(r.u.impulse/h).Plus(r.v.impulse/h, r.v.direction)
		r.gap += r.speed(&r.normal) * h
		if c.load > 0 {
			r.a.pushed, r.b.pushed = true, true
		}
	}
}

// bounce runs once the bodies have moved into contact, and sends those that
// collided apart again.
func (w *World) bounce(h float64) {
	bounced := false
	for i := range w.rows {
		r := &w.rows[i]
		r.target = -max(r.gap, 0) / h
		if r.rebound > 0 && r.normal.impulse > 0 {
			r.target, bounced = r.rebound, true
			w.contactOf(i).load, w.contactOf(i).grip = 0, vec.V{}
		}
	}
	if bounced {
		w.relax()
	}
}

// separate moves overlapping bodies apart. It solves for velocities of its own
// and then forgets them, so that nothing is thrown.
func (w *World) separate(h float64) {
	if !slices.ContainsFunc(w.rows, func(r row) bool { return r.gap < -1.5*r.slop }) {
		return
	}
	for _, b := range w.bodies {
		b.motion, b.stashed = motion{}, b.motion
	}
	for i := range w.rows {
		r := &w.rows[i]
		r.normal.impulse, r.normal.flow, r.target = 0, 0, -max(r.gap, 0)/h
		if r.gap < -r.slop {
			r.target = min(-(r.gap+r.slop)*partingRate, partingSpeed)
		}
	}
	for range fewestSweeps {
		for i := range w.rows {
			w.rows[i].press()
		}
	}
	for _, b := range w.bodies {
		if b.motion != (motion{}) {
			b.Nudge(b.linear.Scale(h).Vec64(), b.angular.Scale(h).Vec64())
		}
		b.motion = b.stashed
	}
}
