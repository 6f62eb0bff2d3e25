package main

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/mmcloughlin/avo/gotypes"

	"github.com/drape/drape/physic/internal/kernel"
)

// array is the size in bytes of one property of a batch, and of a line of the cache.
const array = 4 * kernel.Lanes

// field returns the lanes in hand of array number i of a batch's field.
type field func(offset uintptr, i int) memory

// slots returns a corner's slots, which are the first field of a batch.
func (at field) slots(corner int) memory { return at(0, corner) }

func (at field) vector(offset uintptr) vector {
	return each(func(k int) value { return at(offset, k) })
}

func indexed(base, offset word) memory { return memory{Base: base, Index: offset, Scale: 1} }

func addressOf(c gotypes.Component) memory {
	address, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return address.Addr
}

func (e *emitter) pointer(name string) word   { return e.read(addressOf(e.Param(name))) }
func (e *emitter) sliceBase(name string) word { return e.read(addressOf(e.Param(name).Base())) }
func (e *emitter) sliceLen(name string) word  { return e.read(addressOf(e.Param(name).Len())) }
func (e *emitter) argument(name string) value { return e.broadcast(addressOf(e.Param(name))) }

func (e *emitter) begin(name, parameters string, results ...string) {
	e.stride, e.double, e.labels, e.leaf = 4, false, 0, nil
	e.Function(name + e.suffix)
	e.SignatureExpr("func(" + parameters + ")" + strings.Join(results, ""))
	e.Pragma("noescape")
	e.enter()
	e.frame = memory{Base: e.address(e.AllocLocal(array).Offset(array))}
	e.mask(e.frame.Base, -array)
}

// beginElements starts a kernel over the given slices of batches.
func (e *emitter) beginElements(name, batches string) { e.beginBatches(name, batches, "Params") }

func (e *emitter) beginBatches(name, batches, params string) {
	e.begin(name, batches+", x, f []packed, p *"+params)
	e.x, e.f, e.params = e.sliceBase("x"), e.sliceBase("f"), e.pointer("p")
}

// param returns a field of Params, the same in every lane.
func (e *emitter) param(offset uintptr) value {
	return e.uniform(memory{Base: e.params, Disp: int(offset)})
}

func (e *emitter) limitScale() value { return e.param(unsafe.Offsetof(kernel.Params{}.LimitScale)) }

// lanesOf addresses part of the batch at base.
func (e *emitter) lanesOf(base word, part int) field { return e.lanesAt(memory{Base: base}, part) }

func (e *emitter) lanesAt(batch memory, part int) field {
	return func(offset uintptr, i int) memory { return batch.Offset(int(offset) + i*array + 4*e.width*part) }
}

// parts is the number of registers that a batch fills.
func (e *emitter) parts() int { return kernel.Lanes / e.width }

// eachPart emits a loop over the parts of some batches, in which part 0 of each is the one in hand.
func (e *emitter) eachPart(body func(), batches ...word) {
	if e.parts() == 1 {
		body()
		return
	}
	e.repeat("part", e.integer(e.parts()), func() {
		body()
		for _, batch := range batches {
			e.advanceBy(4*e.width, batch)
		}
	})
	for _, batch := range batches {
		e.advanceBy(-array, batch)
	}
}

// eachBatch ends a kernel with a loop over its batches.
func (e *emitter) eachBatch(size uintptr, body func(batch word)) {
	batch := e.sliceBase("batches")
	e.repeat("batch", e.sliceLen("batches"), func() {
		body(batch)
		e.advanceBy(int(size), batch)
	})
	e.leave()
}

// stage does part of the work on a register's worth of elements. It is given slots
// that hold what the stages before have handed on.
type stage func(at field, carried []value)

// hand stores some values in a stage's slots.
func (e *emitter) hand(slots []value, values ...value) {
	for k, v := range values {
		e.store(v, slots[k].(memory))
	}
}

// pipeline ends a kernel with a loop in which each stage works one batch behind
// the last. An element's work is one long chain of square roots and divisions;
// cut up like this, the processor always has something else to do meanwhile.
func (e *emitter) pipeline(size uintptr, mostCarried int, stages ...stage) {
	// The batches in flight take turns at a ring of slots, so that a value can pass through a stage unmoved.
	const ringSize = 4
	turn := mostCarried * array
	batch, left, turns, ring := e.sliceBase("batches"), e.sliceLen("batches"), e.integer(0), e.local(ringSize*turn)
	e.Label("batch")
	// The stages take turns at each part, so that work for the divider does not come all at once.
	for step := range e.parts() * len(stages) {
		part, behind := step/len(stages), step%len(stages)
		skip := fmt.Sprint("skip", step)
		if behind == len(stages)-1 {
			e.jumpIfLess(left, 1-behind, "done")
		} else {
			e.jumpIfLess(left, 1-behind, skip)
		}
		e.jumpIfLess(turns, behind, skip)
		place := e.address(memory{Base: turns, Disp: -behind})
		e.mask(place, ringSize-1)
		slot, carried := e.lanesOf(e.address(indexed(ring.Base, e.times(place, turn)).Offset(ring.Disp)), part), make([]value, mostCarried)
		for k := range carried {
			carried[k] = slot(0, k)
		}
		stages[behind](e.lanesAt(memory{Base: batch, Disp: -behind * int(size)}, part), carried)
		e.Label(skip)
	}
	e.advanceBy(int(size), batch)
	e.advanceBy(1, turns)
	e.advanceBy(-1, left)
	e.jump("batch")
	e.Label("done")
	e.leave()
}

// stream emits a loop over equally long slices of packed vectors: whole registers first, and then one vector at a time.
func (e *emitter) stream(names []string, body func(at []memory)) {
	at, offset, left := make([]memory, len(names)), e.integer(0), e.sliceLen(names[0])
	for i, name := range names {
		at[i] = indexed(e.sliceBase(name), offset)
	}
	loop := func() {
		label := fmt.Sprint("by", e.width/4)
		e.Label(label)
		e.jumpIfLess(left, e.width/4, label+"Done")
		body(at)
		e.advanceBy(4*e.width, offset)
		e.advanceBy(-e.width/4, left)
		e.jump(label)
		e.Label(label + "Done")
	}
	loop()
	if e.width > 4 {
		e.narrowly(loop)
	}
}
