package physic

import "fmt"

// Step simulates one frame and publishes it.
func (w *World) Step() error {
	if err := w.Advance(); err != nil {
		return err
	}
	w.Publish()
	return nil
}

// Advance implements [Engine].
func (w *World) Advance() error {
	if err := w.prepare(); err != nil {
		return err
	}
	w.mouse.pullRigid(w)
	return w.sim.Frame()
}

// Prepare works free any cloth that starts through a body or through itself,
// and publishes the result. The first frame does this if nobody has; call it to
// show or save frame 0.
func (w *World) Prepare() error {
	if err := w.prepare(); err != nil {
		return err
	}
	w.Publish()
	return nil
}

// prepare honours edits. The first time, it also untangles.
func (w *World) prepare() error {
	if err := w.sync(); err != nil || w.sim.Prepared {
		return err
	}
	w.sim.Prepared = true
	tangled := w.sim.Lift()
	if !tangled {
		return nil
	}
	before := w.Crossings()
	if err := w.sim.Untangle(); err != nil {
		return err
	}
	if after := w.Crossings(); after > 0 {
		w.warnings = append(w.warnings, fmt.Sprintf("the start has %d crossings, and %d are left after untangling; cloth may pass through there", before, after))
	} else if before > 0 {
		w.warnings = append(w.warnings, fmt.Sprintf("the start has %d crossings; all were worked free", before))
	}
	return nil
}

// sync honours every edit since the last frame.
func (w *World) sync() error {
	if w.sim.Pool == nil {
		return errClosed
	}
	for _, r := range w.rigids {
		reshaped, err := r.sync(w.sim.Stats.Time)
		if err != nil {
			return bodyError(r.source, err)
		}
		w.sim.Regroup = w.sim.Regroup || reshaped
	}
	for _, d := range w.deformables {
		if err := d.sync(w); err != nil {
			return bodyError(d.source, err)
		}
	}
	w.sim.Group()
	return nil
}
