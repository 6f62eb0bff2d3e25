package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// vector is a value for each of X, Y and Z.
type vector [3]value

func (e *emitter) inRegister(v value) value {
	if isRegister(v) {
		return v
	}
	return e.load(v)
}

// park moves a value to the stack.
func (e *emitter) park(v value) value {
	slot := e.local(4 * e.width)
	e.store(v, slot)
	return slot
}

func (e *emitter) parkVector(v vector) vector {
	return vector{e.park(v[0]), e.park(v[1]), e.park(v[2])}
}

// roomy reports whether the machine has registers to spare.
func (e *emitter) roomy() bool { return e.registers > 16 }

// hold parks a vector, unless the machine is roomy.
func (e *emitter) hold(v vector) vector {
	if e.roomy() {
		return v
	}
	return e.parkVector(v)
}

func (e *emitter) constant(x float64) value {
	const widestLoad = 32 // AVX-512 broadcasts
	var lane operand.Constant = operand.F32(x)
	if e.double {
		lane = operand.F64(x)
	}
	if _, ok := e.constants[lane]; !ok {
		e.constants[lane] = e.table(slices.Repeat([]operand.Constant{lane}, widestLoad/lane.Bytes())...)
	}
	return e.everyLane(e.constants[lane])
}

func (e *emitter) zero() value { return e.load(e.constant(0)) }

// narrowly emits some work on one quarter of each register.
func (e *emitter) narrowly(work func()) {
	whole := e.width
	e.width = 4
	work()
	e.width = whole
}

// do returns an operation's result, in a new register.
func (e *emitter) do(op operation, a, b value) value {
	r := e.register()
	e.apply(op, r, a, b)
	return r
}

func (e *emitter) add(a, b value) value { return e.do(add, a, b) }
func (e *emitter) sub(a, b value) value { return e.do(subtract, a, b) }
func (e *emitter) mul(a, b value) value { return e.do(multiply, a, b) }
func (e *emitter) div(a, b value) value { return e.do(divide, a, b) }
func (e *emitter) min(a, b value) value { return e.do(least, a, b) }
func (e *emitter) max(a, b value) value { return e.do(most, a, b) }
func (e *emitter) sqrt(a value) value   { return e.do(squareRoot, a, nil) }

func (e *emitter) refines() bool { return e.quickRoots && !e.double }

// inverseRoot returns 1 / sqrt(x).
func (e *emitter) inverseRoot(x value) value {
	if !e.refines() {
		return e.div(e.constant(1), e.sqrt(x))
	}
	// One step of Newton's method, as a small correction to the estimate, which rounds best.
	rough := e.do(roughInverseRoot, x, nil)
	off := e.minus(e.constant(1), e.mul(x, rough), rough)
	return e.plus(rough, off, e.mul(rough, e.constant(0.5)))
}

// inverseRoots spares the divider two divisions. The product of the roots must be in range.
func (e *emitter) inverseRoots(a, b, c value) (overA, overB, overC value) {
	if e.refines() {
		return e.inverseRoot(a), e.inverseRoot(b), e.inverseRoot(c)
	}
	a, b, c = e.sqrt(a), e.sqrt(b), e.sqrt(c)
	both := e.mul(a, b)
	overAll := e.div(e.constant(1), e.mul(both, c))
	overBoth := e.mul(overAll, c)
	return e.mul(overBoth, b), e.mul(overBoth, a), e.mul(overAll, both)
}

// overRoot returns a / sqrt(x).
func (e *emitter) overRoot(a, x value) value {
	if !e.refines() {
		return e.div(a, e.sqrt(x))
	}
	return e.mul(a, e.inverseRoot(x))
}

// plusOverRoot returns sum + a / sqrt(x), and may overwrite sum.
func (e *emitter) plusOverRoot(sum, a, x value) value {
	if !e.refines() {
		return e.add(e.overRoot(a, x), sum)
	}
	return e.plus(sum, e.inverseRoot(x), a)
}

// root is sqrt by the quickest way, for an x that is above zero.
func (e *emitter) root(x value) value {
	if !e.refines() {
		return e.sqrt(x)
	}
	return e.overRoot(x, x)
}

// plus adds a b to sum. It overwrites sum if that is a register.
func (e *emitter) plus(sum, a, b value) value { return e.fused(addProduct, sum, a, b) }

// minus takes a b from sum. It overwrites sum if that is a register.
func (e *emitter) minus(sum, a, b value) value { return e.fused(takeProduct, sum, a, b) }

func (e *emitter) fused(op operation, sum, a, b value) value {
	sum = e.inRegister(sum)
	e.apply(op, sum, a, b)
	return sum
}

// accumulate adds a b to a sum that may not have begun.
func (e *emitter) accumulate(sum, a, b value) value {
	if sum == nil {
		return e.mul(a, b)
	}
	return e.plus(sum, a, b)
}

// combined applies an operation to a total that may not have begun.
func (e *emitter) combined(op operation, total, v value) value {
	if total == nil {
		return v
	}
	return e.do(op, total, v)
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
		sum = e.accumulate(sum, a[k], b[k])
	}
	return sum
}

func (e *emitter) cross(a, b vector) vector {
	return each(func(k int) value {
		i, j := (k+1)%3, (k+2)%3
		return e.minus(e.mul(a[i], b[j]), a[j], b[i])
	})
}

func (e *emitter) sum(a, b vector) vector {
	return each(func(k int) value { return e.add(a[k], b[k]) })
}

func (e *emitter) difference(a, b vector) vector {
	return each(func(k int) value { return e.sub(a[k], b[k]) })
}

func (e *emitter) negate(v value) value { return e.mul(v, e.constant(-1)) }
