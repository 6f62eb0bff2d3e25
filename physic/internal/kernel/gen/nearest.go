package main

import (
	"math"
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

const nodeSize = int(kernel.NodeSize)

// node is the address of one.
type node struct{ memory }

func (n node) low() memory   { return n.Offset(int(unsafe.Offsetof(kernel.Node{}.Low))) }
func (n node) high() memory  { return n.Offset(int(unsafe.Offsetof(kernel.Node{}.High))) }
func (n node) below() memory { return n.Offset(int(unsafe.Offsetof(kernel.Node{}.Below))) }
func (n node) after() memory { return n.Offset(int(unsafe.Offsetof(kernel.Node{}.After))) }
func (n node) faces() memory { return n.Offset(int(unsafe.Offsetof(kernel.Node{}.Faces))) }

// eachFace emits a loop over a leaf's.
func (e *emitter) eachFace(n node, faces word, body func(face memory)) {
	face := e.address(indexed(faces, e.read32(n.below())))
	e.repeat("face", e.read32(n.faces()), func() {
		body(memory{Base: face})
		e.advanceBy(int(unsafe.Sizeof(kernel.Face{})), face)
	})
}

func (e *emitter) refit() {
	e.begin("refit", "nodes []Node, faces []Face, x []packed")
	nodes, faces, x, count := e.sliceBase("nodes"), e.sliceBase("faces"), e.sliceBase("x"), e.sliceLen("nodes")
	n := node{memory{Base: e.address(indexed(nodes, e.times(count, nodeSize)))}}
	e.narrowly(func() {
		e.repeat("node", count, func() {
			e.advanceBy(-nodeSize, n.Base)
			low, high := e.load(e.constant(math.MaxFloat32)), e.load(e.constant(-math.MaxFloat32))
			enclose := func(lower, higher value) {
				e.apply(least, low, low, lower)
				e.apply(most, high, high, higher)
			}
			e.jumpIfLess(e.read32(n.faces()), 1, "inner")
			e.eachFace(n, faces, func(face memory) {
				for k := range 3 {
					p := e.load(indexed(x, e.read32(face.Offset(4*k))))
					enclose(p, p)
				}
			})
			e.jump("store")
			e.Label("inner")
			first := memory{Base: e.address(indexed(nodes, e.read32(n.below())))}
			for _, child := range []node{{first}, {first.Offset(nodeSize)}} {
				enclose(child.low(), child.high())
			}
			e.Label("store")
			e.store(low, n.low())
			e.store(high, n.high())
		})
	})
	e.leave()
}

func (e *emitter) nearest() {
	var p kernel.Packet
	e.begin("nearest", "p *Packet, nodes []Node, faces []Face, x []packed")
	packet, nodes, faces, x := e.pointer("p"), e.sliceBase("nodes"), e.sliceBase("faces"), e.sliceBase("x")
	lanes := func(offset uintptr) memory { return memory{Base: packet, Disp: int(offset)} }
	at := each(func(k int) value { return lanes(unsafe.Offsetof(p.At)).Offset(4 * kernel.PacketLanes * k) })
	squared, found := lanes(unsafe.Offsetof(p.Squared)), lanes(unsafe.Offsetof(p.Face))
	everyLane := func(from memory) vector { return each(func(k int) value { return e.broadcast(from.Offset(4 * k)) }) }

	e.repeat("part", e.integer(kernel.PacketLanes/e.width), func() {
		n := node{memory{Base: e.address(memory{Base: nodes})}}
		goTo := func(slot word) {
			e.decrease(n.Base, n.Base)
			e.increase(n.Base, e.address(indexed(nodes, slot)))
			e.jump("node")
		}
		e.Label("node")
		low, high := everyLane(n.low()), everyLane(n.high())
		out := each(func(k int) value { return e.max(e.max(e.sub(low[k], at[k]), e.sub(at[k], high[k])), e.constant(0)) })
		reach := e.add(e.broadcast(n.high().Offset(12)), lanes(unsafe.Offsetof(p.Reach)))
		near := e.less(e.dot(out, out), e.min(e.mul(reach, reach), squared))
		e.jumpIfNone(near, "after")
		e.jumpIfLess(e.read32(n.faces()), 1, "below")
		near = e.park(near)
		e.eachFace(n, faces, func(face memory) {
			corner := func(k int) vector { return everyLane(indexed(x, e.read32(face.Offset(4*k)))) }
			origin := corner(0)
			r, a, b := e.hold(e.difference(at, origin)), e.hold(e.difference(corner(1), origin)), e.hold(e.difference(corner(2), origin))
			s, t := e.nearestOnFace(e.products(r, a, b))
			gap := e.push(e.push(r, s, a), e.negate(t), b)
			own := e.dot(gap, gap)
			nearer := e.do(and, e.less(own, squared), near)
			e.store(e.choose(nearer, own, squared), squared)
			e.store(e.choose(nearer, e.broadcast(face.Offset(12)), found), found)
		})
		e.Label("after")
		after := e.read32(n.after())
		e.jumpIfLess(after, 1, "walked")
		goTo(after)
		e.Label("below")
		goTo(e.read32(n.below()))
		e.Label("walked")
		e.advanceBy(4*e.width, packet)
	})
	e.leave()
}
