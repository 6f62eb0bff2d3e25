package island

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/drape/drape/physic/internal/motion"
)

// Frame takes the world through a frame. If that fails or is cancelled, it goes back to the frame's start.
func (w *World) Frame(ctx context.Context) error {
	length := 1 / w.settings.FPS
	frame := motion.Interval{From: motion.Moment{Seconds: w.Stats.Time}, To: motion.Moment{Seconds: w.Stats.Time + length, Part: 1}, Length: length}
	if w.Stats.Frame == -1 {
		frame.To.Seconds = 0 // whatever has been lost to rounding
	}
	began := time.Now()
	err := w.simulate(ctx, frame)
	if err == nil {
		w.finish(frame, time.Since(began))
	} else {
		w.rewind(frame)
	}
	if err == nil || ctx.Err() == nil {
		w.dropForces()
	}
	return err
}

// simulate lists the stages of a frame, in order.
func (w *World) simulate(ctx context.Context, frame motion.Interval) error {
	if err := w.sampleScripts(frame); err != nil {
		return err
	}
	w.carryJumps(frame)
	w.predictReach(frame)
	for again := true; again; again = w.extendReach() {
		w.regroup()
		if err := w.advanceIslands(ctx, frame); err != nil {
			return err
		}
	}
	return nil
}

// sampleScripts finds where scripted bodies, and the pins on them, are at both ends of a frame.
func (w *World) sampleScripts(frame motion.Interval) error {
	anyFree := slices.ContainsFunc(w.rigids, (*solid).Free)
	for _, r := range w.rigids {
		finite := r.BeginFrame(frame, anyFree)
		if !finite {
			return fmt.Errorf("body %q: its animation gave a position that is not finite", r.Name)
		}
	}
	for _, m := range w.members {
		m.Pins.BeginFrame(frame)
	}
	return nil
}

func (w *World) predictReach(frame motion.Interval) {
	for _, n := range w.nodes {
		n.predict(frame, w.settings.Gravity)
	}
}

// finish ends a frame that every island has been through.
func (w *World) finish(frame motion.Interval, took time.Duration) {
	stats := Stats{Frame: w.Stats.Frame + 1, Time: frame.To.Seconds, Stiffness: 1}
	var all, collide time.Duration
	w.learnCosts()
	for _, m := range w.members {
		m.Rested = !m.island.advanced
	}
	for _, is := range w.islands {
		stats.Substeps, stats.Contacts = max(stats.Substeps, int(is.Substeps)), stats.Contacts+int(is.Contacts)
		stats.Residual, stats.Stiffness = max(stats.Residual, is.Residual), min(stats.Stiffness, is.Stiffness)
		if is.advanced {
			all, collide, is.advanced = all+is.spent.all, collide+is.spent.collide, false
		} else {
			is.touches = is.touches[:0]
		}
	}
	stats.Collide = time.Duration(float64(took) * float64(collide) / float64(max(all, 1)))
	stats.Solve = took - stats.Collide
	w.Stats = stats
	for _, r := range w.rigids {
		r.Disturbed = false
		if !r.Free() {
			r.Arrive(frame)
		}
	}
	for _, m := range w.members {
		m.endJump()
		m.Disturbed, w.Warnings = false, m.warnings.tell(m.Name, stats.Frame, w.Warnings)
	}
}

func (w *World) rewind(frame motion.Interval) {
	for _, is := range w.islands {
		is.rewind()
	}
	for _, r := range w.rigids {
		r.Sample(frame.From.Seconds)
	}
	for _, m := range w.members {
		m.undoJump()
	}
}

// dropForces ends what was applied for one frame.
func (w *World) dropForces() {
	for _, r := range w.rigids {
		r.EndFrame()
	}
	for _, m := range w.members {
		m.EndFrame()
	}
}
