package main

import (
	"fmt"
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

const tileSize, segmentSize = int(unsafe.Sizeof(kernel.Tile{})), int(unsafe.Sizeof(kernel.Segment{}))

// entry addresses a row of a tile's column, or of a segment as column 0.
func entry(tile word, column, row int) memory {
	return memory{Base: tile, Disp: column*array + 4*row}
}

// eachProduct emits a loop over the products, whose partners are of some size and in the named slice.
func (e *emitter) eachProduct(label, partners string, size int, body func(tile, by word)) {
	products, tiles, others := e.sliceBase("products"), e.sliceBase("tiles"), e.sliceBase(partners)
	address := func(offset uintptr, base word, size int) word {
		return e.address(indexed(base, e.times(e.read32(memory{Base: products, Disp: int(offset)}), size)))
	}
	var p kernel.Product
	e.repeat(label, e.sliceLen("products"), func() {
		body(address(unsafe.Offsetof(p.Tile), tiles, tileSize), address(unsafe.Offsetof(p.By), others, size))
		e.advanceBy(int(unsafe.Sizeof(p)), products)
	})
}

// column loads a whole column, in as many registers as that takes.
func (e *emitter) column(tile word, column int) (parts []value) {
	for part := range e.parts() {
		parts = append(parts, e.load(entry(tile, column, part*e.width)))
	}
	return parts
}

func (e *emitter) storeColumn(parts []value, tile word, column int) {
	for part, v := range parts {
		e.store(v, entry(tile, column, part*e.width))
	}
}

// take takes a multiple of a column from sums.
func (e *emitter) take(sums []value, scale memory, column []value) {
	var by value
	if e.parts() == 1 && isRegister(column[0]) {
		by = e.uniform(scale)
	} else {
		by = e.broadcast(scale)
	}
	for part, sum := range sums {
		e.minus(sum, by, column[part])
	}
}

func (e *emitter) columnInMemory(tile word, column int) (parts []value) {
	for part := range e.parts() {
		parts = append(parts, entry(tile, column, part*e.width))
	}
	return parts
}

// heldColumns is how many of a tile's columns the registers can hold at once.
func (e *emitter) heldColumns() int { return map[int]int{4: 5, 8: 5, 16: kernel.TileSide}[e.width] }

func (e *emitter) columns(tile word, first, count int) (columns [][]value) {
	for j := range count {
		columns = append(columns, e.column(tile, first+j))
	}
	return columns
}

// eliminate keeps as many of out's columns as it can in registers, through all the products.
func (e *emitter) eliminate() {
	e.begin("eliminate", "out *Tile, tiles []Tile, products []Product")
	out, held := e.pointer("out"), e.heldColumns()
	for first := 0; first < kernel.TileSide; first += held {
		sums := e.columns(out, first, held)
		e.eachProduct(fmt.Sprint("from", first), "tiles", tileSize, func(a, b word) {
			e.repeat(fmt.Sprint("column", first), e.integer(kernel.TileSide), func() {
				column := e.column(a, 0)
				for j, sum := range sums {
					e.take(sum, entry(b, 0, first+j), column)
				}
				e.advanceBy(array, a)
				e.advanceBy(array, b)
			})
		})
		for j, sum := range sums {
			e.storeColumn(sum, out, first+j)
		}
	}
	e.leave()
}

// reduce returns the next column of a tile, less the part of those that are done.
func (e *emitter) reduce(t, by word, done [][]value) []value {
	sums := e.column(t, len(done))
	for k, column := range done {
		e.take(sums, entry(by, k, len(done)), column)
	}
	return sums
}

// keep stores the next column, and adds it to those that are done: in its register, if there are enough.
func (e *emitter) keep(done [][]value, column []value, t word) [][]value {
	e.storeColumn(column, t, len(done))
	if e.parts() > 1 {
		column = e.columnInMemory(t, len(done))
	}
	return append(done, column)
}

func (e *emitter) scaleAndFlush(column []value, scale, flush value) []value {
	for part, v := range column {
		column[part] = e.sub(e.add(e.mul(v, scale), flush), flush)
	}
	return column
}

func (e *emitter) cholesky() {
	e.begin("cholesky", "t *Tile")
	t, flush := e.pointer("t"), e.load(e.constant(kernel.Flush))
	var done [][]value
	for j := range kernel.TileSide {
		column := e.reduce(t, t, done)
		e.storeColumn(column, t, j)
		scale := e.inverseRoot(e.broadcast(entry(t, j, j)))
		e.storeFirst(scale, entry(t, kernel.TileSide, j))
		done = e.keep(done, e.scaleAndFlush(column, scale, flush), t)
	}
	e.leave()
}

func (e *emitter) divide() {
	e.begin("divide", "t, by *Tile")
	t, by, flush := e.pointer("t"), e.pointer("by"), e.load(e.constant(kernel.Flush))
	// Each column is taken from all the later ones as soon as it is done, so that they do not wait for each other.
	held := e.heldColumns()
	for first := 0; first < kernel.TileSide; first += held {
		sums := e.columns(t, first, held)
		for k := range first + held {
			var column []value
			if k < first {
				column = e.column(t, k)
			} else {
				column = e.scaleAndFlush(sums[k-first], e.broadcast(entry(by, kernel.TileSide, k)), flush)
				e.storeColumn(column, t, k)
			}
			for j := max(first, k+1); j < first+held; j++ {
				e.take(sums[j-first], entry(by, k, j), column)
			}
		}
	}
	e.leave()
}

const substituteParameters = "out *Segment, tiles []Tile, x []Segment, products []Product"

func (e *emitter) substitute() {
	e.begin("substitute", substituteParameters)
	out := e.pointer("out")
	sums := make([][]value, kernel.TileNodes) // several, so that no addition waits for the last
	sums[0] = e.column(out, 0)
	for i := 1; i < len(sums); i++ {
		for range e.parts() {
			sums[i] = append(sums[i], e.zero())
		}
	}
	e.eachProduct("product", "x", segmentSize, func(tile, by word) {
		for k := range kernel.TileSide {
			e.take(sums[k%len(sums)], entry(by, 0, k), e.columnInMemory(tile, k))
		}
	})
	for _, other := range sums[1:] {
		for part, v := range other {
			sums[0][part] = e.add(sums[0][part], v)
		}
	}
	e.storeColumn(sums[0], out, 0)
	e.leave()
}

// substituteTransposed sums lane by lane through all the products, and across the lanes only at the end.
func (e *emitter) substituteTransposed() {
	e.begin("substituteTransposed", substituteParameters)
	out := e.pointer("out")
	for first := 0; first < kernel.Lanes; first += e.width {
		sums := make([]value, e.width)
		for k := range sums {
			sums[k] = e.zero()
		}
		e.eachProduct(fmt.Sprint("from", first), "x", segmentSize, func(tile, by word) {
			x := e.column(by, 0)
			for k, sum := range sums {
				for part, v := range e.columnInMemory(tile, first+k) {
					e.plus(sum, x[part], v)
				}
			}
		})
		e.store(e.sub(entry(out, 0, first), e.totals(sums)), entry(out, 0, first))
	}
	e.leave()
}

// totals returns a register whose lane k is the sum of the lanes of values[k].
func (e *emitter) totals(values []value) value {
	for round := 0; len(values) > 1; round++ {
		evens, odds := evenLanes, oddLanes
		if round >= 2 {
			evens, odds = evenQuarters, oddQuarters
		}
		for k := range len(values) / 2 {
			a, b := values[2*k], values[2*k+1]
			values[k] = e.add(e.do(evens, a, b), e.do(odds, a, b))
		}
		values = values[:len(values)/2]
	}
	return values[0]
}
