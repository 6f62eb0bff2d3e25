package main

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/drape/drape/physic/internal/kernel"
)

// array is the size in bytes of one property of a batch.
const array = 4 * kernel.Lanes

// field returns the lanes in hand of array number i of a batch's field.
type field func(offset uintptr, i int) memory

// slots returns a corner's slots, which are the first field of a batch.
func (at field) slots(corner int) memory { return at(0, corner) }

func word(name string) reg.Register      { return build.Load(build.Param(name), build.GP64()) }
func sliceBase(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
func sliceLen(name string) reg.Register  { return build.Load(build.Param(name).Len(), build.GP64()) }

func (e *emitter) begin(name, parameters string, results ...string) {
	e.stride, e.double = 4, false
	build.TEXT(name+e.suffix, 0, "func("+parameters+")"+strings.Join(results, ""))
	build.Pragma("noescape")
}

// beginElements starts a kernel over the given slices of batches.
func (e *emitter) beginElements(name, batches string) { e.beginBatches(name, batches, "Params") }

func (e *emitter) beginBatches(name, batches, params string) {
	e.begin(name, batches+", x, f []packed, p *"+params)
	e.x, e.f = sliceBase("x"), sliceBase("f")
	e.params = word("p")
}

// param returns a field of Params, the same in every lane.
func (e *emitter) param(offset uintptr) value {
	return e.park(e.broadcast(memory{Base: e.params, Disp: int(offset)}))
}

func (e *emitter) limitScale() value { return e.param(unsafe.Offsetof(kernel.Params{}.LimitScale)) }

// repeat emits a loop that runs count times, and uses count up.
func repeat(label string, count reg.Register, body func()) {
	build.TESTQ(count, count)
	build.JZ(operand.LabelRef(label + "Done"))
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
	build.Label(label + "Done")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// lanesOf addresses part of the batch at base.
func (e *emitter) lanesOf(base reg.Register, part int) field {
	return func(offset uintptr, i int) memory {
		return memory{Base: base, Disp: int(offset) + i*array + 4*e.width*part}
	}
}

// parts is the number of registers that a batch fills.
func (e *emitter) parts() int { return kernel.Lanes / e.width }

// eachBatch ends a kernel with a loop over its batches.
func (e *emitter) eachBatch(size uintptr, body func(batch reg.Register)) {
	batch := sliceBase("batches")
	repeat("batch", sliceLen("batches"), func() {
		body(batch)
		build.ADDQ(operand.U32(size), batch)
	})
	end()
}

// stage does part of the work on a register's worth of elements. It is given
// what the stage before returned.
type stage func(at field, carried []value) []value

// pipeline ends a kernel with a loop in which each stage works one batch behind
// the last. An element's work is one long chain of square roots and divisions;
// cut up like this, the processor always has something else to do meanwhile.
func (e *emitter) pipeline(size uintptr, stages ...stage) {
	first, last, batch := sliceBase("batches"), sliceLen("batches"), build.GP64()
	build.IMUL3Q(operand.U32(size), last, last)
	build.ADDQ(first, last)
	build.MOVQ(first, batch)
	// The batches in flight take turns at a ring of slots, so that a value can pass through a stage unmoved.
	const mostCarried, ringSize = 16, 4
	const turn = mostCarried * array
	ring, count := build.GP64(), build.GP64()
	build.LEAQ(build.AllocLocal(ringSize*turn+array).Offset(array), ring)
	build.ANDQ(operand.I8(-array), ring)
	build.XORQ(count, count)
	build.Label("batch")
	for i, work := range stages {
		own, skip := build.GP64(), fmt.Sprint("skip", i)
		build.LEAQ(memory{Base: batch, Disp: -i * int(size)}, own)
		build.CMPQ(own, last)
		if i == len(stages)-1 {
			build.JGE(operand.LabelRef("done"))
		} else {
			build.JGE(operand.LabelRef(skip))
		}
		build.CMPQ(own, first)
		build.JLT(operand.LabelRef(skip))
		slots := build.GP64()
		build.LEAQ(memory{Base: count, Disp: -i * turn}, slots)
		build.ANDQ(operand.U32(ringSize*turn-1), slots)
		build.ADDQ(ring, slots)
		for part := range e.parts() {
			slot := e.lanesOf(slots, part)
			carried := make([]value, mostCarried)
			for k := range carried {
				carried[k] = slot(0, k)
			}
			for k, v := range work(e.lanesOf(own, part), carried) {
				if !operand.IsMem(v) {
					build.VMOVUPS(v, slot(0, k))
				}
			}
		}
		build.Label(skip)
	}
	build.ADDQ(operand.U32(size), batch)
	build.ADDQ(operand.U32(turn), count)
	build.JMP(operand.LabelRef("batch"))
	build.Label("done")
	end()
}

// stream ends a kernel with a loop over equally long slices of packed vectors:
// whole registers first, and then one vector at a time.
func (e *emitter) stream(names []string, body func(at []memory, fit func(value) value)) {
	at, offset := make([]memory, len(names)), build.GP64()
	for i, name := range names {
		at[i] = memory{Base: sliceBase(name), Index: offset, Scale: 1}
	}
	build.XORQ(offset, offset)
	left := sliceLen(names[0])
	for _, count := range []int{e.width / 4, 1} {
		loop := fmt.Sprint("by", count)
		build.Label(loop)
		build.CMPQ(left, operand.U8(count))
		build.JB(operand.LabelRef(loop + "Done"))
		body(at, func(v value) value {
			if count == 1 {
				return v.(reg.VecVirtual).AsX()
			}
			return v
		})
		build.ADDQ(operand.U8(16*count), offset)
		build.SUBQ(operand.U8(count), left)
		build.JMP(operand.LabelRef(loop))
		build.Label(loop + "Done")
	}
	end()
}
