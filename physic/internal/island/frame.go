package island

import (
	"fmt"
	"time"

	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/motion"
)

// Frame takes the world through a frame. If that fails, it goes back to the frame's start.
func (w *World) Frame() error {
	length := 1 / w.FPS
	frame := motion.Interval{From: motion.Moment{Seconds: w.Stats.Time}, To: motion.Moment{Seconds: w.Stats.Time + length, Part: 1}, Length: length}
	err := w.simulate(frame)
	w.dropForces()
	if err == nil {
		w.Stats.Frame, w.Stats.Time = w.Stats.Frame+1, frame.To.Seconds
	}
	return err
}

// simulate lists the stages of a frame, in order.
func (w *World) simulate(frame motion.Interval) error {
	if err := w.sampleScripts(frame); err != nil {
		return err
	}
	w.takeSnapshot()
	stats, err := w.advanceIslands(frame)
	if err != nil {
		w.rewind(frame)
		return err
	}
	w.Stats = stats
	return nil
}

// sampleScripts finds where animated bodies, and the pins on them, are at both ends of a frame.
func (w *World) sampleScripts(frame motion.Interval) error {
	broken := w.Rigids.BeginFrame(frame, w.Gravity, w.Drag)
	if broken != nil {
		return fmt.Errorf("body %q: its animation gave a position that is not finite", broken.Name)
	}
	for _, d := range w.Deformables {
		d.Pins.BeginFrame()
	}
	return nil
}

func (w *World) takeSnapshot() {
	w.savedRigids = w.Rigids.Save(w.savedRigids)
	for _, is := range w.islands {
		is.take(&is.atFrame)
	}
}

func (w *World) advanceIslands(frame motion.Interval) (Stats, error) {
	began, stats := time.Now(), Stats{Frame: w.Stats.Frame, Time: w.Stats.Time, Stiffness: 1}
	if len(w.islands) == 0 {
		w.Rigids.AdvanceAlone(frame)
	}
	for _, is := range w.islands {
		if err := is.simulate(w, frame, &stats); err != nil {
			return stats, err
		}
	}
	stats.Contacts += w.Rigids.World.Contacts()
	stats.Solve = time.Since(began) - stats.Collide
	return stats, w.checkFinite(nil)
}

func (w *World) rewind(frame motion.Interval) {
	w.Rigids.Restore(w.savedRigids)
	for _, r := range w.Rigids.Bodies {
		r.Sample(frame.From.Seconds)
		if !r.Free() {
			r.SetPose(r.Frame[0])
		}
	}
	for _, is := range w.islands {
		is.atFrame.Restore(&is.system.State)
		is.teleport()
	}
}

// dropForces ends what was applied for one frame.
func (w *World) dropForces() {
	w.Rigids.EndFrame()
	for _, d := range w.Deformables {
		d.EndFrame()
	}
}

// checkFinite returns an error if one of some bodies, or a rigid body, has diverged.
func (w *World) checkFinite(bodies []*body.Deformable) error {
	diverged := func(name string) error {
		return fmt.Errorf("body %q diverged in frame %d; the world is as it was before that frame", name, w.Stats.Frame+1)
	}
	for _, d := range bodies {
		var sum float32
		for _, v := range d.V() {
			sum += v.Dot(v)
		}
		if !(float64(sum) < fastest*fastest*float64(len(d.V()))) {
			return diverged(d.Name)
		}
	}
	for _, r := range w.Rigids.Bodies {
		if !(r.Motion.Velocity.Len()+r.Motion.Spin.Len() < fastest) {
			return diverged(r.Name)
		}
	}
	return nil
}
