package main

import (
	"slices"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"

	"github.com/drape/drape/physic/internal/kernel"
)

const volumeSize = int(unsafe.Sizeof(kernel.Volume{}))

// volume is in as many registers as it takes: one, or its highs and its lows.
type volume []value

// volumeAt leaves it in memory.
func (e *emitter) volumeAt(at memory) (v volume) {
	for offset := 0; offset < volumeSize; offset += 4 * e.width {
		v = append(v, at.Offset(offset))
	}
	return v
}

func (e *emitter) volumeOf(array, slot word) volume {
	at := memory{Base: array, Index: slot, Scale: 2}
	if 4*e.width < volumeSize {
		at = memory{Base: e.address(at)}
	}
	return e.volumeAt(at)
}

func (v volume) each(change func(part value) value) (changed volume) {
	for _, part := range v {
		changed = append(changed, change(part))
	}
	return changed
}

func (e *emitter) storeVolume(v volume, to memory) {
	for i, part := range v {
		e.store(part, to.Offset(4*e.width*i))
	}
}

// enclose grows a volume that is in registers.
func (e *emitter) enclose(v, other volume) {
	for i, part := range v {
		e.apply(mostShorts, part, part, other[i])
	}
}

// opposite puts a volume's lows against another's highs.
func (e *emitter) opposite(v volume) volume {
	if len(v) == 1 {
		return volume{e.do(swapQuarters, v[0], nil)}
	}
	return volume{e.load(v[1]), e.load(v[0])}
}

// motion returns the arrays of the parameter m.
func (e *emitter) motion() (start, end, before, after word) {
	var m kernel.Motion
	base := e.pointer("m")
	array := func(offset uintptr) word { return e.read(memory{Base: base, Disp: int(offset)}) }
	return array(unsafe.Offsetof(m.Start)), array(unsafe.Offsetof(m.End)), array(unsafe.Offsetof(m.Before)), array(unsafe.Offsetof(m.After))
}

func (e *emitter) quantise() {
	var directions [3]memory
	for axis, parts := range kernel.Directions() {
		var lanes []operand.Constant
		for _, part := range parts {
			lanes = append(lanes, operand.F32(part))
		}
		directions[axis] = e.table(lanes...)
	}
	e.begin("quantise", "out []Volume, x []packed, grid *Grid")
	grid, out, x := memory{Base: e.pointer("grid")}, e.sliceBase("out"), e.sliceBase("x")
	center := each(func(k int) value { return e.inRegister(e.broadcast(grid.Offset(4 * k))) })
	var alongs []vector
	for first := 0; first < len(kernel.Directions()[0]); first += e.width {
		alongs = append(alongs, e.scale(e.broadcast(grid.Offset(12)), each(func(k int) value { return directions[k].Offset(4 * first) })))
	}
	top := e.do(truncate, e.constant(kernel.GridSteps), nil)
	e.repeat("vertex", e.sliceLen("out"), func() {
		offset := e.difference(each(func(k int) value { return e.broadcast(memory{Base: x, Disp: 4 * k}) }), center)
		var highs, lows, packed volume
		for _, along := range alongs {
			high := e.max(e.min(e.plusDot(e.constant(kernel.GridSteps/2), offset, along), e.constant(kernel.GridSteps)), e.constant(0))
			high = e.do(truncate, high, nil)
			highs, lows = append(highs, high), append(lows, e.do(subtractIntegers, top, high))
		}
		for pair := range slices.Chunk(slices.Concat(highs, lows), 2) {
			packed = append(packed, e.do(packShorts, pair[0], pair[1]))
		}
		e.storeVolume(packed, memory{Base: out})
		e.advanceBy(16, x)
		e.advanceBy(volumeSize, out)
	})
	e.leave()
}

func (e *emitter) bound() {
	var b kernel.Bounds
	e.begin("bound", "out *Bounds, vertices []Slot, m *Motion")
	start, finish, before, after := e.motion()
	vertices, out := e.sliceBase("vertices"), memory{Base: e.pointer("out")}
	empty := func(value) value { return e.zero() }
	first, last := e.volumeAt(out).each(empty), e.volumeAt(out).each(empty)
	lowest, highest := e.load(e.constant(1e30)), e.load(e.constant(-1e30))
	e.repeat("vertex", e.sliceLen("vertices"), func() {
		slot := e.read32(memory{Base: vertices})
		e.enclose(first, e.volumeOf(before, slot))
		e.enclose(last, e.volumeOf(after, slot))
		e.narrowly(func() {
			move := e.sub(indexed(finish, slot), indexed(start, slot))
			e.apply(least, lowest, lowest, move)
			e.apply(most, highest, highest, move)
		})
		e.advanceBy(4, vertices)
	})
	e.storeVolume(first, out)
	e.storeVolume(last, out.Offset(volumeSize))
	e.storeVector(lowest, out.Offset(int(unsafe.Offsetof(b.Least))))
	e.storeVector(highest, out.Offset(int(unsafe.Offsetof(b.Most))))
	e.leave()
}

func (e *emitter) meeting() {
	e.begin("meeting", "out, list []int32, bounds []Bounds, grown *Sweep", "int")
	grown, out, list, bounds := memory{Base: e.pointer("grown")}, e.sliceBase("out"), e.sliceBase("list"), e.sliceBase("bounds")
	start, finish := e.opposite(e.volumeAt(grown)), e.opposite(e.volumeAt(grown.Offset(volumeSize)))
	count, one := e.integer(0), e.integer(1)
	e.repeat("bounds", e.sliceLen("list"), func() {
		i := e.read32(memory{Base: list})
		other := memory{Base: e.address(indexed(bounds, e.times(i, int(unsafe.Sizeof(kernel.Bounds{})))))}
		// Every short has its top bit set if the two meet.
		var all value
		for k := range start {
			all = e.combined(and, all, e.do(or, e.do(addShorts, start[k], e.volumeAt(other)[k]), e.do(addShorts, finish[k], e.volumeAt(other.Offset(volumeSize))[k])))
		}
		e.write32(i, memory{Base: out})
		e.keepIf(all, 4, out, count, one)
		e.advanceBy(4, list)
	})
	e.write(count, addressOf(e.ReturnIndex(0)))
	e.leave()
}
