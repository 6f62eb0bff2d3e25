package island

import (
	"time"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/motion"
)

// simulate takes the island through a frame, in steps.
func (is *island) simulate(w *World, frame motion.Interval, stats *Stats) error {
	estimate := is.estimateSpeeds(w)
	substeps := is.substeps(&w.Settings, estimate)
	h := frame.Length / float64(substeps)
	turning := w.Rigids.Turning(frame)
	for _, d := range is.members {
		turning = max(turning, d.Pins.Turning(frame))
	}
	if is.Step == 0 {
		is.Step = frame.Length
	}
	for done, most := 0, substeps; done < substeps; {
		n := min(most, share(substeps-done, h, min(is.Step, body.MostTurn/turning)))
		step := frame.Slice(float64(done)/float64(substeps), float64(done+n)/float64(substeps))
		accepted, err := is.step(w, step, integrate.Span{Substeps: n, H: h}, estimate, stats)
		if err != nil {
			return err
		}
		most = (n + 1) / 2
		if accepted {
			done, most = done+n, substeps
		}
	}
	softening := is.stepper.Residual()
	is.adaptRate(1/h, softening, w.Tolerance, frame.Length, estimate.resting)
	is.recenter(estimate.box)
	stats.Substeps, stats.Contacts = max(stats.Substeps, substeps), stats.Contacts+len(is.system.Contacts)
	stats.Residual, stats.Stiffness = max(stats.Residual, softening.Strain), min(stats.Stiffness, softening.Kept)
	return nil
}

// step solves some substeps, and then makes their motion safe. If something
// collides hard, it undoes them, so that they can be taken again in shorter steps.
func (is *island) step(w *World, step motion.Interval, span integrate.Span, o estimate, stats *Stats) (accepted bool, err error) {
	system, scene := &is.system, is.contact
	before := &is.atFrame
	if step.From.Part > 0 {
		before = &is.atStep
		is.take(before)
	}
	if is.leads && step.From != step.To {
		is.rigidsAtStep = w.Rigids.Save(is.rigidsAtStep)
		w.Rigids.Advance(step)
	} else {
		w.Rigids.Replay(step)
	}
	began := time.Now()
	is.moveColliders(step)
	slide := scene.Constrain(&system.State, &system.Set, step.Length)
	stats.Collide += time.Since(began)

	is.spreadGravity(w.Gravity, step.Length)
	is.constrain(step)
	is.solve(w, step, span, o)
	is.pushColliders()
	if err := w.checkFinite(is.members); err != nil {
		return false, err
	}

	began = time.Now()
	defer func() { stats.Collide += time.Since(began) }()
	w.Pool.Copy(scene.End, system.X)
	outcome := scene.Sweep()
	if outcome.Depth > deepestCollision && span.Substeps > 1 && step.Length > o.shortestStep() {
		before.Restore(&system.State)
		w.Rigids.Restore(is.rigidsAtStep)
		is.Step = step.Length * max(0.2, min(0.5, deepestCollision/outcome.Depth))
		return false, nil
	}
	scene.KeepForces(&system.Set)
	if outcome.Collisions > 0 {
		scene.Resolve(outcome, &system.State, &system.Set, step.Length)
		is.pushColliders()
		is.adopt(scene.End, step.Length)
	}
	scene.Commit()
	outcome.Slide = max(outcome.Slide, slide)
	is.adaptStep(step.Length, outcome, o)
	return true, nil
}

// adopt takes the ends that contact found safe. A change of end is a change of velocity.
func (is *island) adopt(ends []vec.Packed, seconds float64) {
	for i, x := range is.system.X {
		if ends[i] != x {
			is.system.V[i].Push(float32(1/seconds), ends[i].Sub(x))
			is.system.X[i] = ends[i]
		}
	}
}

// constrain lists what holds the bodies in a step, besides contact.
func (is *island) constrain(step motion.Interval) {
	is.system.Driven, is.system.MaxDistances = is.system.Driven[:0], is.system.MaxDistances[:0]
	for _, d := range is.members {
		d.Constrain(&is.system.Set, step)
	}
}

// solve runs a span in legs, each short enough that the air's force can be held through it.
func (is *island) solve(w *World, step motion.Interval, span integrate.Span, o estimate) {
	preparing := step.From == step.To
	is.system.Drag = w.Drag
	if preparing {
		is.system.Drag = untanglingDrag
	}
	for left := span.Substeps; left > 0; left -= span.Substeps {
		span.Substeps = share(left, span.H, max(legShare/o.airRate, shortestLeg))
		now, held := step.From.Seconds+span.Elapsed, float64(span.Substeps)*span.H
		for _, d := range is.members {
			d.Weigh(w.Pool)
			d.Load(&w.Air, preparing, now, held, w.normals)
		}
		is.stepper.Advance(span)
		span.Elapsed += held
	}
}
