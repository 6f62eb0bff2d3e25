package main

import (
	"unsafe"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/drape/drape/physic/internal/kernel"
)

func (e *emitter) springs() {
	var b kernel.SpringBatch
	e.beginElements("springs", "batches []SpringBatch")
	budget, stiffness := e.budget(), e.param(unsafe.Offsetof(kernel.Params{}.Spring))
	e.eachRegister(unsafe.Sizeof(b), func(at field) {
		from, to := at(unsafe.Offsetof(b.Slot), 0), at(unsafe.Offsetof(b.Slot), 1)
		offsets := e.gatherFrom(e.gather(from), to)
		d := e.toVector(offsets)
		length := e.sqrt(e.plusDot(e.constant(kernel.Tiny), d, d))
		k := e.min(stiffness, e.mul(budget, at(unsafe.Offsetof(b.Capacity), 0)))
		pull := e.minus(e.load(k), k, e.div(at(unsafe.Offsetof(b.Length), 0), length))
		for row := range offsets {
			spread := e.register()
			build.VPERMILPS(operand.U8(0x55*row), pull, spread)
			offsets[row] = e.mul(offsets[row], spread)
		}
		e.scatter(build.VADDPS, offsets, from)
		e.scatter(build.VSUBPS, offsets, to)
	})
}

func (e *emitter) triangleEdges(slots func(corner int) memory) (e1, e2 vector) {
	origin := e.gather(slots(0))
	e1 = e.toVector(e.gatherFrom(origin, slots(1)))
	return e1, e.toVector(e.gatherFrom(origin, slots(2)))
}

func (e *emitter) membranes() {
	var b kernel.TriangleBatch
	var p kernel.Params
	e.beginElements("membranes", "batches []TriangleBatch")
	budget, directShare := e.budget(), e.param(unsafe.Offsetof(p.DirectShare))
	fullWarp, fullWeft := e.param(unsafe.Offsetof(p.Warp)), e.param(unsafe.Offsetof(p.Weft))
	fullShear, poisson := e.park(e.mul(e.param(unsafe.Offsetof(p.Shear)), e.constant(2))), e.param(unsafe.Offsetof(p.Poisson))
	e.eachRegister(unsafe.Sizeof(b), func(at field) {
		slots := func(corner int) memory { return at(unsafe.Offsetof(b.Slot), corner) }
		grad := func(corner, axis int) value { return at(unsafe.Offsetof(b.Grad), 2*(corner-1)+axis) }
		e1, e2 := e.triangleEdges(slots)
		u := e.combine([]value{grad(1, 0), grad(2, 0)}, e1, e2)
		v := e.combine([]value{grad(1, 1), grad(2, 1)}, e1, e2)
		uu, uv, vv := e.plusDot(e.constant(kernel.Tiny), u, u), e.dot(u, v), e.plusDot(e.constant(kernel.Tiny), v, v)
		u, v = e.parkVector(u), e.parkVector(v)

		area := e.sqrt(e.max(e.minus(e.mul(uu, vv), uv, uv), e.constant(kernel.FlatArea)))
		limit := e.mul(budget, at(unsafe.Offsetof(b.Capacity), 0))
		twiceShear := e.min(fullShear, limit)
		turn := e.div(twiceShear, e.mul(area, e.sqrt(e.plus(e.add(uu, vv), area, e.constant(2)))))
		limit = e.mul(limit, directShare)
		warp, weft := e.min(fullWarp, limit), e.min(fullWeft, limit)
		coupling := e.mul(poisson, e.min(warp, weft))
		lengthU, lengthV := e.sqrt(uu), e.sqrt(vv)
		direct := func(stiffness, length, otherLength, otherSquared value) value {
			tension := e.mul(e.sub(stiffness, twiceShear), e.sub(length, e.constant(1)))
			tension = e.plus(tension, coupling, e.sub(otherLength, e.constant(1)))
			stress := e.minus(e.add(twiceShear, e.div(tension, length)), turn, e.add(area, otherSquared))
			return e.mul(stress, at(unsafe.Offsetof(b.Area), 0))
		}
		suu, svv := direct(warp, lengthU, lengthV, vv), direct(weft, lengthV, lengthU, uu)
		suv := e.mul(turn, e.mul(uv, at(unsafe.Offsetof(b.Area), 0)))

		pu, pv := e.combine([]value{suu, suv}, u, v), e.combine([]value{suv, svv}, u, v)
		e.balance(slots, 3, func(corner int) vector {
			return e.combine([]value{grad(corner, 0), grad(corner, 1)}, pu, pv)
		})
	})
}

func (e *emitter) pressure() {
	var b kernel.TriangleBatch
	e.beginElements("pressure", "batches []TriangleBatch")
	share := e.park(e.div(e.param(unsafe.Offsetof(kernel.Params{}.Pressure)), e.constant(6)))
	e.eachRegister(unsafe.Sizeof(b), func(at field) {
		slots := func(corner int) memory { return at(unsafe.Offsetof(b.Slot), corner) }
		force := e.toRows(e.scale(share, e.cross(e.triangleEdges(slots))))
		for corner := range 3 {
			e.scatter(build.VADDPS, force, slots(corner))
		}
	})
}
