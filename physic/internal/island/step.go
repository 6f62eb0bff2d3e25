package island

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/pool"
)

// advance takes the island through a frame.
func (is *island) advance(frame motion.Interval) error {
	driven := is.driven(frame)
	if len(is.members) == 0 {
		steps := min(math.Floor(is.rigids.Turning(frame)*frame.Length/body.MostTurn)+1, mostTurns)
		for i := range int(steps) {
			is.rigids.Advance(frame.Slice(float64(i)/steps, float64(i+1)/steps))
		}
	} else if err := is.takeSteps(frame, driven); err != nil {
		return err
	}
	is.Contacts = int64(len(is.system.Contacts) + is.rigids.World.Contacts())
	is.measureOnThreads()
	if len(is.members) > 0 {
		is.recenter()
	}
	is.settle(frame.Length, driven || is.preparing)
	return is.checkFinite()
}

// takeSteps cuts a frame into steps, each of which ends in a sweep for contact.
func (is *island) takeSteps(frame motion.Interval, driven bool) error {
	frame = is.skipScripts(frame)
	if !is.placed {
		is.teleport(frame.From.Part)
	}
	turning := is.rigids.Turning(frame)
	for _, m := range is.members {
		turning = max(turning, m.Pins.Turning(frame))
	}
	o := is.estimateSpeeds(frame, driven)
	is.plan(o, frame.Length)
	is.Substeps = 0
	untangled := len(is.contact.Crossings) == 0
	for done, most := 0.0, math.MaxInt; done < 1 && !pool.Closed(is.system.Done); {
		left := is.substeps(o, frame.Length, 1-done)
		h := frame.Length * (1 - done) / float64(left)
		n := min(most, share(left, h, min(is.Step, max(body.MostTurn/turning, frame.Length/mostTurns))))
		next := 1 - (1-done)*float64(left-n)/float64(left)
		before := &is.atFrame.snapshot
		if done > 0 || frame.From.Part > 0 || is.preparing {
			before = &is.atStep
			before.take(is)
		}
		switch outcome, err := is.step(frame.Slice(done, next), integrate.Span{Substeps: n, H: h}, o, before); {
		case err != nil:
			return err
		case outcome == accepted:
			done, most, is.Substeps = next, math.MaxInt, is.Substeps+int64(n)
		case outcome == tooDeep:
			most = (n + 1) / 2
		}
	}
	is.Held = slices.ContainsFunc(is.system.Contacts, func(c constraint.Contact) bool { return c.Force > 0 && c.Anchored() })
	is.Residual, is.Stiffness = 0, 1
	for _, m := range is.members {
		if untangled && !is.preparing && is.contact.Crosses(m.Surface) {
			m.warnings.raise(crossed)
		}
		if is.adapts() && m.softening.Strain > is.settings.Tolerance && !driven && !is.worn(m) {
			m.warnings.raise(strained)
		}
		is.Residual, is.Stiffness = max(is.Residual, m.softening.Strain), min(is.Stiffness, m.softening.Kept)
	}
	return nil
}

// verdict says whether a step stands, or why it must be taken again.
type verdict int

const (
	accepted verdict = iota
	tooSoft          // a body strained past the tolerance, and has been made stiffer
	tooDeep          // something collided hard, and steps have been made shorter
)

// step solves some substeps, and then makes their motion safe. It goes back to a snapshot if they will not do.
func (is *island) step(step motion.Interval, span integrate.Span, o estimate, before *snapshot) (verdict, error) {
	system, scene := &is.system, is.contact
	slide := is.beginStep(step, before)
	is.spreadGravity(is.settings.Gravity, step.Length)
	is.constrain(step)
	is.solve(step, span, o)
	is.pushColliders()
	if err := is.checkFinite(); err != nil || pool.Closed(system.Done) {
		return accepted, err
	}
	for _, m := range is.members {
		m.softening = is.stepper.Residual(m.Body)
	}
	if is.adapts() && slices.ContainsFunc(is.members, is.overstrained) {
		before.restore(is)
		is.stiffenOverstrained()
		return tooSoft, nil
	}

	began := time.Now()
	defer func() { is.spent.collide += time.Since(began) }()
	system.Pool.Copy(scene.End, system.X)
	outcome := scene.Sweep()
	divisible, harm := span.Substeps > 1, 0.0
	deep := divisible && is.tooViolent(outcome, step.Length, o)
	if outcome.Collisions > 0 && !deep {
		harm = is.resolve(outcome, step.Length, o)
	}
	if deep || divisible && harm > mostHarm && step.Length > 1.0/mostSweeps && !slices.ContainsFunc(is.members, is.worn) || is.retakes() {
		before.restore(is)
		scene.Foresee()
		is.Step = max(step.Length*max(0.2, min(0.5, deepestCollision/outcome.Depth)), 1.0/mostSweeps)
		return tooDeep, nil
	}
	is.members[0].Debt += harm * o.harmless
	is.noteTouches(step.Length)
	scene.KeepForces(&system.Set)
	scene.Commit()
	outcome.Slide = max(outcome.Slide, slide)
	is.adaptStep(step.Length, outcome, harm, o)
	is.adaptRates(step.Length, o)
	is.repay(step.Length)
	return accepted, nil
}

// tooViolent reports whether what a sweep found is better left to shorter steps than resolved.
func (is *island) tooViolent(outcome collide.Outcome, seconds float64, o estimate) bool {
	switch {
	case outcome.Depth > deepestCollision && seconds > unevenSteps*o.shortestStep:
		return true
	case is.crushing(outcome) > 1 && seconds > unevenSteps/crushingRate:
		return true
	}
	return seconds > 1.0/mostSweeps && is.crushed()
}

// crushing returns the collisions in some clothes, over as many as mean that they are being crushed.
func (is *island) crushing(outcome collide.Outcome) float64 {
	if !slices.ContainsFunc(is.members, is.worn) {
		return 0
	}
	collisions := outcome.Collisions
	for _, m := range is.members {
		collisions -= m.Stitches() // each may pull one layer into another in every step
	}
	return float64(collisions) / (crushingShare * float64(len(is.system.X)))
}

// resolve moves the vertices that collided to safe ends. It returns the energy
// that this adds to their strain, over what is harmless.
func (is *island) resolve(outcome collide.Outcome, seconds float64, o estimate) (harm float64) {
	system, counted := &is.system, o.harmless > 0
	var before float64
	if counted {
		before = is.stored()
	}
	is.contact.Resolve(outcome, &system.State, &system.Set, seconds)
	is.pushColliders()
	for i, end := range is.contact.End[:len(system.X)] {
		if end != system.X[i] { // a change of end is a change of velocity
			system.V[i].Push(float32(1/seconds), end.Sub(system.X[i]))
			system.X[i] = end
		}
	}
	if !counted {
		return 0
	}
	return max(0, is.stored()-before) / o.harmless
}

// constrain lists what holds the bodies in a step, besides contact.
func (is *island) constrain(step motion.Interval) {
	is.system.Wedged = slices.ContainsFunc(is.members, (*member).Stitched)
	for _, d := range is.members {
		d.Constrain(&is.system.Set, step)
	}
	is.contact.HoldBack(&is.system.State, is.system.Driven, step.Length)
}

// solve runs a span in legs, each short enough that the air's force can be held through it.
func (is *island) solve(step motion.Interval, span integrate.Span, o estimate) {
	is.system.Drag = is.settings.Drag
	if is.preparing {
		is.system.Drag = untanglingDrag
	}
	for left := span.Substeps; left > 0; left -= span.Substeps {
		span.Substeps = share(left, span.H, max(legShare/o.airRate, shortestLeg))
		now, held := step.From.Seconds+span.Elapsed, float64(span.Substeps)*span.H
		for _, d := range is.members {
			if span.Elapsed > 0 { // the step began with it
				d.Weigh(is.system.Pool)
			}
			if d.AirRate(&is.settings.Air, 1) > 0 && len(is.normals) < len(d.Model.Size) {
				is.normals = make([]vec.Packed, len(d.Model.Size))
			}
			d.Load(&is.settings.Air, is.preparing, now, held, is.normals)
		}
		if is.adrift() {
			is.advanceAdrift(span)
		} else {
			is.stepper.Advance(span)
		}
		span.Elapsed += held
	}
}

// checkFinite returns an error if a body has diverged.
func (is *island) checkFinite() error {
	for _, m := range is.members {
		if _, squares := is.survey(m.V()); !(squares < fastest*fastest*float64(len(m.V()))) {
			return fmt.Errorf("body %q diverged", m.Name)
		}
	}
	for _, r := range is.rigids.Bodies {
		if !(r.Motion.Velocity.Len()+r.Motion.Spin.Len() < fastest) {
			return fmt.Errorf("body %q diverged", r.Name)
		}
	}
	return nil
}
