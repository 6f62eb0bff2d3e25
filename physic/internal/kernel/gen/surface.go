package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

// edges returns the offsets of some corners from corner 0.
func (e *emitter) edges(slots func(corner int) memory, corners int) (edges []vector) {
	origin := e.gather(slots(0))
	for corner := 1; corner < corners; corner++ {
		edge := e.toVector(e.gatherFrom(origin, slots(corner)))
		if corner < corners-2 {
			edge = e.hold(edge)
		}
		edges = append(edges, edge)
	}
	return edges
}

// Between stages a triangle carries its two threads; three products of those, and later its stress; and four roots.
const threadsAt, productsAt, rootsAt, triangleValues = 0, 6, 9, 13

func (e *emitter) membranes() {
	var b kernel.MembraneBatch
	e.beginElements("membranes", "batches []MembraneBatch")
	grad := func(at field, side, corner, axis int) value { return at(unsafe.Offsetof(b.Grad), 4*side+2*corner+axis) }
	measure := func(at field, out []value) {
		edges, tiny := e.edges(at.slots, 4), e.constant(kernel.Tiny)
		for side := range 2 {
			thread := func(axis int) vector {
				return e.combine([]value{grad(at, side, 0, axis), grad(at, side, 1, axis)}, edges[0], edges[1+side])
			}
			u, v := thread(0), thread(1)
			e.hand(out[side*triangleValues:], u[0], u[1], u[2], v[0], v[1], v[2], e.plusDot(tiny, u, u), e.dot(u, v), e.plusDot(tiny, v, v))
		}
	}
	roots := func(_ field, in []value) {
		for side := range 2 {
			e.membraneRoots(in[side*triangleValues:])
		}
	}
	stressOf := e.membraneStress()
	stress := func(at field, in []value) {
		for side := range 2 {
			stressOf(in[side*triangleValues:], at(unsafe.Offsetof(b.Area), side), at(unsafe.Offsetof(b.UnitLimit), side))
		}
	}
	apply := func(at field, in []value) {
		// push adds a triangle's force on its corner of the shared edge, or on its tip, to a sum that may not have begun.
		push := func(sum vector, side, corner int) vector {
			own, alongU, alongV := in[side*triangleValues:], e.load(grad(at, side, corner, 0)), e.load(grad(at, side, corner, 1))
			for axis := range 2 {
				weight := e.plus(e.mul(alongU, own[productsAt+axis]), alongV, own[productsAt+axis+1])
				sum = each(func(k int) value { return e.accumulate(sum[k], weight, own[threadsAt+3*axis+k]) })
			}
			return sum
		}
		e.balance(at.slots, 4, func(corner int) vector {
			if corner == 1 {
				return push(push(vector{}, 0, 0), 1, 0)
			}
			return push(vector{}, corner-2, 1)
		})
	}
	e.pipeline(unsafe.Sizeof(b), 2*triangleValues, measure, roots, stress, apply)
}

// membraneRoots finds the inverse lengths of a triangle's threads, its area, and the inverse of that times the trace of its stretch.
func (e *emitter) membraneRoots(in []value) {
	uu, uv, vv := e.load(in[productsAt]), e.load(in[productsAt+1]), e.load(in[productsAt+2])
	squaredArea := e.max(e.minus(e.mul(uu, vv), uv, uv), e.constant(kernel.FlatArea))
	area := e.root(squaredArea)
	overU, overV, overTurn := e.inverseRoots(uu, vv, e.mul(squaredArea, e.plus(e.add(uu, vv), area, e.constant(2))))
	e.hand(in[rootsAt:], overU, overV, area, overTurn)
}

// membraneStress returns a func that replaces the products of a triangle's threads by its stress, times minus its area.
func (e *emitter) membraneStress() func(in []value, restArea, unitLimit value) {
	var p kernel.Params
	warpScale, weftScale, shearScale := e.param(unsafe.Offsetof(p.WarpScale)), e.param(unsafe.Offsetof(p.WeftScale)), e.param(unsafe.Offsetof(p.ShearScale))
	fullWarp, fullWeft, fullShear := e.param(unsafe.Offsetof(p.Warp)), e.param(unsafe.Offsetof(p.Weft)), e.param(unsafe.Offsetof(p.Shear))
	poisson := e.param(unsafe.Offsetof(p.Poisson))
	return func(in []value, restArea, unitLimit value) {
		uu, uv, vv := e.load(in[productsAt]), in[productsAt+1], e.load(in[productsAt+2])
		overU, overV, area := in[rootsAt], in[rootsAt+1], in[rootsAt+2]
		strainU, strainV := e.plus(e.constant(-1), uu, overU), e.plus(e.constant(-1), vv, overV)
		uu, vv, unitLimit = e.add(uu, area), e.add(vv, area), e.load(unitLimit)
		shear := e.min(fullShear, e.mul(shearScale, unitLimit))
		twiceShear := e.add(shear, shear)
		turn := e.mul(twiceShear, in[rootsAt+3])
		warp, weft := e.min(fullWarp, e.mul(warpScale, unitLimit)), e.min(fullWeft, e.mul(weftScale, unitLimit))
		coupling, against := e.mul(poisson, e.min(warp, weft)), e.negate(restArea)
		direct := func(stiffness, over, strain, otherStrain, other value) value {
			tension := e.plus(e.mul(e.sub(stiffness, twiceShear), strain), coupling, otherStrain)
			return e.mul(e.plus(e.minus(e.load(twiceShear), turn, other), tension, over), against)
		}
		e.hand(in[productsAt:], direct(warp, overU, strainU, strainV, vv))
		e.hand(in[productsAt+1:], e.mul(turn, e.mul(uv, against)), direct(weft, overV, strainV, strainU, uu))
	}
}

func (e *emitter) pressure() {
	var b kernel.MembraneBatch
	e.beginElements("pressure", "batches []MembraneBatch")
	share := e.park(e.div(e.param(unsafe.Offsetof(kernel.Params{}.Pressure)), e.constant(6)))
	e.pipeline(unsafe.Sizeof(b), 0, func(at field, _ []value) {
		edges := e.edges(at.slots, 4)
		var forces [2]rows
		for side, normal := range []vector{e.cross(edges[0], edges[1]), e.cross(edges[2], edges[0])} {
			most := e.mul(at(unsafe.Offsetof(b.Area), side), e.constant(2*kernel.MostInflation))
			fade := e.min(e.constant(1), e.div(e.mul(most, most), e.plusDot(e.constant(kernel.Tiny), normal, normal)))
			forces[side] = e.toRows(e.scale(e.mul(share, fade), normal))
			e.scatter(forces[side], at.slots(2+side))
		}
		var both rows
		for row := range both {
			both[row] = e.add(forces[0][row], forces[1][row])
		}
		e.scatter(both, at.slots(0))
		e.scatter(both, at.slots(1))
	})
}
