package physic

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/drape/drape/physic/internal/solver"
	"github.com/drape/drape/physic/internal/vec"
)

// Advance implements [Engine].
func (w *World) Advance() error {
	if err := w.prepare(); err != nil {
		return err
	}
	length := 1 / w.settings.FPS
	frame := interval{moment{w.stats.Time, 0}, moment{w.stats.Time + length, 1}, length}
	err := w.simulate(frame)
	w.rigids.endFrame()
	for _, d := range w.deformables {
		d.pushes = d.pushes[:0]
	}
	if err != nil {
		return err
	}
	w.stats.Frame, w.stats.Time = w.stats.Frame+1, frame.to.seconds
	return nil
}

// sync honours every edit since the last frame.
func (w *World) sync() error {
	if w.pool == nil {
		return errClosed
	}
	for _, r := range w.rigids.bodies {
		reshaped, err := r.sync(w.stats.Time)
		if err != nil {
			return bodyError(r.source, err)
		}
		w.regroup = w.regroup || reshaped
	}
	for _, d := range w.deformables {
		if err := d.sync(w); err != nil {
			return bodyError(d.source, err)
		}
	}
	if w.regroup {
		w.group()
	}
	return nil
}

// simulate takes the world through a frame. If that fails, it goes back to the frame's start.
func (w *World) simulate(frame interval) error {
	if broken := w.rigids.beginFrame(frame, &w.settings); broken != nil {
		return bodyError(broken.source, errors.New("its animation gave a position that is not finite"))
	}
	for _, d := range w.deformables {
		d.pins.followGrafts()
	}
	w.mouse.pullRigid(w, frame.length)
	w.scratch.rigids = w.rigids.save(w.scratch.rigids)
	for _, is := range w.islands {
		is.atFrame.take(is)
	}
	began := time.Now()
	stats := w.stats
	stats.Substeps, stats.Contacts, stats.Residual, stats.Stiffness, stats.Collide = 0, 0, 0, 1, 0
	var diverged Body
	if len(w.islands) == 0 {
		w.rigids.advanceAlone(frame)
	}
	for i := 0; i < len(w.islands) && diverged == nil; i++ {
		diverged = w.islands[i].simulate(w, frame, &stats)
	}
	if diverged == nil {
		diverged = w.rigids.diverged()
	}
	if diverged != nil {
		w.rewind(frame)
		return fmt.Errorf("body %q diverged in frame %d; the world is as it was before that frame", diverged.label(), w.stats.Frame+1)
	}
	stats.Contacts += w.rigids.world.Contacts()
	stats.Solve = time.Since(began) - stats.Collide
	w.stats = stats
	return nil
}

func (w *World) rewind(frame interval) {
	w.rigids.restore(w.scratch.rigids)
	for _, r := range w.rigids.bodies {
		if r.animation != nil {
			r.sample(frame.from.seconds)
		}
		if !r.free() {
			r.setPose(r.frame[0])
		}
	}
	for _, is := range w.islands {
		is.atFrame.restore(&is.system)
		is.jump()
	}
}

// fastest is a speed in m/s that only a broken state has.
const fastest = 1e7

func (s *rigidSet) diverged() Body {
	for _, r := range s.bodies {
		if !(r.motion.Velocity.Len()+r.motion.Spin.Len() < fastest) {
			return r.source
		}
	}
	return nil
}

func (is *island) diverged(w *World) Body {
	for _, d := range is.members {
		var sum float32
		velocities := d.body.Of(is.system.V)
		for _, v := range velocities {
			sum += v.Dot(v)
		}
		if !(float64(sum) < fastest*fastest*float64(len(velocities))) {
			return d.source
		}
	}
	return w.rigids.diverged()
}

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
		if most = (n + 1) / 2; accepted {
			done, most = done+n, substeps
		}
	}
	softening := is.stepper.Residual()
	is.adaptRate(1/h, softening.Strain, w.settings.Solver.Tolerance, frame.length, outlook.resting)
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
	copy(scene.End, system.X)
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
	if is.system.Drag = w.settings.Drag; preparing {
		is.system.Drag = untanglingDrag
	}
	for left := span.Substeps; left > 0; left -= span.Substeps {
		span.Substeps = share(left, span.H, math.Max(0.3/o.airRate, shortestLeg))
		now, held := step.from.seconds+span.Elapsed, float64(span.Substeps)*span.H
		for _, d := range is.members {
			load := d.body.Of(is.system.Load)
			copy(load, d.weights)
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
