package integrate

import (
	"slices"

	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/pool"
)

// residual is the scratch space of [Diagonal.Residual].
type residual struct {
	job       pool.Job
	body      *Body
	softening model.Softening
	peaks     []float64
}

// Residual implements [Stepper].
func (d *Diagonal) Residual(b *Body) model.Softening {
	r := &d.residual
	r.body, r.peaks = b, r.peaks[:0]
	if b.limits.coarse {
		r.peaks = resize(r.peaks, pool.TasksFor(len(b.Model.Size)))
	}
	d.system.Pool.Run(1+len(r.peaks), r.job)
	if b.Supplied > 0 {
		r.softening.Peak = slices.Max(r.peaks) * (1 - r.softening.Kept)
	}
	return r.softening
}

// measurePart finds the mean from a sample, or the peak in a part of the body.
func (d *Diagonal) measurePart(task, _ int) {
	r := &d.residual
	b, x := r.body, r.body.Of(d.system.X)
	if task > 0 {
		r.peaks[task-1] = b.Model.Peak(x, task-1, len(r.peaks))
		return
	}
	b.Supplied = 0
	if b.limits.coarse {
		b.Supplied = b.Model.ModulusFor(b.levels.Strained(), x)
	}
	r.softening = b.Model.Soften(&b.Material, b.Limit(), x)
}
