package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

// runSize is the bytes from one run's centre to the next's.
const runSize = 32

func (e *emitter) centers() {
	e.begin("centers", "batches []AggregateBatch, out, x, v []packed, t float32")
	out, x, v, t := e.sliceBase("out"), e.sliceBase("x"), e.sliceBase("v"), e.argument("t")
	e.eachBatch(unsafe.Sizeof(kernel.AggregateBatch{}), func(batch word) {
		origin := e.join(memory{Base: x})
		var sum value
		for part := range e.parts() {
			for row := range 4 {
				offset := e.plus(e.sub(e.lanesOf(x, part)(0, row), origin), t, e.lanesOf(v, part)(0, row))
				sum = e.accumulate(sum, offset, e.spread(e.lanesOf(batch, part)(0, 0), row))
			}
		}
		e.storeVector(e.add(e.total(add, sum), origin), memory{Base: out})
		e.advanceBy(4*array, x)
		e.advanceBy(4*array, v)
		e.advanceBy(runSize, out)
	})
}

func (e *emitter) longSprings() {
	var b kernel.LongSpringBatch
	e.begin("longSprings", "batches []LongSpringBatch, out, own, x []packed")
	out, own := e.sliceBase("out"), e.sliceBase("own")
	e.x = e.sliceBase("x")
	s, measured, summed := springStages{emitter: e}, 0, 0
	var sum value
	e.pipeline(unsafe.Sizeof(b), springValues, func(at field, out []value) {
		center := e.join(memory{Base: own})
		measured++
		if measured == e.parts() {
			e.advanceBy(runSize, own)
		}
		s.measure(out, rows{center, center, center, center}, at.slots(0))
	}, func(at field, in []value) {
		strain := e.sub(e.constant(1), e.overRoot(at(unsafe.Offsetof(b.Length), 0), in[4]))
		e.hand(in[4:], e.mul(e.max(strain, e.constant(0)), at(unsafe.Offsetof(b.Stiffness), 0)))
	}, func(_ field, in []value) {
		for row := range 4 {
			sum = e.accumulate(sum, e.spread(in[4], row), in[row])
		}
		summed++
		if summed == e.parts() {
			e.storeVector(e.total(add, sum), memory{Base: out})
			e.advanceBy(runSize, out)
		}
	})
}

func (e *emitter) share() {
	e.begin("share", "batches []AggregateBatch, f, pulls []packed")
	f, pulls := e.sliceBase("f"), e.sliceBase("pulls")
	e.eachBatch(unsafe.Sizeof(kernel.AggregateBatch{}), func(batch word) {
		pull := e.join(memory{Base: pulls})
		for part := range e.parts() {
			for row := range 4 {
				e.store(e.mul(pull, e.spread(e.lanesOf(batch, part)(0, 0), row)), e.lanesOf(f, part)(0, row))
			}
		}
		e.advanceBy(4*array, f)
		e.advanceBy(runSize, pulls)
	})
}
