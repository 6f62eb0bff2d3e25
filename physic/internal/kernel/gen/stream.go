package main

import (
	"math"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"

	"github.com/drape/drape/physic/internal/kernel"
)

func (e *emitter) advance() {
	e.begin("advance", "out, x, v []packed, t float32")
	t := e.argument("t")
	e.stream([]string{"out", "x", "v"}, func(at []memory) { e.store(e.plus(at[1], t, at[2]), at[0]) })
	e.leave()
}

func (e *emitter) advanceSome() {
	e.begin("advanceSome", "out, x, v []packed, indices []int32, t float32")
	t, out, x, v, indices := e.argument("t"), e.sliceBase("out"), e.sliceBase("x"), e.sliceBase("v"), e.sliceBase("indices")
	e.repeat("vertex", e.sliceLen("indices"), func() {
		offset := e.times(e.read32(memory{Base: indices}), 16)
		e.narrowly(func() { e.store(e.plus(indexed(x, offset), t, indexed(v, offset)), memory{Base: out}) })
		e.advanceBy(4, indices)
		e.advanceBy(16, out)
	})
	e.leave()
}

func (e *emitter) integrate() {
	e.begin("integrate", "newX, newV, x, v, f, load []packed, h, keep float32")
	one, zero := operand.F32(1), operand.F32(0)
	withoutW := e.join(e.table(one, one, one, zero, zero, zero, zero, zero)) // padded, so that later constants stay aligned
	h, keep := e.mul(e.argument("h"), withoutW), e.argument("keep")
	e.stream([]string{"newX", "newV", "x", "v", "f", "load"}, func(at []memory) {
		// The arrays often lie whole pages apart, and then a load would wait for a store that came before it.
		position, load := e.load(at[2]), e.load(at[5])
		velocity := e.mul(e.plus(at[3], e.add(load, at[4]), e.mul(h, e.spread(load, 3))), keep)
		e.store(velocity, at[1])
		e.store(e.plus(position, velocity, h), at[0])
	})
	e.leave()
}

func (e *emitter) survey() {
	var s kernel.Extremes
	e.begin("survey", "out *Extremes, x []packed")
	out := memory{Base: e.pointer("out")}
	// Whole registers and single vectors are summed apart, since narrow work clears the rest of a register.
	var sums [2][3]value
	for i := range sums {
		sums[i] = [3]value{e.load(e.constant(math.MaxFloat32)), e.load(e.constant(-math.MaxFloat32)), e.zero()}
	}
	whole := e.width
	e.stream([]string{"x"}, func(at []memory) {
		own, v := sums[e.width/whole], e.load(at[0])
		e.apply(least, own[0], own[0], v)
		e.apply(most, own[1], own[1], v)
		e.plus(own[2], v, v)
	})
	for k, op := range []operation{least, most, add} {
		offset := [...]uintptr{unsafe.Offsetof(s.Least), unsafe.Offsetof(s.Most), unsafe.Offsetof(s.Squares)}[k]
		e.storeVector(e.do(op, e.total(op, sums[1][k]), sums[0][k]), out.Offset(int(offset)))
	}
	e.leave()
}
