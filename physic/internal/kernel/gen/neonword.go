package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
)

func (m neon) enter() { m.emit("MOVD $constants<>(SB), "+constantsRegister, 0) }
func (m neon) leave() { m.emit("RET", 0).IsTerminal = true }

// newWord returns the register that an instruction sets.
func (m neon) newWord(text string, operands ...operand.Op) word {
	r := m.GP64()
	m.emit(text, 1, append(operands, r)...)
	return r
}

func (m neon) integer(n int) word        { return m.newWord(fmt.Sprintf("MOVD $%d, %%v", n)) }
func (m neon) read(from memory) word     { return m.newWord("MOVD %v, %v", m.unindexed(from)) }
func (m neon) read32(from memory) word   { return m.newWord("MOVWU %v, %v", m.unindexed(from)) }
func (m neon) read8(from memory) word    { return m.newWord("MOVBU %v, %v", m.unindexed(from)) }
func (m neon) write32(w word, to memory) { m.emit("MOVW %v, %v", 0, w, m.unindexed(to)) }
func (m neon) write(w word, to memory)   { m.emit("MOVD %v, %v", 0, w, m.unindexed(to)) }

func (m neon) address(of memory) word {
	if of.Index == nil {
		return m.newWord("MOVD $%v, %v", of)
	}
	sum := m.newWord(fmt.Sprintf("ADD %%v<<%d, %%v, %%v", bits.TrailingZeros8(of.Scale)), of.Index, of.Base)
	if of.Disp != 0 {
		m.advanceBy(of.Disp, sum)
	}
	return sum
}

func (m neon) times(w word, n int) word {
	if bits.OnesCount(uint(n)) == 1 {
		return m.newWord(fmt.Sprintf("LSL $%d, %%v, %%v", bits.TrailingZeros(uint(n))), w)
	}
	return m.newWord("MUL %v, %v, %v", m.integer(n), w)
}

func (m neon) advanceBy(n int, w word) {
	if n < 0 {
		m.update(fmt.Sprintf("SUB $%d, %%v", -n), w)
	} else {
		m.update(fmt.Sprintf("ADD $%d, %%v", n), w)
	}
}

func (m neon) increase(w, by word)   { m.update("ADD %v, %v", by, w) }
func (m neon) decrease(w, by word)   { m.update("SUB %v, %v", by, w) }
func (m neon) mask(w word, bits int) { m.update(fmt.Sprintf("AND $%d, %%v", bits), w) }

func (m neon) keepIf(shorts value, size int, pointer, tally, step word) {
	smallest := m.register()
	m.emit(encoded(0x6e71a800, "VUMINV V%v.H8, V%v"), 1, shorts, smallest)
	next, more := m.address(memory{Base: pointer, Disp: size}), m.address(indexed(tally, step))
	m.emit("TST $0x8000, %v", 0, m.newWord("VMOV V%v.H[0], %v", smallest))
	m.update("CSEL NE, %v, %v, %[2]v", next, pointer)
	m.update("CSEL NE, %v, %v, %[2]v", more, tally)
}

// branch has its label as the first operand, where avo looks for it.
func (m neon) branch(text, label string, conditional bool, operands ...operand.Op) {
	i := m.emit(text, 0, append([]operand.Op{operand.LabelRef(label)}, operands...)...)
	i.IsBranch, i.IsConditional = true, conditional
}

func (m neon) jump(label string) { m.branch("B %v", label, false) }

func (m neon) jumpIfLess(w word, n int, label string) {
	if n < 0 {
		m.emit(fmt.Sprintf("CMN $%d, %%v", -n), 0, w)
	} else {
		m.emit(fmt.Sprintf("CMP $%d, %%v", n), 0, w)
	}
	m.branch("BLT %v", label, true)
}

func (m neon) jumpIfNone(mask value, label string) {
	largest := m.register()
	m.emit(encoded(0x6eb0a800, "VUMAXV V%v.S4, V%v"), 1, mask, largest)
	m.branch("CBZ %[2]v, %[1]v", label, true, m.newWord("VMOV V%v.S[0], %v", largest))
}

func (m neon) repeat(label string, count word, body func()) {
	m.branch("CBZ %[2]v, %[1]v", label+"Done", true, count)
	m.Label(label)
	body()
	m.advanceBy(-1, count)
	m.branch("CBNZ %[2]v, %[1]v", label, true, count)
	m.Label(label + "Done")
}
