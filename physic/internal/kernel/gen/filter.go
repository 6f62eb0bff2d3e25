package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

// across combines a register's lanes, and gives the result in each.
func (e *emitter) across(op operation, v value) value {
	if e.width > 4 {
		v = e.do(op, v, e.do(swapQuarters, v, nil))
	}
	for range 2 {
		v = e.do(op, e.do(evenLanes, v, v), e.do(oddLanes, v, v))
	}
	return v
}

func (e *emitter) cone() {
	e.begin("cone", "out *Cone, l *Leaf, m *Motion")
	e.stride, e.leaf = 3, e.pointer("l")
	start, finish, _, _ := e.motion()
	triangles := e.clusterOf(e.leaf).Offset(int(unsafe.Offsetof(kernel.Cluster{}.Triangles)))
	var controls []vector
	var axis vector
	for lane := 0; lane < kernel.ClusterTriangles; lane += e.width {
		edgesIn := func(x word) (vector, vector) {
			e.x = x
			edges := e.edges(func(corner int) memory { return triangles.Offset(lane*e.stride + corner) }, 3)
			return edges[0], edges[1]
		}
		e1, e2 := edgesIn(start)
		first := e.parkVector(e.cross(e1, e2))
		e1, e2 = e.parkVector(e1), e.parkVector(e2)
		f1, f2 := edgesIn(finish)
		last, middle := e.parkVector(e.cross(f1, f2)), e.sum(e.cross(e1, f2), e.cross(f1, e2))
		controls = append(controls, first, middle, last)
		if lane > 0 {
			middle = e.sum(axis, middle)
		}
		axis = middle
	}
	axis = each(func(k int) value { return e.across(add, axis[k]) })
	axis = e.scale(e.inverseRoot(e.plusDot(e.constant(kernel.Tinier), axis, axis)), axis)
	cosine := e.constant(1)
	for _, n := range controls {
		along := e.dot(n, axis)
		cosine = e.min(cosine, e.div(e.mul(along, e.max(along, e.negate(along))), e.plusDot(e.constant(kernel.Tinier), n, n)))
	}
	out := memory{Base: e.pointer("out")}
	for k, v := range append(axis[:], e.across(least, cosine)) {
		e.storeFirst(v, out.Offset(4*k))
	}
	e.leave()
}

func (e *emitter) less(a, b value) value { return e.do(greater, b, a) }

func (e *emitter) unit(t value) value { return e.max(e.min(t, e.constant(1)), e.constant(0)) }

// products are the dot products of a pair's three sides.
type products struct{ aa, ab, bb, ra, rb, det value }

func (e *emitter) products(r, a, b vector) (p products) {
	tiny := e.constant(kernel.Tinier)
	p = products{aa: e.plusDot(tiny, a, a), ab: e.dot(a, b), bb: e.plusDot(tiny, b, b), ra: e.dot(r, a), rb: e.dot(r, b)}
	p.det = e.max(e.minus(e.mul(p.aa, p.bb), p.ab, p.ab), tiny)
	return p
}

func (e *emitter) nearestOnEdges(p products) (s, t value) {
	s = e.unit(e.div(e.minus(e.mul(p.ab, p.rb), p.ra, p.bb), p.det))
	t = e.unit(e.div(e.add(e.mul(p.ab, s), p.rb), p.bb))
	return e.unit(e.div(e.sub(e.mul(p.ab, t), p.ra), p.aa)), t
}

func (e *emitter) nearestOnFace(p products) (s, t value) {
	zero, two := e.constant(0), e.constant(2)
	cost := func(u, v value) value {
		first := e.mul(u, e.plus(e.mul(u, p.aa), two, e.sub(e.mul(v, p.ab), p.ra)))
		return e.plus(first, v, e.minus(e.mul(v, p.bb), two, p.rb))
	}
	third := e.max(e.minus(e.add(p.aa, p.bb), two, p.ab), e.constant(kernel.Tinier))
	t = e.unit(e.div(e.add(e.sub(p.rb, p.ra), e.sub(p.aa, p.ab)), third))
	s = e.sub(e.constant(1), t)
	best := cost(s, t)
	try := func(u, v value) {
		own := cost(u, v)
		better := e.less(own, best)
		s, t, best = e.choose(better, u, s), e.choose(better, v, t), e.min(own, best)
	}
	try(e.unit(e.div(p.ra, p.aa)), zero)
	try(zero, e.unit(e.div(p.rb, p.bb)))
	u, v := e.div(e.minus(e.mul(p.ra, p.bb), p.rb, p.ab), p.det), e.div(e.minus(e.mul(p.rb, p.aa), p.ra, p.ab), p.det)
	inside := e.do(notLess, e.min(e.min(u, v), e.sub(e.constant(1), e.add(u, v))), zero)
	return e.negate(e.choose(inside, u, s)), e.choose(inside, v, t)
}

func (e *emitter) filter(name string, edges bool) {
	var q kernel.Quad
	var p kernel.Filter
	e.begin(name, "out []float32, quads []Quad, m *Motion, p *Filter")
	e.stride, e.params = int(unsafe.Sizeof(q)), e.pointer("p")
	floor, near, mostAhead := e.param(unsafe.Offsetof(p.Floor)), e.param(unsafe.Offsetof(p.Near)), e.param(unsafe.Offsetof(p.MostAhead))
	start, finish, _, _ := e.motion()
	out, quads, left, zero := e.sliceBase("out"), e.sliceBase("quads"), e.sliceLen("quads"), e.constant(0)
	sides := func(x word) (r, a, b vector) {
		e.x = x
		corner := func(k int) memory { return memory{Base: quads, Disp: 4 * k} }
		from := func(origin rows, k int) vector { return e.parkVector(e.toVector(e.gatherFrom(origin, corner(k)))) }
		if !edges {
			origin := e.gather(corner(1))
			return from(origin, 0), from(origin, 2), from(origin, 3)
		}
		a, origin := from(e.gather(corner(0)), 1), e.gather(corner(2))
		return from(origin, 0), a, from(origin, 3)
	}
	e.repeat("group", left, func() {
		e.advanceBy(1-e.width, left) // the loop takes off one more
		r, a, b := sides(finish)
		r0, a0, b0 := sides(start)
		nearest := e.nearestOnFace
		if edges {
			nearest = e.nearestOnEdges
		}
		s, t := nearest(e.products(r, a, b))
		gap := func(r, a, b vector) vector { return e.push(e.push(r, s, a), e.negate(t), b) }
		d := gap(r, a, b)
		moved := e.parkVector(e.difference(d, gap(r0, a0, b0)))
		distance := e.sqrt(e.plusDot(e.constant(kernel.Tinier), d, d))
		n := e.scale(e.div(e.constant(1), distance), d)
		clearance := func(r, a, b vector) value {
			if edges {
				return e.sub(e.add(e.dot(r, n), e.min(e.dot(a, n), zero)), e.max(e.dot(b, n), zero))
			}
			return e.sub(e.dot(r, n), e.max(e.max(e.dot(a, n), e.dot(b, n)), zero))
		}
		slide := e.sqrt(e.dot(moved, moved))
		ahead := e.minus(e.mul(e.constant(kernel.Sliding), slide), e.constant(kernel.Closing), e.min(e.dot(moved, n), zero))
		isNear := e.less(distance, e.add(e.min(ahead, mostAhead), near))
		if edges {
			inner := e.mul(e.mul(s, e.sub(e.constant(1), s)), e.mul(t, e.sub(e.constant(1), t)))
			isNear = e.do(and, isNear, e.less(zero, inner))
		}
		least := e.min(clearance(r, a, b), clearance(r0, a0, b0))
		sure := e.choose(isNear, e.sub(e.constant(-kernel.Tiny), slide), least)
		e.store(e.choose(e.do(notLess, least, floor), sure, e.constant(kernel.Unsure)), memory{Base: out})
		e.advanceBy(e.width*e.stride, quads)
		e.advanceBy(4*e.width, out)
	})
	e.leave()
}
