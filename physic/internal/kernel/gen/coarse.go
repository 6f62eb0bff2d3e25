package main

import (
	"unsafe"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/drape/drape/physic/internal/kernel"
)

// runSize is the bytes from one run's centre to the next's.
const runSize = 32

// repeated returns a register with one packed vector in every place.
func (e *emitter) repeated(source memory) value {
	r := e.register()
	if e.width == 16 {
		build.VBROADCASTF32X4(source, r)
	} else {
		build.VBROADCASTF128(source, r)
	}
	return r
}

// total adds up a register's packed vectors.
func (e *emitter) total(whole value) value {
	sum := whole.(reg.VecVirtual)
	if e.width == 16 {
		half := build.YMM()
		build.VEXTRACTF32X8(operand.U8(1), sum, half)
		build.VADDPS(sum.AsY(), half, half)
		sum = half
	}
	quarter := build.XMM()
	build.VEXTRACTF128(operand.U8(1), sum, quarter)
	build.VADDPS(sum.AsX(), quarter, quarter)
	return quarter
}

// accumulate adds a b to a sum that may not have begun.
func (e *emitter) accumulate(sum, a, b value) value {
	if sum == nil {
		return e.mul(a, b)
	}
	return e.plus(sum, a, b)
}

func (e *emitter) centers() {
	e.begin("centers", "batches []AggregateBatch, out, x, v []packed, t float32")
	out, x, v, t := sliceBase("out"), sliceBase("x"), sliceBase("v"), e.argument("t")
	e.eachBatch(unsafe.Sizeof(kernel.AggregateBatch{}), func(batch reg.Register) {
		origin := e.repeated(memory{Base: x})
		var sum value
		for part := range e.parts() {
			for row := range 4 {
				offset := e.plus(e.sub(e.lanesOf(x, part)(0, row), origin), t, e.lanesOf(v, part)(0, row))
				sum = e.accumulate(sum, offset, e.spread(e.lanesOf(batch, part)(0, 0), row))
			}
		}
		center := e.total(sum)
		build.VADDPS(memory{Base: x}, center, center)
		build.VMOVUPS(center, memory{Base: out})
		advanceBy(4*array, x)
		advanceBy(4*array, v)
		advanceBy(runSize, out)
	})
}

func (e *emitter) longSprings() {
	var b kernel.LongSpringBatch
	e.begin("longSprings", "batches []LongSpringBatch, out, own, x []packed")
	out, own := sliceBase("out"), sliceBase("own")
	e.x = sliceBase("x")
	s, measured, summed := springStages{emitter: e}, 0, 0
	var sum value
	e.pipeline(unsafe.Sizeof(b), func(at field, _ []value) []value {
		center := e.repeated(memory{Base: own})
		measured++
		if measured == e.parts() {
			advanceBy(runSize, own)
		}
		return s.measure(rows{center, center, center, center}, at(unsafe.Offsetof(b.Slot), 0))
	}, func(at field, in []value) []value {
		strain := e.sub(e.constant(1), e.div(at(unsafe.Offsetof(b.Length), 0), e.sqrt(in[4])))
		return append(in[:4], e.mul(e.max(strain, e.constant(0)), at(unsafe.Offsetof(b.Stiffness), 0)))
	}, func(_ field, in []value) []value {
		for row := range 4 {
			sum = e.accumulate(sum, e.spread(in[4], row), in[row])
		}
		summed++
		if summed == e.parts() {
			build.VMOVUPS(e.total(sum), memory{Base: out})
			advanceBy(runSize, out)
		}
		return nil
	})
}

func (e *emitter) share() {
	e.begin("share", "batches []AggregateBatch, f, pulls []packed")
	f, pulls := sliceBase("f"), sliceBase("pulls")
	e.eachBatch(unsafe.Sizeof(kernel.AggregateBatch{}), func(batch reg.Register) {
		pull := e.repeated(memory{Base: pulls})
		for part := range e.parts() {
			for row := range 4 {
				build.VMOVUPS(e.mul(pull, e.spread(e.lanesOf(batch, part)(0, 0), row)), e.lanesOf(f, part)(0, row))
			}
		}
		advanceBy(4*array, f)
		advanceBy(runSize, pulls)
	})
}
