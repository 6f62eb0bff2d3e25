package main

import (
	"fmt"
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

func sliceBase(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
func sliceLen(name string) reg.Register  { return build.Load(build.Param(name).Len(), build.GP64()) }

func (e *emitter) begin(name, parameters string) {
	build.TEXT(name+e.suffix, 0, "func("+parameters+")")
	build.Pragma("noescape")
}

// beginElements starts a kernel over the given slices of batches.
func (e *emitter) beginElements(name, batches string) {
	e.begin(name, batches+", x, f []packed, p *Params")
	e.x, e.f = sliceBase("x"), sliceBase("f")
	e.params = build.Load(build.Param("p"), build.GP64())
}

// param returns a field of Params, the same in every lane.
func (e *emitter) param(offset uintptr) value {
	return e.park(e.broadcast(memory{Base: e.params, Disp: int(offset)}))
}

func (e *emitter) budget() value { return e.param(unsafe.Offsetof(kernel.Params{}.Budget)) }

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

// eachRegister is eachBatch for a body that takes a register's worth of elements.
func (e *emitter) eachRegister(size uintptr, body func(field)) {
	e.eachBatch(size, func(batch reg.Register) {
		for part := range e.parts() {
			body(e.lanesOf(batch, part))
		}
	})
}

// stream ends a kernel with a loop over equally long slices of packed vectors:
// whole registers first, and then one vector at a time.
func (e *emitter) stream(slices []string, body func(at []memory, fit func(value) value)) {
	at, offset := make([]memory, len(slices)), build.GP64()
	for i, name := range slices {
		at[i] = memory{Base: sliceBase(name), Index: offset, Scale: 1}
	}
	build.XORQ(offset, offset)
	left := sliceLen(slices[0])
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
