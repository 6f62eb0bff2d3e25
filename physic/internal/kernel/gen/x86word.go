package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (m x86) enter() {}

func (m x86) leave() {
	m.VZEROUPPER()
	m.RET()
}

func (m x86) integer(n int) word {
	r := m.GP64()
	m.MOVQ(operand.I32(n), r)
	return r
}

func (m x86) read(from memory) word {
	r := m.GP64()
	m.MOVQ(from, r)
	return r
}

func (m x86) read32(from memory) word {
	r := m.GP64()
	m.MOVL(from, r.As32())
	return r
}

func (m x86) read8(from memory) word {
	r := m.GP64()
	m.MOVBLZX(from, r.As32())
	return r
}

func (m x86) write32(w word, to memory) { m.MOVL(w.(reg.GP).As32(), to) }
func (m x86) write(w word, to memory)   { m.MOVQ(w, to) }

func (m x86) address(of memory) word {
	r := m.GP64()
	m.LEAQ(of, r)
	return r
}

func (m x86) times(w word, n int) word {
	r := m.GP64()
	m.IMUL3Q(operand.I32(n), w, r)
	return r
}

func (m x86) advanceBy(n int, w word) { m.ADDQ(operand.I32(n), w) }
func (m x86) increase(w, by word)     { m.ADDQ(by, w) }
func (m x86) decrease(w, by word)     { m.SUBQ(by, w) }
func (m x86) mask(w word, bits int)   { m.ANDQ(operand.I32(bits), w) }

func (m x86) keepIf(shorts value, size int, pointer, tally, step word) {
	tops, next, more := m.GP32(), m.address(memory{Base: pointer, Disp: size}), m.address(indexed(tally, step))
	m.VPMOVMSKB(shorts, tops)
	m.NOTL(tops)
	m.TESTL(operand.U32(0xaaaaaaaa), tops)
	m.CMOVQEQ(next, pointer)
	m.CMOVQEQ(more, tally)
}

func (m x86) jump(label string) { m.JMP(operand.LabelRef(label)) }

func (m x86) jumpIfLess(w word, n int, label string) {
	m.CMPQ(w, operand.I32(n))
	m.JLT(operand.LabelRef(label))
}

func (m x86) jumpIfNone(mask value, label string) {
	m.VTESTPS(mask, mask)
	m.JZ(operand.LabelRef(label))
}

func (m x86) repeat(label string, count word, body func()) {
	m.TESTQ(count, count)
	m.JZ(operand.LabelRef(label + "Done"))
	m.Label(label)
	body()
	m.DECQ(count)
	m.JNZ(operand.LabelRef(label))
	m.Label(label + "Done")
}
