package physic

import (
	"context"
	"time"
)

// Step simulates one frame and publishes it.
func (w *World) Step() error { return w.StepContext(context.Background()) }

// StepContext is [World.Step], with the cancelling of [World.AdvanceContext].
func (w *World) StepContext(ctx context.Context) error {
	if err := w.AdvanceContext(ctx); err != nil {
		return err
	}
	w.Publish()
	return nil
}

// Advance implements [Engine].
func (w *World) Advance() error { return w.AdvanceContext(context.Background()) }

// AdvanceContext is [World.Advance], but stops within a substep of the context's end. It
// then returns the context's error, and the world is as it was before the frame.
func (w *World) AdvanceContext(ctx context.Context) error {
	w.events = w.events[:0]
	if err := w.frame(ctx); err != nil {
		return err
	}
	w.keepPoses()
	return nil
}

// frame honours edits, and simulates one frame.
func (w *World) frame(ctx context.Context) error {
	began, prepared := time.Now(), w.sim.Prepared
	if err := w.prepare(ctx); err != nil {
		return err
	}
	w.mouse.pullRigid(w)
	if !prepared {
		began = time.Now()
	}
	if err := w.simulate(ctx, began); err != nil {
		return err
	}
	w.logContacts()
	return nil
}

// simulate takes the world through a frame, on which work began at some time.
func (w *World) simulate(ctx context.Context, began time.Time) error {
	w.sim.Budget.Began = began
	if err := w.sim.Frame(ctx); err != nil {
		return err
	}
	w.clock.lastLength = 1 / w.settings.FPS
	for _, d := range w.deformables {
		if !d.Rested || d.skin != nil {
			d.version++
		}
	}
	return nil
}

// Prepare works free any cloth that starts through a body or through itself, runs
// the pre-roll, and publishes the result. The first frame does this if nobody has; call it to
// show or save frame 0.
func (w *World) Prepare() error { return w.PrepareContext(context.Background()) }

// PrepareContext is [World.Prepare], but stops at the context's end. The next call goes on from there.
func (w *World) PrepareContext(ctx context.Context) error {
	if err := w.prepare(ctx); err != nil {
		return err
	}
	w.Publish()
	return nil
}

// prepare honours edits. The first time, it also untangles and runs the pre-roll.
func (w *World) prepare(ctx context.Context) error {
	if err := w.sync(); err != nil {
		return err
	}
	if !w.sim.Prepared {
		if err := w.workFree(ctx); err != nil {
			return err
		}
	}
	if err := w.weld(ctx); err != nil {
		return err
	}
	return w.preroll(ctx)
}

func (w *World) workFree(ctx context.Context) error {
	w.noteChange()
	tangled, err := w.sim.Lift()
	if err == nil && tangled {
		err = w.untangle(ctx)
	}
	w.sim.Prepared = ctx.Err() == nil || err == nil
	return err
}

// sync honours every edit since the last frame.
func (w *World) sync() error {
	if w.sim.Pool == nil {
		return errClosed
	}
	w.sim.PlanLeadIn()
	w.clock.seconds = w.sim.Stats.Time
	for _, r := range w.rigids {
		if err := r.sync(&w.clock); err != nil {
			return bodyError(r.source, err)
		}
	}
	for _, d := range w.deformables {
		if err := d.sync(w); err != nil {
			return bodyError(d.source, err)
		}
	}
	for _, d := range w.deformables {
		if err := d.tack(w); err != nil {
			return bodyError(d.source, err)
		}
	}
	if keys := w.settings.WindKeys; keys != nil && len(*keys) > 0 {
		w.sim.Blow(keys.during(w.sim.Stats.Time, 1/w.settings.FPS))
	}
	return nil
}
