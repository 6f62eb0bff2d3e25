package physic

import (
	"errors"
	"fmt"
	"time"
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
