package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

func (e *emitter) tets() {
	var b kernel.TetBatch
	var p kernel.Params
	e.beginElements("tets", "batches []TetBatch")
	limitScale, mu := e.limitScale(), e.param(unsafe.Offsetof(p.Mu))
	bulk := e.park(e.add(mu, e.param(unsafe.Offsetof(p.Lambda))))
	e.pipeline(unsafe.Sizeof(b), 0, func(at field, _ []value) {
		slots := at.slots
		grad := func(corner, axis int) value { return at(unsafe.Offsetof(b.Grad), 3*(corner-1)+axis) }
		edges := e.edges(slots, 4)
		var deformation, cofactor, stress [3]vector
		squared := e.constant(kernel.Tiny)
		for axis := range deformation {
			column := e.combine([]value{grad(1, axis), grad(2, axis), grad(3, axis)}, edges...)
			squared = e.plusDot(squared, column, column)
			deformation[axis] = e.hold(column)
		}
		for axis := range cofactor {
			cofactor[axis] = e.cross(deformation[(axis+1)%3], deformation[(axis+2)%3])
		}
		one := e.constant(1)
		slack := e.div(e.constant(3), squared)
		fade := e.min(one, e.mul(slack, e.constant(kernel.BulkLimit)))
		tension := e.mul(e.mul(bulk, e.mul(fade, fade)), e.plusDot(e.constant(-1), deformation[0], cofactor[0]))
		tension = e.minus(tension, mu, e.min(one, e.mul(slack, e.constant(kernel.ShearLimit))))

		weight := e.mul(at(unsafe.Offsetof(b.Volume), 0), e.min(one, e.mul(limitScale, at(unsafe.Offsetof(b.UnitLimit), 0))))
		weight = e.negate(weight)
		weights := []value{e.mul(weight, mu), e.mul(weight, tension)}
		for axis := range stress {
			stress[axis] = e.hold(e.combine(weights, deformation[axis], cofactor[axis]))
		}
		e.balance(slots, 4, func(corner int) vector {
			return e.combine([]value{grad(corner, 0), grad(corner, 1), grad(corner, 2)}, stress[:]...)
		})
	})
}
