package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

// spokeLoop emits a loop over the spokes of the rings in hand.
type spokeLoop func(label string, body func(slots memory, weight func(term int) value))

func (e *emitter) rings(name string, curved bool) {
	var b kernel.RingBatch
	var s kernel.SpokeBatch
	parameters := "batches []RingBatch, spokes []SpokeBatch"
	if curved {
		parameters += ", tangents []TangentBatch"
	}
	e.beginElements(name, parameters)
	limitScale, bend := e.limitScale(), e.param(unsafe.Offsetof(kernel.Params{}.Bend))
	firsts, sizes := []word{e.sliceBase("spokes")}, []int{int(unsafe.Sizeof(s)), int(unsafe.Sizeof(kernel.TangentBatch{}))}
	if curved {
		firsts = append(firsts, e.sliceBase("tangents"))
	}
	e.eachBatch(unsafe.Sizeof(b), func(batch word) {
		spokes, at := e.read(memory{Base: batch, Disp: int(unsafe.Offsetof(b.Spokes))}), e.lanesOf(batch, 0)
		eachSpoke := func(label string, body func(memory, func(int) value)) {
			var own []word
			for _, first := range firsts {
				own = append(own, e.address(memory{Base: first}))
			}
			e.repeat(label, e.address(memory{Base: spokes}), func() {
				body(e.lanesOf(own[0], 0).slots(0), func(term int) value {
					if term < len(s.Weight) {
						return e.lanesOf(own[0], 0)(unsafe.Offsetof(s.Weight), term)
					}
					return e.lanesOf(own[1], 0)(0, term-len(s.Weight))
				})
				for i, at := range own {
					e.advanceBy(sizes[i], at)
				}
			})
		}
		e.eachPart(func() {
			center := e.hold(e.toVector(e.gather(at.slots(0))))
			var sums []vector
			switch {
			case !curved:
				sums = e.sumSpokes(eachSpoke, "curvature", center, 0, 1, 2)
			case e.roomy():
				sums = e.sumSpokes(eachSpoke, "curvature", center, 0, 1, 2, 3, 4)
			default:
				sums = append(e.sumSpokes(eachSpoke, "curvature", center, 0, 1, 2), e.sumSpokes(eachSpoke, "tangent", center, 3, 4)...)
			}
			if curved {
				sums = e.removeRestCurvature(sums[:3], sums[3:], func(term int) value { return at(unsafe.Offsetof(b.Rest), term) })
			}
			k := e.mul(at(unsafe.Offsetof(b.Area), 0), e.min(bend, e.mul(limitScale, at(unsafe.Offsetof(b.UnitLimit), 0))))
			e.spreadMoments(eachSpoke, at.slots(0), e.negate(k), sums)
		}, append([]word{batch}, firsts...)...)
		for i, first := range firsts {
			e.increase(first, e.times(spokes, sizes[i]))
		}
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
		sums[i] = e.hold(sums[i])
	}
	return sums
}

func (e *emitter) removeRestCurvature(curvatures, tangents []vector, rest func(term int) value) []vector {
	normal := e.cross(tangents[0], tangents[1])
	inverse := e.inverseRoot(e.plusDot(e.constant(kernel.NormalSoftening), normal, normal))
	normal = e.scale(inverse, normal)
	byNormal := each(func(int) value { return e.zero() })
	for term := range curvatures {
		against := e.sub(e.zero(), rest(term))
		excess := e.push(curvatures[term], against, normal)
		e.push(byNormal, against, excess)
		curvatures[term] = e.hold(excess)
	}
	byCross := e.scale(inverse, e.push(byNormal, e.sub(e.zero(), e.dot(normal, byNormal)), normal))
	return append(curvatures[:3:3], e.hold(e.cross(tangents[1], byCross)), e.hold(e.cross(byCross, tangents[0])))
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
			e.apply(subtract, total[axis], total[axis], force[axis])
		}
		e.scatter(e.toRows(force), slots)
	})
	e.scatter(e.toRows(total), centers)
}
