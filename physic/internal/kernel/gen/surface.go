package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

func (e *emitter) triangleEdges(slots func(corner int) memory) (e1, e2 vector) {
	origin := e.gather(slots(0))
	e1 = e.toVector(e.gatherFrom(origin, slots(1)))
	return e1, e.toVector(e.gatherFrom(origin, slots(2)))
}

func (e *emitter) membranes() {
	var b kernel.TriangleBatch
	var p kernel.Params
	e.beginElements("membranes", "batches []TriangleBatch")
	warpScale, weftScale := e.param(unsafe.Offsetof(p.WarpScale)), e.param(unsafe.Offsetof(p.WeftScale))
	shearScale := e.park(e.mul(e.param(unsafe.Offsetof(p.ShearScale)), e.constant(2)))
	fullWarp, fullWeft := e.param(unsafe.Offsetof(p.Warp)), e.param(unsafe.Offsetof(p.Weft))
	fullShear, poisson := e.park(e.mul(e.param(unsafe.Offsetof(p.Shear)), e.constant(2))), e.param(unsafe.Offsetof(p.Poisson))
	grad := func(at field, corner, axis int) value { return at(unsafe.Offsetof(b.Grad), 2*(corner-1)+axis) }
	measure := func(at field, _ []value) []value {
		e1, e2 := e.triangleEdges(at.slots)
		u := e.combine([]value{grad(at, 1, 0), grad(at, 2, 0)}, e1, e2)
		v := e.combine([]value{grad(at, 1, 1), grad(at, 2, 1)}, e1, e2)
		tiny := e.constant(kernel.Tiny)
		return []value{u[0], u[1], u[2], v[0], v[1], v[2], e.plusDot(tiny, u, u), e.dot(u, v), e.plusDot(tiny, v, v)}
	}
	roots := func(_ field, in []value) []value {
		uu, uv, vv := e.load(in[6]), e.load(in[7]), e.load(in[8])
		area := e.sqrt(e.max(e.minus(e.mul(uu, vv), uv, uv), e.constant(kernel.FlatArea)))
		return append(in[:9], e.sqrt(uu), e.sqrt(vv), area, e.sqrt(e.plus(e.add(uu, vv), area, e.constant(2))))
	}
	stress := func(at field, in []value) []value {
		uu, uv, vv, lengthU, lengthV, area, trace := in[6], in[7], in[8], in[9], in[10], e.load(in[11]), in[12]
		unitLimit := e.load(at(unsafe.Offsetof(b.UnitLimit), 0))
		twiceShear := e.min(fullShear, e.mul(shearScale, unitLimit))
		turn := e.div(twiceShear, e.mul(area, trace))
		warp, weft := e.min(fullWarp, e.mul(warpScale, unitLimit)), e.min(fullWeft, e.mul(weftScale, unitLimit))
		coupling := e.mul(poisson, e.min(warp, weft))
		strainU, strainV := e.sub(lengthU, e.constant(1)), e.sub(lengthV, e.constant(1))
		against := e.negate(at(unsafe.Offsetof(b.Area), 0))
		direct := func(stiffness, length, strain, otherStrain, otherSquared value) value {
			tension := e.plus(e.mul(e.sub(stiffness, twiceShear), strain), coupling, otherStrain)
			stress := e.minus(e.add(twiceShear, e.div(tension, length)), turn, e.add(area, otherSquared))
			return e.mul(stress, against)
		}
		return append(in[:6], direct(warp, lengthU, strainU, strainV, vv), e.mul(turn, e.mul(uv, against)),
			direct(weft, lengthV, strainV, strainU, uu))
	}
	apply := func(at field, in []value) []value {
		u, v := vector(in[:3]), vector(in[3:6])
		pu, pv := e.combine(in[6:8], u, v), e.combine(in[7:9], u, v)
		e.balance(at.slots, 3, func(corner int) vector {
			return e.combine([]value{grad(at, corner, 0), grad(at, corner, 1)}, pu, pv)
		})
		return nil
	}
	e.pipeline(unsafe.Sizeof(b), measure, roots, stress, apply)
}

func (e *emitter) pressure() {
	var b kernel.TriangleBatch
	e.beginElements("pressure", "batches []TriangleBatch")
	share := e.park(e.div(e.param(unsafe.Offsetof(kernel.Params{}.Pressure)), e.constant(6)))
	e.pipeline(unsafe.Sizeof(b), func(at field, _ []value) []value {
		slots := at.slots
		normal := e.cross(e.triangleEdges(slots))
		most := e.mul(at(unsafe.Offsetof(b.Area), 0), e.constant(2*kernel.MostInflation))
		fade := e.min(e.constant(1), e.div(e.mul(most, most), e.plusDot(e.constant(kernel.Tiny), normal, normal)))
		force := e.toRows(e.scale(e.mul(share, fade), normal))
		for corner := range 3 {
			e.scatter(force, slots(corner))
		}
		return nil
	})
}
