package delaunay

import "math"

// mesh is a triangulation as half-edges. Triangle t has those from 3t to 3t + 2, counter-clockwise.
type mesh struct {
	points []Point
	from   []int32 // per half-edge, the vertex that it leaves
	twin   []int32 // likewise, the one that runs back; -1 on the outline
	stack  []int32
}

func next(e int32) int32 { return e - e%3 + (e+1)%3 }

func previous(e int32) int32 { return e - e%3 + (e+2)%3 }

func newMesh(points []Point, triangles [][3]int32) *mesh {
	m := &mesh{points: points}
	for _, t := range triangles {
		m.from, m.twin = append(m.from, t[:]...), append(m.twin, -1, -1, -1)
	}
	seen := map[[2]int32]int32{}
	for e := range m.halfEdges() {
		if back, found := seen[[2]int32{m.from[next(e)], m.from[e]}]; found {
			m.link(e, back)
		}
		seen[[2]int32{m.from[e], m.from[next(e)]}] = e
	}
	m.flipAll()
	return m
}

func (m *mesh) halfEdges() int32 { return int32(len(m.from)) }

// corners returns those of a half-edge's triangle, starting with its own two.
func (m *mesh) corners(e int32) (a, b, c Point) {
	return m.points[m.from[e]], m.points[m.from[next(e)]], m.points[m.from[previous(e)]]
}

func (m *mesh) link(e, twin int32) {
	m.twin[e] = twin
	if twin >= 0 {
		m.twin[twin] = e
	}
}

func (m *mesh) flipAll() {
	for e := range m.halfEdges() {
		m.flip(e)
	}
}

// flip turns some edges, and those that this disturbs, until each is Delaunay (Lawson, 1977).
func (m *mesh) flip(edges ...int32) {
	for m.stack = append(m.stack[:0], edges...); len(m.stack) > 0; {
		e := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		f := m.twin[e]
		if f < 0 || m.isDelaunay(e) {
			continue
		}
		beforeE, beforeF := previous(e), previous(f)
		outerE, outerF := m.twin[beforeE], m.twin[beforeF]
		m.from[e], m.from[f] = m.from[beforeF], m.from[beforeE]
		m.link(e, outerF)
		m.link(f, outerE)
		m.link(beforeE, beforeF)
		m.stack = append(m.stack, e, next(e), f, next(f))
	}
}

// isDelaunay reports whether the angles opposite an edge add up to no more than a half turn. The slack ends the flipping where four points share a circle.
func (m *mesh) isDelaunay(e int32) bool {
	a, b, c := m.corners(e)
	d := m.points[m.from[previous(m.twin[e])]]
	first, second := turn(a, b, c)*a.Sub(d).Dot(b.Sub(d)), turn(b, a, d)*a.Sub(c).Dot(b.Sub(c))
	return first+second >= -1e-9*(math.Abs(first)+math.Abs(second)) || turn(c, a, d) <= 0 || turn(d, b, c) <= 0
}

// insert adds a point that is in a half-edge's triangle. If it is on an edge, flipping removes the flat triangle.
func (m *mesh) insert(p Point, e int32) {
	v, second, third := int32(len(m.points)), m.halfEdges(), m.halfEdges()+3
	a, b, c := m.from[e], m.from[next(e)], m.from[previous(e)]
	m.points, m.from, m.twin = append(m.points, p), append(m.from, b, c, v, c, a, v), append(m.twin, -1, -1, -1, -1, -1, -1)
	m.from[previous(e)] = v
	m.link(second, m.twin[next(e)])
	m.link(third, m.twin[previous(e)])
	m.link(next(e), second+2)
	m.link(second+1, third+2)
	m.link(third+1, previous(e))
	m.flip(e, second, third)
}

// exit returns the half-edge through which the line from a point to another leaves a triangle, or -1 if it ends there.
func (m *mesh) exit(e int32, from, to Point) int32 {
	leaves := int32(-1)
	for range 3 {
		a, b, _ := m.corners(e)
		if turn(a, b, to) < -1e-12*b.Sub(a).LenSqr() && (leaves < 0 || turn(from, to, a) <= 0 && turn(from, to, b) >= 0) {
			leaves = e
		}
		e = next(e)
	}
	return leaves
}

// walk goes straight from the middle of a half-edge's triangle to a point. It returns a
// half-edge of the triangle that holds the point, or else the one of the outline that is in the way.
func (m *mesh) walk(e int32, to Point) (end int32, arrived bool) {
	a, b, c := m.corners(e)
	from := a.Add(b).Add(c).Mul(1. / 3)
	for range m.from {
		leaves := m.exit(e, from, to)
		if leaves < 0 {
			return e, true
		}
		e = m.twin[leaves]
		if e < 0 {
			return leaves, false
		}
	}
	return e, false
}

// locate returns a half-edge of the triangle that holds a point, or -1. It is quick if the point can be seen from the hint.
func (m *mesh) locate(p Point, hint int32) int32 {
	if e, arrived := m.walk(hint, p); arrived {
		return e
	}
	for e := m.halfEdges() - 3; e >= 0; e -= 3 {
		if m.exit(e, p, p) < 0 {
			return e
		}
	}
	return -1
}
