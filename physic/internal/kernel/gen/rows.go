package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wideSize is the size of three float64s. They fill most of an AVX2 register, so AVX-512 has nothing to add.
const wideSize = 24

// eachRow ends a kernel with a loop over a sparse matrix whose entries are of some size and in the named slice.
// A row starts with begin, passes each entry and its vector to add, and ends with finish.
func eachRow(name string, size uintptr, begin func(), add func(entry, by memory), finish func(out memory)) {
	out, starts, columns, entries, v := sliceBase("out"), sliceBase("starts"), sliceBase("columns"), sliceBase(name), sliceBase("v")
	first := slotAt(memory{Base: starts})
	build.LEAQ(memory{Base: columns, Index: first, Scale: 4}, columns)
	build.IMUL3Q(operand.U32(size), first, first)
	build.ADDQ(first, entries)
	repeat("row", sliceLen("out"), func() {
		count := slotAt(memory{Base: starts, Disp: 4})
		build.SUBL(memory{Base: starts}, count.(reg.GPVirtual).As32())
		begin()
		repeat("entry", count, func() {
			j := slotAt(memory{Base: columns})
			build.LEAQ(memory{Base: j, Index: j, Scale: 2}, j)
			add(memory{Base: entries}, memory{Base: v, Index: j, Scale: 8})
			advanceBy(4, columns)
			advanceBy(size, entries)
		})
		finish(memory{Base: out})
		advanceBy(4, starts)
		advanceBy(wideSize, out)
	})
	end()
}

func (e *emitter) blockRows() {
	e.begin("blockRows", "out []wide, starts, columns []int32, blocks []block, v []wide")
	var sums vector
	eachRow("blocks", 3*wideSize, func() { sums = each(func(int) value { return e.zero() }) }, func(block, by memory) {
		for k, sum := range sums {
			scale := e.register()
			build.VBROADCASTSD(by.Offset(8*k), scale)
			build.VFMADD231PD(block.Offset(wideSize*k), scale, sum)
		}
	}, func(out memory) {
		total := e.binary(build.VADDPD, e.binary(build.VADDPD, sums[0], sums[1]), sums[2])
		build.VMOVUPD(e.quarter(total, 0), out)
		build.VMOVSD(e.quarter(total, 1), out.Offset(16))
	})
}

func (e *emitter) scalarRows() {
	e.begin("scalarRows", "out []wide, starts, columns []int32, weights []float64, v, own []wide, scale float64")
	own, scale, xy, z, ownXY, ownZ := sliceBase("own"), build.XMM(), build.XMM(), build.XMM(), build.XMM(), build.XMM()
	build.VMOVDDUP(build.Load(build.Param("scale"), scale), scale)
	eachRow("weights", 8, func() {
		build.VXORPD(scale, scale, xy)
		build.VXORPD(scale, scale, z)
		build.VMOVUPD(memory{Base: own}, ownXY)
		build.VMOVSD(memory{Base: own, Disp: 16}, ownZ)
		advanceBy(wideSize, own)
	}, func(weight, by memory) {
		both, backXY, backZ := build.XMM(), build.XMM(), build.XMM()
		build.VMOVDDUP(weight, both)
		build.VSUBPD(by, ownXY, backXY)
		build.VSUBSD(by.Offset(16), ownZ, backZ)
		build.VFNMADD231PD(backXY, both, xy)
		build.VFNMADD231SD(backZ, both, z)
	}, func(out memory) {
		build.VFMADD213PD(out, scale, xy)
		build.VFMADD213SD(out.Offset(16), scale, z)
		build.VMOVUPD(xy, out)
		build.VMOVSD(z, out.Offset(16))
	})
}
