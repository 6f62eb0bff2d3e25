package main

import (
	"unsafe"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/drape/drape/physic/internal/kernel"
)

const volumeSize = int(unsafe.Sizeof(kernel.Volume{}))

// motion returns the arrays of the parameter m.
func motion() (start, end, before, after reg.Register) {
	var m kernel.Motion
	base := word("m")
	array := func(offset uintptr) reg.Register {
		r := build.GP64()
		build.MOVQ(memory{Base: base, Disp: int(offset)}, r)
		return r
	}
	return array(unsafe.Offsetof(m.Start)), array(unsafe.Offsetof(m.End)), array(unsafe.Offsetof(m.Before)), array(unsafe.Offsetof(m.After))
}

func slotAt(address memory) reg.Register {
	slot := build.GP64()
	build.MOVL(address, slot.As32())
	return slot
}

func volumeOf(array, slot reg.Register) memory { return memory{Base: array, Index: slot, Scale: 2} }

func advanceBy(size uintptr, pointer reg.Register) { build.ADDQ(operand.U32(size), pointer) }

func (e *emitter) quantise() {
	directions := build.GLOBL("directions", attr.RODATA|attr.NOPTR)
	for axis, parts := range kernel.Directions() {
		for k, part := range parts {
			build.DATA(32*axis+4*k, operand.F32(part))
		}
	}
	e.begin("quantise", "out []Volume, x []packed, grid *Grid")
	grid, out, x := memory{Base: word("grid")}, sliceBase("out"), sliceBase("x")
	center := each(func(k int) value { return e.broadcast(grid.Offset(4 * k)) })
	along := e.scale(e.broadcast(grid.Offset(12)), each(func(k int) value { return directions.Offset(32 * k) }))
	top := e.register()
	build.VCVTTPS2DQ(e.constant(kernel.GridSteps), top)
	repeat("vertex", sliceLen("out"), func() {
		offset := e.difference(each(func(k int) value { return e.broadcast(memory{Base: x, Disp: 4 * k}) }), center)
		high := e.max(e.min(e.plusDot(e.constant(kernel.GridSteps/2), offset, along), e.constant(kernel.GridSteps)), e.constant(0))
		build.VCVTTPS2DQ(high, high)
		both := e.binary(build.VPACKUSDW, high, e.binary(build.VPSUBD, top, high))
		build.VPERMQ(operand.U8(0xd8), both, both)
		build.VMOVUPS(both, memory{Base: out})
		advanceBy(16, x)
		advanceBy(uintptr(volumeSize), out)
	})
	end()
}

func (e *emitter) bound() {
	var b kernel.Bounds
	e.begin("bound", "out *Bounds, vertices []Slot, m *Motion")
	start, finish, before, after := motion()
	vertices, first, last := sliceBase("vertices"), e.zero(), e.zero()
	least, most, move := build.XMM(), build.XMM(), build.XMM()
	build.VMOVUPS(e.constant(1e30), least)
	build.VMOVUPS(e.constant(-1e30), most)
	repeat("vertex", sliceLen("vertices"), func() {
		slot := slotAt(memory{Base: vertices})
		build.VPMAXSW(volumeOf(before, slot), first, first)
		build.VPMAXSW(volumeOf(after, slot), last, last)
		build.VMOVUPS(memory{Base: finish, Index: slot, Scale: 1}, move)
		build.VSUBPS(memory{Base: start, Index: slot, Scale: 1}, move, move)
		build.VMINPS(move, least, least)
		build.VMAXPS(move, most, most)
		advanceBy(4, vertices)
	})
	out := memory{Base: word("out")}
	build.VMOVUPS(first, out)
	build.VMOVUPS(last, out.Offset(volumeSize))
	build.VMOVUPS(least, out.Offset(int(unsafe.Offsetof(b.Least))))
	build.VMOVUPS(most, out.Offset(int(unsafe.Offsetof(b.Most))))
	end()
}

// swapHalves puts a volume's lows against another's highs.
func (e *emitter) swapHalves(v value) value {
	r := e.register()
	build.VPERMQ(operand.U8(0x4e), v, r)
	return r
}

// meeting returns a register whose 16-bit lanes all have their top bit set if
// two sweeps meet. The first is grown, and has its halves swapped.
func (e *emitter) meeting(start, finish, otherStart, otherFinish value) value {
	return e.binary(build.VORPS, e.binary(build.VPADDW, start, otherStart), e.binary(build.VPADDW, finish, otherFinish))
}

// keepIf moves a pointer on by one entry if every lane of a meeting is set, without a branch.
// It then also adds step to tally.
func keepIf(meeting value, size uintptr, pointer, tally, step reg.Register) {
	bits, next, more := build.GP32(), build.GP64(), build.GP64()
	build.VPMOVMSKB(meeting, bits)
	build.LEAQ(memory{Base: pointer, Disp: int(size)}, next)
	build.LEAQ(memory{Base: tally, Index: step, Scale: 1}, more)
	build.NOTL(bits)
	build.TESTL(operand.U32(0xaaaaaaaa), bits)
	build.CMOVQEQ(next, pointer)
	build.CMOVQEQ(more, tally)
}

func integer(value uint32) reg.Register {
	r := build.GP64()
	build.MOVQ(operand.U32(value), r)
	return r
}

func (e *emitter) shortlist() {
	var c kernel.Candidate
	e.begin("shortlist", "out []Candidate, features []Feature, m *Motion, grown *Sweep", "uint64")
	_, _, before, after := motion()
	grown, out, features, kept, bit := memory{Base: word("grown")}, sliceBase("out"), sliceBase("features"), integer(0), integer(1)
	start, finish := e.swapHalves(grown), e.swapHalves(grown.Offset(volumeSize))
	repeat("feature", sliceLen("features"), func() {
		slot := slotAt(memory{Base: features})
		first, last := e.load(volumeOf(before, slot)), e.load(volumeOf(after, slot))
		for corner := 1; corner < 3; corner++ {
			slot = slotAt(memory{Base: features, Disp: 4 * corner})
			build.VPMAXSW(volumeOf(before, slot), first, first)
			build.VPMAXSW(volumeOf(after, slot), last, last)
		}
		feature := build.XMM()
		build.VMOVUPS(memory{Base: features}, feature)
		build.VMOVUPS(first, memory{Base: out})
		build.VMOVUPS(last, memory{Base: out, Disp: volumeSize})
		build.VMOVUPS(feature, memory{Base: out, Disp: int(unsafe.Offsetof(c.Feature))})
		keepIf(e.meeting(start, finish, first, last), unsafe.Sizeof(c), out, kept, bit)
		build.ADDQ(bit, bit)
		advanceBy(unsafe.Sizeof(c.Feature), features)
	})
	build.Store(kept, build.ReturnIndex(0))
	end()
}

func (e *emitter) match(name string, split int) {
	var c kernel.Candidate
	var q kernel.Quad
	corners, label := int(unsafe.Offsetof(c.Feature)), int(unsafe.Offsetof(c.Label))
	e.begin(name, "out []Quad, first, second []Candidate, r, key uint64", "int")
	reach, out, first, count, one := e.register(), sliceBase("out"), sliceBase("first"), integer(0), integer(1)
	build.VPBROADCASTQ(argumentAddress("r"), reach)
	repeat("first", sliceLen("first"), func() {
		grown := func(offset int) value {
			return e.binary(build.VPADDW, e.swapHalves(memory{Base: first, Disp: offset}), reach)
		}
		start, finish := grown(0), grown(volumeSize)
		a, b, own := e.broadcast(memory{Base: first, Disp: corners}), e.broadcast(memory{Base: first, Disp: corners + 4}), build.XMM()
		build.VMOVUPS(memory{Base: first, Disp: corners}, own)
		key, second := slotAt(memory{Base: first, Disp: label}), sliceBase("second")
		build.SHLQ(operand.U8(7), key)
		build.ADDQ(argumentAddress("key"), key)
		repeat("second", sliceLen("second"), func() {
			theirs, slots := e.register(), build.XMM()
			build.VBROADCASTF128(memory{Base: second, Disp: corners}, theirs)
			shared := e.binary(build.VPCMPEQD, a, theirs)
			if split == 1 {
				build.VPSLLDQ(operand.U8(4), theirs.AsX(), slots)
				build.VPBLENDD(operand.U8(1), own, slots, slots)
			} else {
				shared = e.binary(build.VORPS, shared, e.binary(build.VPCMPEQD, b, theirs))
				build.VPUNPCKLQDQ(theirs.AsX(), own, slots)
			}
			whole := slotAt(memory{Base: second, Disp: label})
			build.ADDQ(key, whole)
			build.VMOVUPS(slots, memory{Base: out})
			build.MOVQ(whole, memory{Base: out, Disp: int(unsafe.Offsetof(q.Key))})
			meeting := e.meeting(start, finish, memory{Base: second}, memory{Base: second, Disp: volumeSize})
			keepIf(e.binary(build.VANDNPS, shared, meeting), unsafe.Sizeof(q), out, count, one)
			advanceBy(unsafe.Sizeof(c), second)
		})
		advanceBy(unsafe.Sizeof(c), first)
	})
	build.Store(count, build.ReturnIndex(0))
	end()
}
