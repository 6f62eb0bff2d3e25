package main

import (
	"fmt"
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

func (e *emitter) strike(at field, corners int, impulse vector) {
	var b kernel.ContactBatch
	whole := e.toRows(impulse)
	for corner := range corners {
		var part rows
		for row := range part {
			part[row] = e.mul(whole[row], e.spread(at(unsafe.Offsetof(b.Share), corner), row))
		}
		e.scatter(part, at(unsafe.Offsetof(b.Slot), corner))
	}
}

// weighted returns the contacts' weighted sums over an array.
func (e *emitter) weighted(at field, corners int, array word) vector {
	var b kernel.ContactBatch
	var sum rows
	e.x = array
	for corner := range corners {
		for row := range sum {
			weight, vertices := e.spread(at(unsafe.Offsetof(b.Weight), corner), row), e.gatherRow(at(unsafe.Offsetof(b.Slot), corner), row)
			sum[row] = e.accumulate(sum[row], weight, vertices)
		}
	}
	return e.toVector(sum)
}

// ifAny emits work that is passed over if no lane of a value is above zero.
func (e *emitter) ifAny(v value, work func()) {
	if e.width == 16 { // its comparisons go to registers of another kind
		work()
		return
	}
	e.labels++
	label := fmt.Sprint("none", e.labels)
	e.jumpIfNone(e.do(greater, v, e.constant(0)), label)
	work()
	e.Label(label)
}

func (e *emitter) contacts(name string, corners int) {
	var b kernel.ContactBatch
	var p kernel.Substep
	e.beginBatches("warmStart"+name, "batches []ContactBatch", "Substep")
	carried, leak := e.param(unsafe.Offsetof(p.WarmShare)), e.param(unsafe.Offsetof(p.MostLeak))
	e.pipeline(unsafe.Sizeof(b), 0, func(at field, _ []value) {
		last := e.load(at(unsafe.Offsetof(b.Push), 0))
		e.ifAny(last, func() {
			push := e.max(e.mul(carried, last), e.sub(last, e.mul(leak, at(unsafe.Offsetof(b.Mass), 0))))
			e.store(push, at(unsafe.Offsetof(b.Push), 0))
			e.strike(at, corners, e.push(at.vector(unsafe.Offsetof(b.Shear)), push, at.vector(unsafe.Offsetof(b.Normal))))
		})
	})

	e.beginBatches("solve"+name, "batches []ContactBatch", "Substep")
	positions := e.x
	inverseH, elapsed := e.param(unsafe.Offsetof(p.InverseH)), e.param(unsafe.Offsetof(p.Elapsed))
	recovery, mostRecovery := e.param(unsafe.Offsetof(p.Recovery)), e.param(unsafe.Offsetof(p.MostRecovery))
	// Positions do not change meanwhile, so their part can run a batch ahead.
	leastSpeed := func(at field, out []value) {
		place := e.push(e.weighted(at, corners, positions), elapsed, at.vector(unsafe.Offsetof(b.Drift)))
		overlap := e.negate(e.plusDot(at(unsafe.Offsetof(b.Offset), 0), place, at.vector(unsafe.Offsetof(b.Normal))))
		e.hand(out, e.min(e.min(e.mul(overlap, inverseH), e.mul(overlap, recovery)), mostRecovery))
	}
	// All parts of a batch are read before any is written, so that they can overlap.
	var impulses []vector
	var fields []field
	var pushes []value
	correct := func(at field, in []value) {
		normal, drift := at.vector(unsafe.Offsetof(b.Normal)), at.vector(unsafe.Offsetof(b.Drift))
		oldPush, oldShear, mass := at(unsafe.Offsetof(b.Push), 0), at.vector(unsafe.Offsetof(b.Shear)), at(unsafe.Offsetof(b.Mass), 0)
		own := e.weighted(at, corners, e.f)
		velocity := each(func(k int) value { return e.add(own[k], drift[k]) })
		separating := e.dot(velocity, normal)
		push := e.min(e.max(e.plus(oldPush, mass, e.sub(in[0], separating)), e.constant(0)), at(unsafe.Offsetof(b.Most), 0))
		shear := each(func(k int) value { return e.minus(oldShear[k], mass, e.minus(velocity[k], separating, normal[k])) })
		most := e.mul(push, at(unsafe.Offsetof(b.Friction), 0))
		shear = e.scale(e.min(e.constant(1), e.overRoot(most, e.plusDot(e.constant(kernel.Tinier), shear, shear))), shear)
		impulses, fields = append(impulses, e.push(e.difference(shear, oldShear), e.sub(push, oldPush), normal)), append(fields, at)
		pushes = append(pushes, e.park(e.max(push, oldPush)))
		e.store(push, oldPush)
		for k := range shear {
			e.store(shear[k], at(unsafe.Offsetof(b.Shear), k))
		}
		for part := 0; len(impulses) == e.parts() && part < len(impulses); part++ {
			e.ifAny(pushes[part], func() { e.strike(fields[part], corners, impulses[part]) })
		}
	}
	e.pipeline(unsafe.Sizeof(b), 1, leastSpeed, correct)
}
