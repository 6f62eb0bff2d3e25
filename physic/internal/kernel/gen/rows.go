package main

// wideSize is the size of three float64s. They fill most of an AVX2 register, so AVX-512 has nothing to add.
const wideSize = 24

// eachRow ends a kernel with a loop over a sparse matrix whose entries are of some size and in the named slice.
// A row starts with begin, passes each entry and its vector to add, and ends with finish.
func (e *emitter) eachRow(name string, size int, begin func(), add func(entry, by memory), finish func(out memory)) {
	out, starts, v := e.sliceBase("out"), e.sliceBase("starts"), e.sliceBase("v")
	first := e.read32(memory{Base: starts})
	columns, entries := e.address(indexed(e.sliceBase("columns"), e.times(first, 4))), e.address(indexed(e.sliceBase(name), e.times(first, size)))
	e.repeat("row", e.sliceLen("out"), func() {
		count := e.read32(memory{Base: starts, Disp: 4})
		e.decrease(count, e.read32(memory{Base: starts}))
		begin()
		e.repeat("entry", count, func() {
			add(memory{Base: entries}, memory{Base: e.address(indexed(v, e.times(e.read32(memory{Base: columns}), wideSize)))})
			e.advanceBy(4, columns)
			e.advanceBy(size, entries)
		})
		finish(memory{Base: out})
		e.advanceBy(4, starts)
		e.advanceBy(wideSize, out)
	})
	e.leave()
}

// pieces returns the offsets of the registers that cover three float64s. In registers of two, both have Y.
func (e *emitter) pieces() []int {
	if e.width == 4 {
		return []int{0, 8}
	}
	return []int{0}
}

func (e *emitter) blockRows() {
	e.begin("blockRows", "out []wide, starts, columns []int32, blocks []block, v []wide")
	e.double = true
	sums := make([]vector, len(e.pieces()))
	e.eachRow("blocks", 3*wideSize, func() {
		for i := range sums {
			sums[i] = each(func(int) value { return e.zero() })
		}
	}, func(block, by memory) {
		for k := range 3 {
			scale := e.broadcast(by.Offset(8 * k))
			for i, offset := range e.pieces() {
				e.plus(sums[i][k], scale, block.Offset(wideSize*k+offset))
			}
		}
	}, func(out memory) {
		for i, offset := range e.pieces() {
			total := e.add(e.add(sums[i][0], sums[i][1]), sums[i][2])
			e.storeVector(total, out.Offset(offset))
			if e.width > 4 {
				e.storeFirst(e.quarter(total, 1), out.Offset(16))
			}
		}
	})
}

// scalarRows is narrow, because nothing may be read past the last vector.
func (e *emitter) scalarRows() {
	e.begin("scalarRows", "out []wide, starts, columns []int32, weights []float64, v, own []wide, scale float64")
	e.double = true
	e.narrowly(func() {
		own, scale := e.sliceBase("own"), e.argument("scale")
		var sums, origins [2]value
		e.eachRow("weights", 8, func() {
			for i, offset := range e.pieces() {
				sums[i], origins[i] = e.zero(), e.load(memory{Base: own, Disp: offset})
			}
			e.advanceBy(wideSize, own)
		}, func(weight, by memory) {
			both := e.broadcast(weight)
			for i, offset := range e.pieces() {
				e.minus(sums[i], both, e.sub(origins[i], by.Offset(offset)))
			}
		}, func(out memory) {
			xy, yz := e.plus(out, scale, sums[0]), e.plus(out.Offset(8), scale, sums[1])
			e.store(xy, out)
			e.store(yz, out.Offset(8))
		})
	})
}
