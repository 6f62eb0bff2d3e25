package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
	isa "github.com/mmcloughlin/avo/x86"
)

// x86 is AVX2 or AVX-512, by its width.
type x86 struct{ *target }

func newX86(f *file, suffix string, width int) *emitter {
	// AVX2's rough root differs between makers, and AVX-512's does not.
	t := &target{file: f, suffix: suffix, width: width, registers: 2 * width, quickRoots: width == 16}
	return &emitter{target: t, machine: x86{t}}
}

func assembleX86(code *ir.File, config printer.Config) ([]byte, error) {
	if err := pass.Compile.Execute(code); err != nil {
		return nil, err
	}
	for _, function := range code.Functions() {
		for _, physical := range function.Allocation {
			if strings.HasSuffix(function.Name, "AVX2") && physical.Index() >= 16 {
				return nil, fmt.Errorf("%s needs more registers than AVX2 has", function.Name)
			}
		}
	}
	return printer.NewGoAsm(config).Print(code)
}

// scalar is a number in memory that an AVX-512 instruction broadcasts as it reads it.
type scalar struct{ memory }

type builder = func(...operand.Op) (*ir.Instruction, error)

// encoding is an operation's instruction for each precision.
type encoding struct {
	single, double builder
	commutes       bool
}

func withByte(b uint8, build builder) builder {
	return func(ops ...operand.Op) (*ir.Instruction, error) {
		return build(append([]operand.Op{operand.U8(b)}, ops...)...)
	}
}

func (m x86) encoding(op operation) encoding {
	halves := func(ops ...operand.Op) (*ir.Instruction, error) {
		return isa.VPERM2F128(ops[0], ops[1], ops[2], ops[3])
	}
	evens, odds := withByte(0x20, halves), withByte(0x31, halves)
	if m.width == 16 {
		evens, odds = withByte(0x88, isa.VSHUFF32X4), withByte(0xdd, isa.VSHUFF32X4)
	}
	return map[operation]encoding{
		add: {isa.VADDPS, isa.VADDPD, true}, subtract: {isa.VSUBPS, isa.VSUBPD, false},
		multiply: {isa.VMULPS, isa.VMULPD, true}, divide: {isa.VDIVPS, isa.VDIVPD, false},
		least: {isa.VMINPS, isa.VMINPD, true}, most: {isa.VMAXPS, isa.VMAXPD, true},
		addProduct: {isa.VFMADD231PS, isa.VFMADD231PD, true}, takeProduct: {isa.VFNMADD231PS, isa.VFNMADD231PD, true},
		squareRoot: {isa.VSQRTPS, isa.VSQRTPD, false}, roughInverseRoot: {single: isa.VRSQRT14PS},
		greater: {single: withByte(0x1e, isa.VCMPPS)}, notLess: {single: withByte(0x1d, isa.VCMPPS)},
		and: {single: isa.VANDPS}, or: {single: isa.VORPS}, andNot: {single: isa.VANDNPS},
		interleaveLow: {single: isa.VUNPCKLPS}, interleaveHigh: {single: isa.VUNPCKHPS},
		lowPairs: {single: withByte(0x44, isa.VSHUFPS)}, highPairs: {single: withByte(0xee, isa.VSHUFPS)},
		evenLanes: {single: withByte(0x88, isa.VSHUFPS)}, oddLanes: {single: withByte(0xdd, isa.VSHUFPS)},
		evenQuarters: {single: evens}, oddQuarters: {single: odds}, swapQuarters: {single: withByte(0x4e, isa.VPERMQ)},
		truncate: {single: isa.VCVTTPS2DQ}, subtractIntegers: {single: isa.VPSUBD}, equalIntegers: {single: isa.VPCMPEQD},
		packShorts: {single: isa.VPACKUSDW}, addShorts: {single: isa.VPADDW}, mostShorts: {single: isa.VPMAXSW},
		subtractShorts: {single: isa.VPSUBW}, greaterShorts: {single: isa.VPCMPGTW}, highShorts: {single: withByte(16, isa.VPSRLD)},
	}[op]
}

// fit names as much of a register as the width in hand takes.
func (m x86) fit(v value) value {
	r, is := v.(reg.Vec)
	switch {
	case is && m.width == 4:
		return r.AsX()
	case is && m.width == 8:
		return r.AsY()
	}
	return v
}

func (m x86) inRegister(v value) value {
	if isRegister(v) {
		return m.fit(v)
	}
	return m.load(v)
}

func (m x86) apply(op operation, result, a, b value) {
	code := m.encoding(op)
	if op == andNot || code.commutes && !isRegister(a) {
		a, b = b, a
	}
	operands := []operand.Op{m.fit(a), m.fit(result)}
	if b != nil {
		operands = []operand.Op{m.fit(b), m.inRegister(a), m.fit(result)}
	}
	one, broadcasts := operands[0].(scalar)
	if broadcasts {
		operands[0] = one.memory
	}
	build := code.single
	if m.double {
		build = code.double
	}
	instruction, err := build(operands...)
	if err != nil {
		panic(fmt.Sprintf("operation %d on %v: %v", op, operands, err))
	}
	if broadcasts {
		instruction.Suffixes = []string{"BCST"}
	}
	m.Instruction(instruction)
	if op == packShorts { // it works within each quarter
		m.VPERMQ(operand.U8(0xd8), result, result)
	}
}

func (m x86) choose(mask, then, otherwise value) value {
	r := m.register()
	m.VBLENDVPS(mask, then, m.inRegister(otherwise), r)
	return r
}

func (m x86) load(v value) value {
	if one, is := v.(scalar); is {
		return m.broadcast(one.memory)
	}
	r := m.register()
	m.VMOVUPS(m.fit(v), r)
	return r
}

func (m x86) store(v value, to memory) { m.VMOVUPS(m.inRegister(v), to) }

func (m x86) storeFirst(v value, to memory) {
	if m.double {
		m.VMOVSD(m.quarter(v, 0), to)
	} else {
		m.VMOVSS(m.quarter(v, 0), to)
	}
}

func (m x86) broadcast(from memory) value {
	r := m.register()
	switch {
	case !m.double:
		m.VBROADCASTSS(from, r)
	case m.width == 4:
		m.VMOVDDUP(from, r)
	default:
		m.VBROADCASTSD(from, r)
	}
	return r
}

func (m x86) uniform(from memory) value {
	if m.width == 16 {
		return scalar{from}
	}
	slot := m.local(4 * m.width)
	m.store(m.broadcast(from), slot)
	return slot
}

func (m x86) everyLane(from memory) value {
	if m.width == 16 {
		return scalar{from}
	}
	return from
}

func (m x86) spread(v value, lane int) value {
	r := m.register()
	m.VPERMILPS(operand.U8(0x55*lane), m.fit(v), r)
	return r
}

func (m x86) join(quarters ...memory) value {
	r := m.register()
	switch m.width {
	case 16:
		m.VBROADCASTF32X4(quarters[0], r)
	case 8:
		m.VBROADCASTF128(quarters[0], r)
	default:
		m.VMOVUPS(quarters[0], r)
	}
	for i := 1; i < len(quarters); i++ {
		if m.width == 16 {
			m.VINSERTF32X4(operand.U8(i), quarters[i], r, r)
		} else {
			m.VINSERTF128(operand.U8(i), quarters[i], r, r)
		}
	}
	return r
}

func (m x86) quarter(v value, i int) value {
	whole, part := v.(reg.Register), m.XMM()
	switch {
	case i == 0:
		return v.(reg.Vec).AsX()
	case whole.Size() == 64:
		m.VEXTRACTF32X4(operand.U8(i), whole, part)
	default:
		m.VEXTRACTF128(operand.U8(i), whole, part)
	}
	return part
}
