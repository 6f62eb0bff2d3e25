package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	// value is one number for each lane, in a register or in memory.
	value  = operand.Op
	memory = operand.Mem
	// vector is a value for each of X, Y and Z.
	vector [3]value
)

// emitter writes instructions for one register width. AVX2 has 16 registers
// and avo does not spill, so kernels park long-lived values themselves.
type emitter struct {
	suffix    string
	width     int // lanes in a register
	constants map[any]memory
	double    bool // the kernel in hand works in float64, with half the lanes

	x, f, params reg.Register
	stride       int // bytes from one lane's slot to the next
}

func (e *emitter) register() reg.VecVirtual {
	if e.width == 16 {
		return build.ZMM()
	}
	return build.YMM()
}

// load copies a value into a new register.
func (e *emitter) load(v value) value {
	r := e.register()
	build.VMOVUPS(v, r)
	return r
}

func (e *emitter) inRegister(v value) value {
	if operand.IsMem(v) {
		return e.load(v)
	}
	return v
}

// park moves a value to the stack.
func (e *emitter) park(v value) value {
	slot := build.AllocLocal(4 * e.width)
	build.VMOVUPS(e.inRegister(v), slot)
	return slot
}

func (e *emitter) parkVector(v vector) vector {
	return vector{e.park(v[0]), e.park(v[1]), e.park(v[2])}
}

func (e *emitter) constant(x float64) value {
	var lane operand.Constant = operand.F32(x)
	if e.double {
		lane = operand.F64(x)
	}
	if _, ok := e.constants[lane]; !ok {
		e.constants[lane] = build.GLOBL(fmt.Sprint("constant", len(e.constants)), attr.RODATA|attr.NOPTR)
		for at := 0; at < array; at += lane.Bytes() {
			build.DATA(at, lane)
		}
	}
	return e.constants[lane]
}

// either returns the instruction for the precision in hand.
func (e *emitter) either(single, double func(...operand.Op)) func(...operand.Op) {
	if e.double {
		return double
	}
	return single
}

func (e *emitter) broadcast(scalar memory) value {
	r := e.register()
	e.either(build.VBROADCASTSS, build.VBROADCASTSD)(scalar, r)
	return r
}

func (e *emitter) zero() value { return e.load(e.constant(0)) }

func (e *emitter) binary(instruction func(...operand.Op), a, b value) value {
	r := e.register()
	instruction(b, e.inRegister(a), r)
	return r
}

// memoryLast orders the operands of a commutative instruction to save a load.
func memoryLast(a, b value) (value, value) {
	if operand.IsMem(a) {
		return b, a
	}
	return a, b
}

func (e *emitter) commuting(instruction func(...operand.Op), a, b value) value {
	a, b = memoryLast(a, b)
	return e.binary(instruction, a, b)
}

func (e *emitter) add(a, b value) value {
	return e.commuting(e.either(build.VADDPS, build.VADDPD), a, b)
}
func (e *emitter) mul(a, b value) value {
	return e.commuting(e.either(build.VMULPS, build.VMULPD), a, b)
}
func (e *emitter) min(a, b value) value {
	return e.commuting(e.either(build.VMINPS, build.VMINPD), a, b)
}
func (e *emitter) max(a, b value) value {
	return e.commuting(e.either(build.VMAXPS, build.VMAXPD), a, b)
}
func (e *emitter) sub(a, b value) value { return e.binary(e.either(build.VSUBPS, build.VSUBPD), a, b) }
func (e *emitter) div(a, b value) value { return e.binary(e.either(build.VDIVPS, build.VDIVPD), a, b) }

func (e *emitter) sqrt(a value) value {
	r := e.register()
	e.either(build.VSQRTPS, build.VSQRTPD)(a, r)
	return r
}

// plus adds a b to sum. It overwrites sum if that is a register.
func (e *emitter) plus(sum, a, b value) value {
	return e.fused(e.either(build.VFMADD231PS, build.VFMADD231PD), sum, a, b)
}

// minus takes a b from sum. It overwrites sum if that is a register.
func (e *emitter) minus(sum, a, b value) value {
	return e.fused(e.either(build.VFNMADD231PS, build.VFNMADD231PD), sum, a, b)
}

func (e *emitter) fused(instruction func(...operand.Op), sum, a, b value) value {
	sum = e.inRegister(sum)
	a, b = memoryLast(a, b)
	instruction(b, e.inRegister(a), sum)
	return sum
}

func each(component func(k int) value) vector {
	return vector{component(0), component(1), component(2)}
}

func (e *emitter) scale(s value, v vector) vector {
	s = e.inRegister(s)
	return each(func(k int) value { return e.mul(s, v[k]) })
}

// push adds s v to sum, in place.
func (e *emitter) push(sum vector, s value, v vector) vector {
	s = e.inRegister(s)
	return each(func(k int) value { return e.plus(sum[k], s, v[k]) })
}

// combine returns the sum of weights[i] vectors[i].
func (e *emitter) combine(weights []value, vectors ...vector) vector {
	sum := e.scale(weights[0], vectors[0])
	for i := 1; i < len(vectors); i++ {
		sum = e.push(sum, weights[i], vectors[i])
	}
	return sum
}

func (e *emitter) dot(a, b vector) value { return e.plusDot(nil, a, b) }

func (e *emitter) plusDot(sum value, a, b vector) value {
	for k := range 3 {
		if sum == nil {
			sum = e.mul(a[k], b[k])
		} else {
			sum = e.plus(sum, a[k], b[k])
		}
	}
	return sum
}

func (e *emitter) cross(a, b vector) vector {
	return each(func(k int) value {
		i, j := (k+1)%3, (k+2)%3
		return e.minus(e.mul(a[i], b[j]), a[j], b[i])
	})
}

func (e *emitter) difference(a, b vector) vector {
	return each(func(k int) value { return e.sub(a[k], b[k]) })
}

func (e *emitter) negate(v value) value { return e.mul(v, e.constant(-1)) }
