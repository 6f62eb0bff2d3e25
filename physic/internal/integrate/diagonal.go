package integrate

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/pool"
)

// Diagonal takes one Newton step from the inertial guess in each substep, with
// a Hessian that is a multiple of the mass. The multiple is each element's own,
// and is applied by scaling the element down to its stability limit. Forces stay equal
// and opposite, so momentum is kept.
type Diagonal struct {
	system  *System
	patches []*patch
	ends    []int32     // of their vertices, in the system
	scratch []workspace // for each worker

	startJob, advanceJob, settleJob pool.Job

	newX, newV []vec.Packed
	held       []vec.Packed // the load, plus bending

	span        Span
	substep     int
	keep        float32
	constrained bool
}

type workspace struct{ x, f, load []vec.Packed }

// NewDiagonal returns the method for one system, whose bodies it lays out now so that the first frame is no slower.
func NewDiagonal(s *System) *Diagonal {
	d := &Diagonal{system: s}
	d.startJob, d.advanceJob, d.settleJob = d.startPatch, d.advancePatch, d.settlePatch
	for _, b := range s.Bodies {
		b.pack()
	}
	return d
}

// Advance implements [Stepper].
func (d *Diagonal) Advance(span Span) {
	s := d.system
	d.prepare(span)
	d.constrained = s.Pack(s.Load, d.ends, float32(span.H))
	if slices.ContainsFunc(s.Bodies, func(b *Body) bool { return b.limits.coarse }) {
		s.Pool.Run(len(d.patches), d.startJob)
	}
	for d.substep = 0; d.substep < span.Substeps && !pool.Closed(s.Done); d.substep++ {
		for _, b := range s.Bodies {
			if b.limits.coarse {
				b.levels.BeginSubstep(s.Kernels)
			}
		}
		elapsed := span.Elapsed + float64(d.substep)*span.H
		s.BeginSubstep(span.H, elapsed)
		s.Pool.Run(len(d.patches), d.advanceJob)
		if d.constrained {
			s.Solve(s.Kernels, &s.State, d.newV, span.H, elapsed)
			s.Pool.Run(len(d.patches), d.settleJob)
		}
		s.X, d.newX = d.newX, s.X
		s.V, d.newV = d.newV, s.V
	}
	s.Unpack(float32(span.H))
	for _, b := range s.Bodies {
		b.dampWobble(s, float64(span.Substeps)*span.H)
	}
}

func (d *Diagonal) prepare(span Span) {
	s := d.system
	d.span, d.keep = span, float32(s.keep(span.H))
	d.newX, d.newV, d.held = resize(d.newX, len(s.X)), resize(d.newV, len(s.X)), resize(d.held, len(s.X))
	d.patches, d.ends = d.patches[:0], d.ends[:0]
	slots := 0
	for _, b := range s.Bodies {
		b.setLimits(cmp.Or(b.longest, span.H))
		d.patches = append(d.patches, b.patches...)
		for _, p := range b.patches {
			slots, d.ends = max(slots, p.owned()+1+len(p.halo)), append(d.ends, b.First+p.end)
		}
	}
	d.scratch = resize(d.scratch, s.Pool.Threads())
	for i, w := range d.scratch {
		d.scratch[i] = workspace{resize(w.x, slots), resize(w.f, slots), resize(w.load, slots)}
	}
}

// advancePatch moves one patch through one substep.
func (d *Diagonal) advancePatch(task, worker int) {
	s, p, w := d.system, d.patches[task], d.scratch[worker]
	k, b, limits := s.Kernels, p.body, &p.body.limits

	load := p.of(s.Load)
	if len(p.rings) > 0 {
		if d.substep%limits.stride == 0 {
			// Forces that are held for some substeps are taken in the middle of them.
			wait := float64(min(limits.stride, d.span.Substeps-d.substep)-1) * d.span.H / 2
			d.fill(w, p, p.halo, wait+limits.bendDamping)
			clear(w.f[copy(w.f, load) : p.owned()+1+len(p.halo)])
			if b.Model.Curved {
				k.CurvedRings(p.rings, p.spokes, w.x, w.f, &limits.bend)
			} else {
				k.FlatRings(p.rings, p.spokes, w.x, w.f, &limits.bend)
			}
			copy(p.of(d.held), w.f)
		}
		load = p.of(d.held)
	}

	d.fill(w, p, p.halo[:p.nearHalo], limits.damping)
	loaded := 0
	if limits.coarse {
		loaded = b.levels.Prolong(k, &p.coarse, w.f)
	}
	clear(w.f[loaded : p.owned()+1+p.nearHalo])
	switch {
	case len(p.tets) > 0:
		k.Tets(p.tets, w.x, w.f, &limits.stretch)
	case b.Material.Spring > 0:
		k.Stars(p.stars, w.load, load, w.x, w.f, &limits.stretch)
		k.Springs(p.springs, w.x, w.f, &limits.stretch)
		starred := len(p.stars) * kernel.Lanes
		copy(w.load[starred:], load[starred:])
		load = w.load
	default:
		p.addMembranes(k, w.x, w.f)
	}
	if b.Material.Pressure != 0 {
		k.Pressure(p.membranes, w.x, w.f, &limits.stretch)
	}
	k.Integrate(p.of(d.newX), p.of(d.newV), p.of(s.X), p.of(s.V), w.f, load, float32(d.span.H), d.keep)
	if d.constrained {
		s.WarmStart(k, task, s.X, d.newV)
	} else {
		d.center(p, d.newX, d.newV)
	}
}

// startPatch finds a patch's centres for the first substep.
func (d *Diagonal) startPatch(task, _ int) { d.center(d.patches[task], d.system.X, d.system.V) }

// settlePatch moves a patch by the velocities that the constraints left.
func (d *Diagonal) settlePatch(task, _ int) {
	s, p := d.system, d.patches[task]
	s.Finish(s.Kernels, task, s.X, d.newV)
	s.Kernels.Advance(p.of(d.newX), p.of(s.X), p.of(d.newV), float32(d.span.H))
	d.center(p, d.newX, d.newV)
}

// center finds the centres of a patch's aggregates, if its coarse levels are in use.
func (d *Diagonal) center(p *patch, x, v []vec.Packed) {
	if b := p.body; b.limits.coarse {
		b.levels.Restrict(d.system.Kernels, &p.coarse, b.Of(x), b.Of(v), float32(b.limits.damping))
	}
}

// of returns the patch's own part of one of the system's arrays.
func (p *patch) of(array []vec.Packed) []vec.Packed { return p.body.Of(array)[p.first:p.end] }

// fill sets a workspace's positions to x + damping v.
func (d *Diagonal) fill(w workspace, p *patch, halo []int32, damping float64) {
	s, owned := d.system, p.owned()
	s.Kernels.Advance(w.x[:owned], p.of(s.X), p.of(s.V), float32(damping))
	w.x[owned] = vec.Packed{}
	s.Kernels.AdvanceSome(w.x[owned+1:], p.body.Of(s.X), p.body.Of(s.V), halo, float32(damping))
}

// Residual implements [Stepper].
func (d *Diagonal) Residual(b *Body) model.Softening {
	x := b.Of(d.system.X)
	b.Supplied = 0
	if b.limits.coarse {
		b.Supplied = b.Model.ModulusFor(b.levels.Strained(), x)
	}
	return b.Model.Soften(&b.Material, b.Limit(), x)
}
