package physic

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// weld shuts the seams that have been drawn together. That moves vertices without a sweep, so
// whatever it tangles is worked free, and a cloth for which that fails stays stitched.
func (w *World) weld(ctx context.Context) error {
	var due []*deformable
	for _, d := range w.deformables {
		if now, _ := d.Seams.Due(w.sim.Stats.Time, 1/w.settings.FPS); now && !d.Shut && !d.gapes(w) {
			due = append(due, d)
		}
	}
	if due == nil {
		return nil
	}
	saved, err := w.MarshalBinary()
	before := w.crossingsOfEach()
	for err == nil && len(due) > 0 {
		err = w.tryWeld(ctx, due)
		after, tried := w.crossingsOfEach(), len(due)
		due = slices.DeleteFunc(due, func(d *deformable) bool {
			tangles := err == nil && after[d.source] > before[d.source]
			if tangles {
				d.warnUnwelded(w, "cloth is caught in them")
			}
			return tangles
		})
		if err == nil && len(due) == tried {
			return nil
		}
		err = cmp.Or(err, w.UnmarshalBinary(saved), w.sync())
	}
	return err
}

func (w *World) tryWeld(ctx context.Context, cloths []*deformable) error {
	for _, d := range cloths {
		d.SetShut(true)
	}
	if err := w.sync(); err != nil {
		return err
	}
	tangled, err := w.sim.Lift()
	if err != nil || !tangled {
		return err
	}
	return w.sim.Untangle(ctx, true)
}

// crossingsOfEach counts each deformable body's with those of its kind.
func (w *World) crossingsOfEach() map[Body]int {
	counts := map[Body]int{}
	for _, c := range w.CrossedBodies() {
		if w.members[c.Other].deformable != nil {
			counts[c.Body] += c.Count
			counts[c.Other] += c.Count
		}
	}
	return counts
}

// gapes reports whether a fitted or pleated garment has a seam so far open that a weld would take it through its wearer.
func (d *deformable) gapes(w *World) bool {
	const widestWeld = 0.02 // m, or one edge if that is more
	gap := d.Seams.Widest(d.X())
	if !d.Fitted && len(d.Seams.Layered) == 0 || gap <= max(widestWeld, d.Model.Spacing) {
		return false
	}
	d.warnUnwelded(w, fmt.Sprintf("one is still %.0f mm open: the garment is too small, or is caught on the body", 1000*gap))
	return true
}

func (d *deformable) warnUnwelded(w *World, cause string) {
	warning := fmt.Sprintf("body %q: its seams stay stitched, as hinges, since %s", d.Name, cause)
	if _, last := d.Seams.Due(w.sim.Stats.Time, 1/w.settings.FPS); last && !slices.Contains(w.sim.Warnings, warning) {
		w.sim.Warnings = append(w.sim.Warnings, warning)
	}
}
