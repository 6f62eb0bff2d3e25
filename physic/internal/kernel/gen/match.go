package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

// Two features meet if, along each direction, some vertex of one is within reach of some vertex of the other.
// So only vertices are compared. Each of the first leaf's gets a row: for each direction, a short with the bits
// of the second's features that it reaches. A feature's row is the union of its vertices', and it meets what is in all
// of that row's shorts. There is no branch to mispredict, which makes this several times quicker than the twin's way.

// A row's parts, for each set of bits: the shorts, and then a mask that in some short lacks the features with the same vertex.
const setSize, rowSize = 2 * volumeSize, 4 * volumeSize

// matcher holds what the stages of a kernel share.
type matcher struct {
	*emitter
	sets []uintptr // of the second leaf's cluster
	rows memory
}

func (e *emitter) clusterOf(leaf word) memory {
	return memory{Base: e.read(memory{Base: leaf, Disp: int(unsafe.Offsetof(kernel.Leaf{}.Cluster))})}
}

func (e *emitter) match(name string, piercing bool) {
	var c kernel.Cluster
	e.begin(name, "out *Matches, a, b *Leaf, m *Motion, steps uint32")
	m := matcher{e, []uintptr{unsafe.Offsetof(c.EdgesAt), unsafe.Offsetof(c.FacesAt)}, e.local((kernel.ClusterVertices + 1) * rowSize)}
	if piercing {
		m.sets = m.sets[1:]
	}
	m.fillRows()
	out, cluster := memory{Base: e.pointer("out")}, e.clusterOf(e.pointer("a"))
	rowsOf := func(list uintptr, corners, i, set int) (rows []memory) {
		for k := range corners {
			row := e.times(e.read8(cluster.Offset(int(list)+corners*i+k)), rowSize)
			rows = append(rows, indexed(m.rows.Base, row).Offset(m.rows.Disp+set*setSize))
		}
		return rows
	}
	m.reduce(out, func(i int) []memory { return rowsOf(unsafe.Offsetof(c.Edges), 2, i, 0) })
	if !piercing {
		m.reduce(out.Offset(int(unsafe.Offsetof(kernel.Matches{}.Vertices))), func(i int) []memory {
			if i < kernel.ClusterTriangles {
				return []memory{m.rows.Offset(i*rowSize + setSize)}
			}
			return rowsOf(unsafe.Offsetof(c.Triangles), 3, i-kernel.ClusterTriangles, 1)
		})
	}
	e.leave()
}

// fillRows compares every vertex with every other. The row after the last is for edges that are not there.
func (e matcher) fillRows() {
	_, _, before, after := e.motion()
	second := memory{Base: e.pointer("b")}
	cluster := e.clusterOf(second.Base)
	var volumes [kernel.ClusterVertices][2]volume
	var bits [kernel.ClusterVertices][]value
	for j := range volumes {
		slot := e.read32(second.Offset(4 * j))
		volumes[j] = [2]volume{e.volumeOf(before, slot).each(e.park), e.volumeOf(after, slot).each(e.park)}
		for _, set := range e.sets {
			bits[j] = append(bits[j], e.park(e.broadcast(cluster.Offset(int(set)+4*j))))
		}
	}
	e.storeVolume(e.volumeAt(e.rows).each(func(value) value { return e.zero() }), e.rows.Offset(kernel.ClusterVertices*rowSize))

	steps := e.inRegister(e.argument("steps"))
	ones, first, row := e.do(equalIntegers, steps, steps), e.pointer("a"), memory{Base: e.address(e.rows)}
	e.repeat("vertex", e.read8(e.clusterOf(first).Offset(int(unsafe.Offsetof(kernel.Cluster{}.VertexCount)))), func() {
		slot := e.read32(memory{Base: first})
		lowered := func(part value) value { return e.do(subtractShorts, part, steps) }
		start, finish := e.volumeOf(before, slot).each(lowered), e.volumeOf(after, slot).each(lowered)
		for part := range start {
			reached := make([]value, len(e.sets))
			for j, other := range &volumes {
				apart := e.do(and, e.do(greaterShorts, start[part], other[0][part]), e.do(greaterShorts, finish[part], other[1][part]))
				for set := range reached {
					reached[set] = e.combined(or, reached[set], e.do(andNot, bits[j][set], apart))
				}
			}
			for set, shorts := range reached {
				e.store(shorts, row.Offset(set*setSize+4*e.width*part))
			}
		}
		own, touching := e.inRegister(e.broadcast(memory{Base: first})), make([]value, len(e.sets))
		for j := 0; j < kernel.ClusterVertices; j += e.width {
			from := 4 * min(j, kernel.ClusterVertices-e.width)
			same := e.do(equalIntegers, own, second.Offset(from))
			for set, offset := range e.sets {
				touching[set] = e.combined(or, touching[set], e.do(and, same, cluster.Offset(int(offset)+from)))
			}
		}
		for set, shorts := range touching {
			e.store(e.do(andNot, ones, shorts), row.Offset(set*setSize+volumeSize))
		}
		e.advanceBy(4, first)
		e.advanceBy(rowSize, row.Base)
	})
}

// reduce stores the bits of sixteen features, each of which has some rows.
func (e matcher) reduce(out memory, rowsOf func(feature int) []memory) {
	// common returns, for each of some features in a row, lanes whose intersection is its bits.
	var common func(first, count int) value
	common = func(first, count int) value {
		if count == 1 {
			return e.union(rowsOf(first))
		}
		a, b := common(first, count/2), common(first+count/2, count/2)
		if count > 4 {
			return e.do(and, e.do(evenQuarters, a, b), e.do(oddQuarters, a, b))
		}
		return e.do(and, e.do(evenLanes, a, b), e.do(oddLanes, a, b))
	}
	folded := func(first int) value {
		v := common(first, e.width)
		return e.do(and, v, e.do(highShorts, v, nil))
	}
	for first := 0; first < 16; first += 2 * e.width {
		e.store(e.do(packShorts, folded(first), folded(first+e.width)), out.Offset(2*first))
	}
}

// union returns a feature's row, in one register.
func (e matcher) union(rows []memory) (all value) {
	for offset := 0; offset < volumeSize; offset += 4 * e.width {
		var part value
		for _, row := range rows {
			part = e.combined(or, part, row.Offset(offset))
		}
		all = e.combined(and, all, part)
	}
	for _, row := range rows {
		all = e.do(and, all, row.Offset(volumeSize))
	}
	return all
}
