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

// measure returns the springs' vectors and their squared lengths.
func (e springStages) measure(from rows, to memory) []value {
	offsets := e.gatherFrom(from, to)
	d := e.toVector(offsets)
	return append(offsets[:], e.plusDot(e.constant(kernel.Tiny), d, d))
}

// pull replaces the squared lengths by the force on the far end, over the vector.
func (e springStages) pull(in []value, length, unitLimit value) {
	k := e.min(e.stiffness, e.mul(e.limitScale, unitLimit))
	in[4] = e.mul(k, e.sub(e.overRoot(length, in[4]), e.constant(1)))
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
	e.pipeline(unsafe.Sizeof(b), func(at field, _ []value) []value {
		return s.measure(e.gather(at(unsafe.Offsetof(b.Slot), 0)), at(unsafe.Offsetof(b.Slot), 1))
	}, func(at field, in []value) []value {
		s.pull(in, at(unsafe.Offsetof(b.Length), 0), at(unsafe.Offsetof(b.UnitLimit), 0))
		return in
	}, func(at field, in []value) []value {
		forces := s.forces(in)
		e.scatter(forces, at(unsafe.Offsetof(b.Slot), 1))
		for row := range forces {
			forces[row] = e.negate(forces[row])
		}
		e.scatter(forces, at(unsafe.Offsetof(b.Slot), 0))
		return nil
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
	e.pipeline(unsafe.Sizeof(b), func(at field, slots []value) []value {
		from := positions()
		for ray := range kernel.Rays {
			for k, v := range s.measure(from, at(unsafe.Offsetof(b.Slot), ray)) {
				e.store(v, slots[ray*springValues+k].(memory))
			}
		}
		return nil
	}, func(at field, in []value) []value {
		for ray := range kernel.Rays {
			s.pull(in[ray*springValues:], at(unsafe.Offsetof(b.Length), ray), at(unsafe.Offsetof(b.UnitLimit), ray))
		}
		return in
	}, func(at field, in []value) []value {
		sums := loads()
		for ray := range kernel.Rays {
			forces := s.forces(in[ray*springValues:])
			e.scatter(forces, at(unsafe.Offsetof(b.Slot), ray))
			for row := range sums {
				sums[row] = e.sub(sums[row], forces[row])
			}
		}
		for row, result := range results() {
			e.store(sums[row], result.(memory))
		}
		return nil
	})
}
