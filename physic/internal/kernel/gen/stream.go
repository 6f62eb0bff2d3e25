package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
)

func argumentAddress(name string) memory { return addressOf(build.Param(name)) }
func resultAddress(name string) memory   { return addressOf(build.Return(name)) }

func addressOf(c gotypes.Component) memory {
	address, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return address.Addr
}

func (e *emitter) argument(name string) value { return e.broadcast(argumentAddress(name)) }

func (e *emitter) advance() {
	e.begin("advance", "out, x, v []packed, t float32")
	t := e.argument("t")
	e.stream([]string{"out", "x", "v"}, func(at []memory, fit func(value) value) {
		sum := fit(e.register())
		build.VMOVUPS(at[1], sum)
		build.VFMADD231PS(at[2], fit(t), sum)
		build.VMOVUPS(sum, at[0])
	})
}

func (e *emitter) advanceSome() {
	e.begin("advanceSome", "out, x, v []packed, indices []int32, t float32")
	t, sum := build.XMM(), build.XMM()
	build.VBROADCASTSS(build.Load(build.Param("t"), t), t)
	out, x, v, indices := sliceBase("out"), sliceBase("x"), sliceBase("v"), sliceBase("indices")
	repeat("vertex", sliceLen("indices"), func() {
		offset := build.GP64()
		build.MOVL(memory{Base: indices}, offset.As32())
		build.SHLQ(operand.U8(4), offset)
		build.VMOVUPS(memory{Base: x, Index: offset, Scale: 1}, sum)
		build.VFMADD231PS(memory{Base: v, Index: offset, Scale: 1}, t, sum)
		build.VMOVUPS(sum, memory{Base: out})
		build.ADDQ(operand.U8(4), indices)
		build.ADDQ(operand.U8(16), out)
	})
	build.RET()
}

func (e *emitter) integrate() {
	withoutW := build.GLOBL("withoutW"+e.suffix, attr.RODATA|attr.NOPTR)
	for lane := range e.width {
		build.DATA(4*lane, operand.F32(min(1, 3-lane%4)))
	}
	e.begin("integrate", "newX, newV, x, v, f, load []packed, h, keep float32")
	h, keep := e.mul(e.argument("h"), withoutW), e.argument("keep")
	e.stream([]string{"newX", "newV", "x", "v", "f", "load"}, func(at []memory, fit func(value) value) {
		force, gain, velocity, position := fit(e.register()), fit(e.register()), fit(e.register()), fit(e.register())
		build.VMOVUPS(at[5], force)
		build.VPERMILPS(operand.U8(0xff), force, gain)
		build.VADDPS(at[4], force, force)
		build.VMULPS(fit(h), gain, gain)
		build.VMOVUPS(at[3], velocity)
		build.VFMADD231PS(force, gain, velocity)
		build.VMULPS(fit(keep), velocity, velocity)
		build.VMOVUPS(velocity, at[1])
		build.VMOVUPS(at[2], position)
		build.VFMADD231PS(velocity, fit(h), position)
		build.VMOVUPS(position, at[0])
	})
}
