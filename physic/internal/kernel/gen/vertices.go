package main

// rows holds a packed vector for each lane: register r has lanes r, r+4, r+8
// and r+12, which is the order that a transposition within 128 bits needs.
type rows [4]value

// vertex returns the address of one lane's vertex in an array.
func (e *emitter) vertex(array word, slots memory, lane int) memory {
	slot := slots.Offset(e.stride * lane)
	if e.leaf != nil {
		slot = memory{Base: e.leaf, Index: e.read8(slot), Scale: 4}
	}
	return indexed(array, e.read32(slot))
}

// row returns the addresses of a row's vertices.
func (e *emitter) row(array word, slots memory, row int) (quarters []memory) {
	for lane := row; lane < e.width; lane += 4 {
		quarters = append(quarters, e.vertex(array, slots, lane))
	}
	return quarters
}

func (e *emitter) gatherRow(slots memory, row int) value { return e.join(e.row(e.x, slots, row)...) }

func (e *emitter) gather(slots memory) (positions rows) {
	for row := range positions {
		positions[row] = e.gatherRow(slots, row)
	}
	return positions
}

// gatherFrom returns the offsets of the vertices from origins.
func (e *emitter) gatherFrom(origins rows, slots memory) (offsets rows) {
	for row := range offsets {
		offsets[row] = e.sub(e.gatherRow(slots, row), origins[row])
	}
	return offsets
}

// scatter adds to each lane's force, one lane at a time.
func (e *emitter) scatter(forces rows, slots memory) {
	for lane := range e.width {
		target, force := e.vertex(e.f, slots, lane), e.quarter(forces[lane%4], lane/4)
		e.narrowly(func() { e.store(e.add(force, target), target) })
	}
}

func (e *emitter) toVector(r rows) vector {
	xy01, z01 := e.do(interleaveLow, r[0], r[1]), e.do(interleaveHigh, r[0], r[1])
	xy23, z23 := e.do(interleaveLow, r[2], r[3]), e.do(interleaveHigh, r[2], r[3])
	z := e.do(lowPairs, z01, z23)
	return vector{e.do(lowPairs, xy01, xy23), e.do(highPairs, xy01, xy23), z}
}

// toRows sets W to zero.
func (e *emitter) toRows(v vector) rows {
	xy01, xy23 := e.do(interleaveLow, v[0], v[1]), e.do(interleaveHigh, v[0], v[1])
	z01, z23 := e.do(interleaveLow, v[2], e.constant(0)), e.do(interleaveHigh, v[2], e.constant(0))
	return rows{e.do(lowPairs, xy01, z01), e.do(highPairs, xy01, z01), e.do(lowPairs, xy23, z23), e.do(highPairs, xy23, z23)}
}

// total combines a register's packed vectors, and gives the result in its first quarter.
func (e *emitter) total(op operation, v value) value {
	for quarters := e.width / 4; quarters > 1; quarters /= 2 {
		odds := e.do(oddQuarters, v, v)
		if quarters > 2 {
			v = e.do(evenQuarters, v, v)
		}
		v = e.do(op, v, odds)
	}
	return v
}

// storeVector stores a register's first quarter.
func (e *emitter) storeVector(v value, to memory) { e.narrowly(func() { e.store(v, to) }) }

// balance applies a force to each corner from 1 up, and their reaction to corner 0.
func (e *emitter) balance(slots func(corner int) memory, corners int, force func(corner int) vector) {
	var reaction rows
	for corner := 1; corner < corners; corner++ {
		own := e.toRows(force(corner))
		e.scatter(own, slots(corner))
		for row := range reaction {
			if corner == 1 {
				reaction[row] = e.negate(own[row])
			} else {
				reaction[row] = e.sub(reaction[row], own[row])
			}
		}
	}
	e.scatter(reaction, slots(0))
}
