package physic

import (
	"time"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/solver"
)

// simulate takes the island through a frame, in steps. It returns a body that diverged, if any did.
func (is *island) simulate(w *World, frame interval, stats *Stats) Body {
	outlook := is.look(w)
	substeps := is.substeps(&w.settings, outlook)
	h := frame.length / float64(substeps)
	turning := w.rigids.turning(frame)
	for _, d := range is.members {
		turning = max(turning, d.pins.turning(frame))
	}
	if is.Step == 0 {
		is.Step = frame.length
	}
	for done, most := 0, substeps; done < substeps; {
		n := min(most, share(substeps-done, h, min(is.Step, mostTurn/turning)))
		step := frame.slice(float64(done)/float64(substeps), float64(done+n)/float64(substeps))
		accepted, diverged := is.step(w, step, solver.Span{Substeps: n, H: h}, outlook, stats)
		if diverged != nil {
			return diverged
		}
		most = (n + 1) / 2
		if accepted {
			done, most = done+n, substeps
		}
	}
	softening := is.stepper.Residual()
	is.adaptRate(1/h, softening, w.settings.Solver.Tolerance, frame.length, outlook.resting)
	is.recenter(outlook.box)
	stats.Substeps, stats.Contacts = max(stats.Substeps, substeps), stats.Contacts+len(is.system.Contacts)
	stats.Residual, stats.Stiffness = max(stats.Residual, softening.Strain), min(stats.Stiffness, softening.Kept)
	return nil
}

// step solves some substeps, and then makes their motion safe. If something
// collides hard, it undoes them, so that they can be taken again in shorter steps.
func (is *island) step(w *World, step interval, span solver.Span, o outlook, stats *Stats) (accepted bool, diverged Body) {
	system, scene := &is.system, is.contact
	before := &is.atFrame
	if step.from.part > 0 {
		before = &is.atStep
		before.take(is)
	}
	if is.leads && step.from != step.to {
		is.atStep.rigids = w.rigids.save(is.atStep.rigids)
		w.rigids.advance(step)
	} else {
		w.rigids.replay(step)
	}
	began := time.Now()
	is.moveColliders(step)
	slide := scene.Constrain(system, step.length)
	stats.Collide += time.Since(began)

	is.spreadGravity(vec.From(w.settings.Gravity), step.length)
	is.constrain(w, step)
	is.solve(w, step, span, o)
	is.pushColliders()
	if diverged := is.diverged(w); diverged != nil {
		return false, diverged
	}

	began = time.Now()
	defer func() { stats.Collide += time.Since(began) }()
	w.pool.Copy(scene.End, system.X)
	outcome := scene.Sweep()
	if outcome.Depth > deepestCollision && span.Substeps > 1 && step.length > o.shortestStep() {
		before.restore(system)
		w.rigids.restore(is.atStep.rigids)
		is.Step = step.length * max(0.2, min(0.5, deepestCollision/outcome.Depth))
		return false, nil
	}
	scene.KeepForces(system)
	if outcome.Collisions > 0 {
		scene.Resolve(outcome, system, step.length)
		is.pushColliders()
		is.adopt(scene.End, step.length)
	}
	scene.Commit()
	outcome.Slide = max(outcome.Slide, slide)
	is.adaptStep(step.length, outcome, o)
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
func (is *island) constrain(w *World, step interval) {
	is.system.Driven, is.system.Leashes = is.system.Driven[:0], is.system.Leashes[:0]
	for _, d := range is.members {
		d.pins.constrain(d, step)
		d.constrainTethers()
		d.constrainSeams(step)
		w.mouse.constrain(d, step)
	}
}

// solve runs a span in legs, each short enough that the air's force can be held through it.
func (is *island) solve(w *World, step interval, span solver.Span, o outlook) {
	const shortestLeg = 1e-3 // s
	preparing := step.from == step.to
	is.system.Drag = w.settings.Drag
	if preparing {
		is.system.Drag = untanglingDrag
	}
	for left := span.Substeps; left > 0; left -= span.Substeps {
		span.Substeps = share(left, span.H, max(0.3/o.airRate, shortestLeg))
		now, held := step.from.seconds+span.Elapsed, float64(span.Substeps)*span.H
		for _, d := range is.members {
			load := d.body.Of(is.system.Load)
			w.pool.Copy(load, d.weights)
			switch {
			case d.ruined:
				d.restore(load, held)
			case preparing || d.sewing(now):
				d.suspend(load, held)
			default:
				w.blow(d, load, now, held)
				d.applyPushes(load)
			}
		}
		is.stepper.Advance(span)
		span.Elapsed += held
	}
}

// suspend replaces a body's weight by the drag of a thick oil.
func (d *deformable) suspend(load []vec.Packed, held float64) {
	_, _, v := d.state()
	for i := range load {
		load[i] = vec.Packed{W: load[i].W}
		load[i].Push(float32(-d.body.Mass(i)*sewingDrag/(1+sewingDrag*held)), v[i])
	}
}
