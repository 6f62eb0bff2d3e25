package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
)

// neon is ARM's 128-bit instruction set. avo takes its vector registers for x86's, of which there are as many.
type neon struct{ *target }

func newNEON(f *file) *emitter {
	t := &target{file: f, suffix: "NEON", width: 4, registers: 32}
	return &emitter{target: t, machine: neon{t}}
}

// element is one lane of a register, which a multiplication can take for all.
type element struct {
	value
	lane int
}

// emit adds an instruction that sets some registers. Its text has a verb for each operand; see [textOf].
func (m neon) emit(text string, sets int, operands ...operand.Op) *ir.Instruction {
	i := &ir.Instruction{Opcode: text, Operands: operands}
	i.Inputs, i.Outputs = append(i.Inputs, operands[:len(operands)-sets]...), append(i.Outputs, operands[len(operands)-sets:]...)
	m.Instruction(i)
	return i
}

// update is for an instruction that also reads its last operand.
func (m neon) update(text string, operands ...operand.Op) {
	i := m.emit(text, 1, operands...)
	i.Inputs = append(i.Inputs, i.Outputs...)
}

// form is an operation's instruction. Go's assembler lacks most of NEON's arithmetic, so that has its bits too.
type form struct {
	name, shape     string
	bits, byElement uint32
}

func formOf(op operation) form {
	return map[operation]form{
		add: {"VFADD", "S4", 0x4e20d400, 0}, subtract: {"VFSUB", "S4", 0x4ea0d400, 0},
		multiply: {"VFMUL", "S4", 0x6e20dc00, 0x4f809000}, divide: {"VFDIV", "S4", 0x6e20fc00, 0},
		least: {"VFMINNM", "S4", 0x4ea0c400, 0}, most: {"VFMAXNM", "S4", 0x4e20c400, 0},
		addProduct: {"VFMLA", "S4", 0, 0x4f801000}, takeProduct: {"VFMLS", "S4", 0, 0x4f805000},
		squareRoot: {"VFSQRT", "S4", 0x6ea1f800, 0}, truncate: {"VFCVTZS", "S4", 0x4ea1b800, 0},
		greater: {"VFCMGT", "S4", 0x6ea0e400, 0}, notLess: {"VFCMGE", "S4", 0x6e20e400, 0},
		and: {"VAND", "B16", 0, 0}, or: {"VORR", "B16", 0, 0}, andNot: {"VBIC", "B16", 0x4e601c00, 0},
		interleaveLow: {"VZIP1", "S4", 0, 0}, interleaveHigh: {"VZIP2", "S4", 0, 0},
		lowPairs: {"VZIP1", "D2", 0, 0}, highPairs: {"VZIP2", "D2", 0, 0},
		evenLanes: {"VUZP1", "S4", 0, 0}, oddLanes: {"VUZP2", "S4", 0, 0},
		subtractIntegers: {"VSUB", "S4", 0, 0}, equalIntegers: {"VCMEQ", "S4", 0, 0},
		packShorts: {"VUZP1", "H8", 0, 0}, addShorts: {"VADD", "H8", 0, 0}, mostShorts: {"VUMAX", "H8", 0, 0},
		subtractShorts: {"VSUB", "H8", 0, 0}, greaterShorts: {"VCMGT", "H8", 0x4e603400, 0}, highShorts: {"VUSHR $16,", "S4", 0x6f300400, 0},
	}[op]
}

// precision returns a lane's letter, a register's shape, and the bit that says so in an instruction.
func (m neon) precision() (lane, shape string, bit uint32) {
	if m.double {
		return "D", "D2", 1 << 22
	}
	return "S", "S4", 0
}

func (m neon) inRegister(v value) value {
	if isRegister(v) {
		return v
	}
	return m.load(v)
}

func (m neon) apply(op operation, result, a, b value) {
	f := formOf(op)
	letter, shape, wide := m.precision()
	if m.double {
		f.shape = shape
	}
	whole := "V%v." + f.shape
	if b == nil {
		m.emit(encoded(f.bits|wide, f.name+" "+whole+", "+whole), 1, m.inRegister(a), result)
		return
	}
	if _, is := a.(element); is && f.byElement != 0 {
		a, b = b, a
	}
	text := fmt.Sprintf("%s %s, %[2]s, %[2]s", f.name, whole)
	if e, is := b.(element); is && f.byElement != 0 {
		lane := uint32(e.lane&1)<<21 | uint32(e.lane>>1)<<11
		b, text = e.value, encoded(f.byElement|wide|lane, fmt.Sprintf("%s V%%v.%s[%d], %s, %[4]s", f.name, letter, e.lane, whole))
	} else if f.bits != 0 {
		text = encoded(f.bits|wide, text)
	}
	if op == addProduct || op == takeProduct {
		m.update(text, m.inRegister(b), m.inRegister(a), result)
	} else {
		m.emit(text, 1, m.inRegister(b), m.inRegister(a), result)
	}
}

func (m neon) choose(mask, then, otherwise value) value {
	r := m.load(otherwise)
	m.update("VBIT V%v.B16, V%v.B16, V%v.B16", mask, m.inRegister(then), r)
	return r
}

func (m neon) load(v value) value {
	r := m.register()
	letter, shape, _ := m.precision()
	switch from := v.(type) {
	case element:
		m.emit(fmt.Sprintf("VDUP V%%v.%s[%d], V%%v.%s", letter, from.lane, shape), 1, from.value, r)
	case memory:
		if isPlainSum(from) {
			m.emit(encoded(0x3ce06800, "FMOVQ (%[2]v)(%[1]v), F%[3]v"), 1, from.Index, from.Base, r)
		} else {
			m.emit("FMOVQ %v, F%v", 1, m.unindexed(from), r)
		}
	default:
		m.emit("VMOV V%v.B16, V%v.B16", 1, v, r)
	}
	return r
}

func (m neon) store(v value, to memory) {
	if isPlainSum(to) {
		m.emit(encoded(0x3ca06800, "FMOVQ F%[3]v, (%[2]v)(%[1]v)"), 0, to.Index, to.Base, m.inRegister(v))
	} else {
		m.emit("FMOVQ F%v, %v", 0, m.inRegister(v), m.unindexed(to))
	}
}

func isPlainSum(at memory) bool { return at.Index != nil && at.Scale == 1 && at.Disp == 0 }

// unindexed returns the same place as a register plus a number.
func (m neon) unindexed(at memory) memory {
	if at.Index == nil {
		return at
	}
	return memory{Base: m.address(memory{Base: at.Base, Index: at.Index, Scale: at.Scale}), Disp: at.Disp}
}

func (m neon) storeFirst(v value, to memory) {
	letter, _, _ := m.precision()
	m.emit("FMOV"+letter+" F%v, %v", 0, m.inRegister(v), m.unindexed(to))
}

func (m neon) broadcast(from memory) value {
	letter, _, _ := m.precision()
	r := m.register()
	m.emit("FMOV"+letter+" %v, F%v", 1, m.unindexed(from), r)
	return element{r, 0}
}

func (m neon) uniform(from memory) value {
	slot := m.local(4 * m.width)
	m.store(m.broadcast(from), slot)
	return slot
}

func (m neon) everyLane(from memory) value { return from }

func (m neon) spread(v value, lane int) value {
	if from, is := v.(memory); is {
		return m.broadcast(from.Offset(4 * lane))
	}
	return element{m.inRegister(v), lane}
}

func (m neon) join(quarters ...memory) value { return m.load(quarters[0]) }
func (m neon) quarter(v value, _ int) value  { return v }
