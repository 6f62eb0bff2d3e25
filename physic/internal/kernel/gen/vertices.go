package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rows holds a packed vector for each lane: register r has lanes r, r+4, r+8
// and r+12, which is the order that a transposition within 128 bits needs.
type rows [4]value

// vertex returns the address of one lane's vertex in an array.
func (e *emitter) vertex(array reg.Register, slots memory, lane int) memory {
	offset := build.GP64()
	build.MOVL(slots.Offset(e.stride*lane), offset.As32())
	return memory{Base: array, Index: offset, Scale: 1}
}

func (e *emitter) gatherRow(slots memory, row int) value {
	r := e.repeated(e.vertex(e.x, slots, row))
	for quarter := 1; quarter < e.width/4; quarter++ {
		if source := e.vertex(e.x, slots, row+4*quarter); e.width == 16 {
			build.VINSERTF32X4(operand.U8(quarter), source, r, r)
		} else {
			build.VINSERTF128(operand.U8(quarter), source, r, r)
		}
	}
	return r
}

func (e *emitter) gather(slots memory) (positions rows) {
	for row := range positions {
		positions[row] = e.gatherRow(slots, row)
	}
	return positions
}

// gatherFrom returns the offsets of the vertices from origins.
func (e *emitter) gatherFrom(origins rows, slots memory) (offsets rows) {
	for row := range offsets {
		offsets[row] = e.sub(e.gatherRow(slots, row), origins[row])
	}
	return offsets
}

// scatter adds to each lane's force, one lane at a time.
func (e *emitter) scatter(forces rows, slots memory) {
	for lane := range e.width {
		target, sum := e.vertex(e.f, slots, lane), build.XMM()
		build.VADDPS(target, e.quarter(forces[lane%4], lane/4), sum)
		build.VMOVUPS(sum, target)
	}
}

// quarter returns 128 bits of a register.
func (e *emitter) quarter(whole value, i int) value {
	if i == 0 {
		return whole.(reg.VecVirtual).AsX()
	}
	part := build.XMM()
	if e.width == 16 {
		build.VEXTRACTF32X4(operand.U8(i), whole, part)
	} else {
		build.VEXTRACTF128(operand.U8(i), whole, part)
	}
	return part
}

func (e *emitter) shuffle(pattern uint8, a, b value) value {
	r := e.register()
	build.VSHUFPS(operand.U8(pattern), b, a, r)
	return r
}

const lowPairs, highPairs = 0x44, 0xee

func (e *emitter) toVector(r rows) vector {
	xy01, z01 := e.binary(build.VUNPCKLPS, r[0], r[1]), e.binary(build.VUNPCKHPS, r[0], r[1])
	xy23, z23 := e.binary(build.VUNPCKLPS, r[2], r[3]), e.binary(build.VUNPCKHPS, r[2], r[3])
	z := e.shuffle(lowPairs, z01, z23)
	return vector{e.shuffle(lowPairs, xy01, xy23), e.shuffle(highPairs, xy01, xy23), z}
}

// toRows sets W to zero.
func (e *emitter) toRows(v vector) rows {
	xy01, xy23 := e.binary(build.VUNPCKLPS, v[0], v[1]), e.binary(build.VUNPCKHPS, v[0], v[1])
	z01, z23 := e.binary(build.VUNPCKLPS, v[2], e.constant(0)), e.binary(build.VUNPCKHPS, v[2], e.constant(0))
	return rows{
		e.shuffle(lowPairs, xy01, z01), e.shuffle(highPairs, xy01, z01),
		e.shuffle(lowPairs, xy23, z23), e.shuffle(highPairs, xy23, z23),
	}
}

// balance applies a force to each corner from 1 up, and their reaction to corner 0.
func (e *emitter) balance(slots func(corner int) memory, corners int, force func(corner int) vector) {
	var reaction rows
	for corner := 1; corner < corners; corner++ {
		own := e.toRows(force(corner))
		e.scatter(own, slots(corner))
		for row := range reaction {
			if corner == 1 {
				reaction[row] = e.negate(own[row])
			} else {
				reaction[row] = e.sub(reaction[row], own[row])
			}
		}
	}
	e.scatter(reaction, slots(0))
}
