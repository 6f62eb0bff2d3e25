package main

import (
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/drape/drape/physic/internal/kernel"
)

// spokeLoop emits a loop over the spokes of the rings in hand.
type spokeLoop func(label string, body func(slots memory, weight func(term int) value))

func (e *emitter) rings(name string, curved bool) {
	var b kernel.RingBatch
	var s kernel.SpokeBatch
	e.beginElements(name, "batches []RingBatch, spokes []SpokeBatch")
	limitScale, bend := e.limitScale(), e.param(unsafe.Offsetof(kernel.Params{}.Bend))
	first, spoke := sliceBase("spokes"), build.GP64()
	build.MOVQ(first, spoke)
	e.eachBatch(unsafe.Sizeof(b), func(batch reg.Register) {
		for part := range e.parts() {
			at, atSpoke := e.lanesOf(batch, part), e.lanesOf(spoke, part)
			eachSpoke := func(label string, body func(memory, func(int) value)) {
				count := build.GP64()
				build.MOVQ(memory{Base: batch, Disp: int(unsafe.Offsetof(b.Spokes))}, count)
				build.MOVQ(first, spoke)
				repeat(fmt.Sprint(label, part), count, func() {
					body(atSpoke(unsafe.Offsetof(s.Slot), 0), func(term int) value { return atSpoke(unsafe.Offsetof(s.Weight), term) })
					build.ADDQ(operand.U32(unsafe.Sizeof(s)), spoke)
				})
			}
			centers := at(unsafe.Offsetof(b.Center), 0)
			center := e.parkVector(e.toVector(e.gather(centers)))
			sums := e.sumSpokes(eachSpoke, "curvature", center, 0, 1, 2)
			if curved {
				tangents := e.sumSpokes(eachSpoke, "tangent", center, 3, 4)
				sums = e.removeRestCurvature(sums, tangents, func(term int) value { return at(unsafe.Offsetof(b.Rest), term) })
			}
			k := e.mul(at(unsafe.Offsetof(b.Area), 0), e.min(bend, e.mul(limitScale, at(unsafe.Offsetof(b.UnitLimit), 0))))
			e.spreadMoments(eachSpoke, centers, e.negate(k), sums)
		}
		build.MOVQ(spoke, first)
	})
}

// sumSpokes returns, for each term, the weighted sum of the spokes.
func (e *emitter) sumSpokes(eachSpoke spokeLoop, label string, center vector, terms ...int) []vector {
	sums := make([]vector, len(terms))
	for i := range sums {
		sums[i] = each(func(int) value { return e.zero() })
	}
	eachSpoke(label, func(slots memory, weight func(int) value) {
		end := e.toVector(e.gather(slots))
		d := each(func(k int) value { return e.sub(end[k], center[k]) })
		for i, term := range terms {
			e.push(sums[i], weight(term), d)
		}
	})
	for i := range sums {
		sums[i] = e.parkVector(sums[i])
	}
	return sums
}

func (e *emitter) removeRestCurvature(curvatures, tangents []vector, rest func(term int) value) []vector {
	normal := e.cross(tangents[0], tangents[1])
	inverse := e.div(e.constant(1), e.sqrt(e.plusDot(e.constant(kernel.NormalSoftening), normal, normal)))
	normal = e.scale(inverse, normal)
	byNormal := each(func(int) value { return e.zero() })
	for term := range curvatures {
		against := e.sub(e.zero(), rest(term))
		excess := e.push(curvatures[term], against, normal)
		e.push(byNormal, against, excess)
		curvatures[term] = e.parkVector(excess)
	}
	byCross := e.scale(inverse, e.push(byNormal, e.sub(e.zero(), e.dot(normal, byNormal)), normal))
	return append(curvatures, e.parkVector(e.cross(tangents[1], byCross)), e.parkVector(e.cross(byCross, tangents[0])))
}

func (e *emitter) spreadMoments(eachSpoke spokeLoop, centers memory, k value, moments []vector) {
	total := each(func(int) value { return e.zero() })
	eachSpoke("force", func(slots memory, weight func(int) value) {
		weights := make([]value, len(moments))
		for term := range weights {
			weights[term] = weight(term)
		}
		force := e.scale(k, e.combine(weights, moments...))
		for axis := range total {
			build.VSUBPS(force[axis], total[axis], total[axis])
		}
		e.scatter(e.toRows(force), slots)
	})
	e.scatter(e.toRows(total), centers)
}
