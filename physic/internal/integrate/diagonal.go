package integrate

import (
	"cmp"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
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

	held    []vec.Packed // the load, plus bending
	borders [2]borders   // for even and odd substeps

	residual residual

	span        Span
	substep     int
	keep        float32
	constrained bool
}

// borders is the positions at which forces are taken, of the vertices that are in some patch's halo.
// With these set apart, the state can be updated in place, which keeps it in the cache.
type borders struct{ stretch, bend []vec.Packed }

type workspace struct{ x, f, load []vec.Packed }

// NewDiagonal returns the method for one system, whose bodies it lays out now so that the first frame is no slower.
func NewDiagonal(s *System) *Diagonal {
	d := &Diagonal{system: s}
	d.startJob, d.advanceJob, d.settleJob = d.startPatch, d.advancePatch, d.settlePatch
	d.residual.job = d.measurePart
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
	s.Pool.Run(len(d.patches), d.startJob)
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
			s.Solve(s.Kernels, &s.State, s.V, span.H, elapsed)
			s.Pool.Run(len(d.patches), d.settleJob)
		}
	}
	s.Unpack(float32(span.H))
	for _, b := range s.Bodies {
		b.dampWobble(s, float64(span.Substeps)*span.H)
	}
}

func (d *Diagonal) prepare(span Span) {
	s := d.system
	d.span, d.keep = span, float32(s.keep(span.H))
	d.patches, d.ends, d.held = d.patches[:0], d.ends[:0], resize(d.held, len(s.X))
	slots, shared := 0, 0
	for _, b := range s.Bodies {
		b.setLimits(cmp.Or(b.longest, span.H))
		d.patches, b.firstShared = append(d.patches, b.patches...), shared
		for _, p := range b.patches {
			slots, shared, d.ends = max(slots, p.owned()+1+len(p.halo)), shared+len(p.border), append(d.ends, b.First+p.end)
		}
	}
	for i, old := range d.borders {
		d.borders[i] = borders{resize(old.stretch, shared), resize(old.bend, shared)}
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

	load, others := p.of(s.Load), &d.borders[d.substep%2]
	if len(p.rings) > 0 {
		if d.substep%limits.stride == 0 {
			d.fill(w, p, others.bend, p.halo, d.bendAhead(limits, d.substep))
			clear(w.f[copy(w.f, load) : p.owned()+1+len(p.halo)])
			if b.Model.Curved {
				k.CurvedRings(p.rings, p.spokes, p.tangents, w.x, w.f, &limits.bend)
			} else {
				k.FlatRings(p.rings, p.spokes, w.x, w.f, &limits.bend)
			}
			copy(p.of(d.held), w.f)
		}
		load = p.of(d.held)
	}

	d.fill(w, p, others.stretch, p.halo[:p.nearHalo], limits.damping)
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
	x, v := p.of(s.X), p.of(s.V)
	if d.constrained { // it moves later, so these positions go nowhere
		k.Integrate(w.x[:len(x)], v, x, v, w.f, load, float32(d.span.H), d.keep)
		s.WarmStart(k, task, s.X, s.V)
		return
	}
	k.Integrate(x, v, x, v, w.f, load, float32(d.span.H), d.keep)
	d.share(p, d.substep+1)
}

// bendAhead returns the seconds ahead at which a substep takes the forces of bending. Those that are held for some are taken in the middle of them.
func (d *Diagonal) bendAhead(limits *limits, substep int) float64 {
	return float64(min(limits.stride, d.span.Substeps-substep)-1)*d.span.H/2 + limits.bendDamping
}

func (d *Diagonal) startPatch(task, _ int) { d.share(d.patches[task], 0) }

// settlePatch moves a patch by the velocities that the constraints left.
func (d *Diagonal) settlePatch(task, _ int) {
	s, p := d.system, d.patches[task]
	s.Finish(s.Kernels, task, s.X, s.V)
	s.Kernels.Advance(p.of(s.X), p.of(s.X), p.of(s.V), float32(d.span.H))
	d.share(p, d.substep+1)
}

// share leaves what other patches will need of one in a substep: its border, and the centres of its aggregates.
func (d *Diagonal) share(p *patch, substep int) {
	k, b, limits, to := d.system.Kernels, p.body, &p.body.limits, &d.borders[substep%2]
	x, v, first := b.Of(d.system.X), b.Of(d.system.V), b.firstShared+p.firstShared
	k.AdvanceSome(to.stretch[first:], x, v, p.border[:p.nearBorder], float32(limits.damping))
	if b.packed.rings && substep%limits.stride == 0 {
		k.AdvanceSome(to.bend[first:], x, v, p.border, float32(d.bendAhead(limits, substep)))
	}
	if limits.coarse {
		b.levels.Restrict(k, &p.coarse, x, v, float32(limits.damping))
	}
}

// of returns the patch's own part of one of the system's arrays.
func (p *patch) of(array []vec.Packed) []vec.Packed { return p.body.Of(array)[p.first:p.end] }

// fill sets a workspace's positions to x + ahead v.
func (d *Diagonal) fill(w workspace, p *patch, borders []vec.Packed, halo []int32, ahead float64) {
	s, owned := d.system, p.owned()
	s.Kernels.Advance(w.x[:owned], p.of(s.X), p.of(s.V), float32(ahead))
	w.x[owned], borders = vec.Packed{}, borders[p.body.firstShared:]
	s.Kernels.AdvanceSome(w.x[owned+1:], borders, borders, halo, 0)
}
