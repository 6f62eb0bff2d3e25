package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

// springValues is how many values a spring carries between stages: its four rows, and one more.
const springValues = 5

// springStages holds what the stages of both spring kernels share.
type springStages struct {
	*emitter
	limitScale, stiffness value
}

func (e *emitter) springStages() springStages {
	return springStages{e, e.limitScale(), e.param(unsafe.Offsetof(kernel.Params{}.Spring))}
}

// measure hands on the springs' vectors and their squared lengths.
func (e springStages) measure(out []value, from rows, to memory) {
	offsets := e.gatherFrom(from, to)
	d := e.toVector(offsets)
	e.hand(out, append(offsets[:], e.plusDot(e.constant(kernel.Tiny), d, d))...)
}

// pull replaces the squared lengths by the force on the far end, over the vector.
func (e springStages) pull(in []value, length, unitLimit value) {
	k := e.min(e.stiffness, e.mul(e.limitScale, unitLimit))
	e.hand(in[4:], e.mul(k, e.plusOverRoot(e.constant(-1), length, e.load(in[4]))))
}

func (e springStages) forces(in []value) (forces rows) {
	for row := range forces {
		forces[row] = e.mul(in[row], e.spread(in[4], row))
	}
	return forces
}

func (e *emitter) springs() {
	var b kernel.SpringBatch
	e.beginElements("springs", "batches []SpringBatch")
	s := e.springStages()
	e.pipeline(unsafe.Sizeof(b), springValues, func(at field, out []value) {
		s.measure(out, e.gather(at.slots(0)), at.slots(1))
	}, func(at field, in []value) {
		s.pull(in, at(unsafe.Offsetof(b.Length), 0), at(unsafe.Offsetof(b.UnitLimit), 0))
	}, func(at field, in []value) {
		forces := s.forces(in)
		e.scatter(forces, at.slots(1))
		for row := range forces {
			forces[row] = e.negate(forces[row])
		}
		e.scatter(forces, at.slots(0))
	})
}

func (e *emitter) stars() {
	var b kernel.StarBatch
	e.beginElements("stars", "batches []StarBatch, loaded, load []packed")
	s := e.springStages()
	// centers returns a func that gives the next register's worth of vertices in an array.
	centers := func(name string) func() rows {
		base, part := e.sliceBase(name), 0
		e.advanceBy(-4*array, base)
		return func() (r rows) {
			if part%e.parts() == 0 {
				e.advanceBy(4*array, base)
			}
			for row := range r {
				r[row] = e.lanesOf(base, part%e.parts())(0, row)
			}
			part++
			return r
		}
	}
	positions, loads, results := centers("x"), centers("load"), centers("loaded")
	e.pipeline(unsafe.Sizeof(b), kernel.Rays*springValues, func(at field, out []value) {
		from := positions()
		for row := range from {
			from[row] = e.load(from[row])
		}
		for ray := range kernel.Rays {
			s.measure(out[ray*springValues:], from, at.slots(ray))
		}
	}, func(at field, in []value) {
		for ray := range kernel.Rays {
			s.pull(in[ray*springValues:], at(unsafe.Offsetof(b.Length), ray), at(unsafe.Offsetof(b.UnitLimit), ray))
		}
	}, func(at field, in []value) {
		sums := loads()
		for ray := range kernel.Rays {
			forces := s.forces(in[ray*springValues:])
			e.scatter(forces, at.slots(ray))
			for row := range sums {
				sums[row] = e.sub(sums[row], forces[row])
			}
		}
		out := results()
		e.hand(out[:], sums[:]...)
	})
}
