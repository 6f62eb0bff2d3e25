package rigid

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

// mesh is a surface whose vertices move in straight lines from one set of
// positions to another.
type mesh struct {
	triangles         [][3]int32
	from, to          []mgl32.Vec3
	elapsed, duration float64 // s; both are 0 at rest

	box   bounds  // around both sets
	speed float64 // m/s, of the fastest vertex

	// The tree is over the second set. Most meshes only ever meet cloth, so it
	// is built and refitted when a rigid body first asks.
	tree      *bvh.Surface
	treeStale bool
}

// NewMesh returns a two-sided surface, which may be open or concave. It copies
// the positions and shares the triangles.
func NewMesh(positions []mgl32.Vec3, triangles [][3]int32) (*Shape, error) {
	if len(triangles) == 0 {
		return nil, errors.New("the mesh has no triangles")
	}
	for i, t := range triangles {
		for _, v := range t {
			if v < 0 || int(v) >= len(positions) {
				return nil, fmt.Errorf("triangle %d names vertex %d, of %d", i, v, len(positions))
			}
		}
	}
	m := &mesh{triangles: triangles, from: slices.Clone(positions), to: slices.Clone(positions)}
	m.measure()
	if size := m.box.hi.sub(m.box.lo).length(); math.IsNaN(size) || math.IsInf(size, 0) {
		return nil, errors.New("a vertex of the mesh is not finite")
	}
	return &Shape{kind: meshKind, mesh: m, centroid: m.box.lo.add(m.box.hi).scale(0.5), inner: math.Inf(1)}, nil
}

// Deform moves the vertices of the body's triangle mesh to new positions in its
// own space, evenly over the next seconds, or at once if that is 0. It does
// nothing to other shapes.
func (b *Body) Deform(positions []mgl32.Vec3, seconds float64) {
	m := b.shape.mesh
	if m == nil {
		return
	}
	for i := range m.from {
		m.from[i] = m.position(int32(i)).narrow()
	}
	copy(m.to, positions)
	m.elapsed, m.duration, b.reshaped = 0, max(seconds, 0), true
	m.measure()
}

func (m *mesh) measure() {
	first := widen(m.to[m.triangles[0][0]])
	m.box, m.speed, m.treeStale = bounds{first, first}, 0, true
	for i := range m.to {
		to := widen(m.to[i])
		m.box = bounds{m.box.lo.lower(to), m.box.hi.upper(to)}
		if m.duration > 0 {
			from := widen(m.from[i])
			m.box = bounds{m.box.lo.lower(from), m.box.hi.upper(from)}
			m.speed = max(m.speed, to.sub(from).length()/m.duration)
		}
	}
}

// advance reports whether the mesh changed.
func (m *mesh) advance(h float64) bool {
	if m.duration == 0 {
		return false
	}
	m.elapsed += h
	if m.elapsed >= m.duration*(1-1e-9) {
		m.elapsed, m.duration = 0, 0
		m.measure()
	}
	return true
}

func (m *mesh) position(v int32) vec {
	if m.duration == 0 {
		return widen(m.to[v])
	}
	return widen(m.from[v]).plus(m.elapsed, m.velocity(v))
}

func (m *mesh) velocity(v int32) vec {
	return widen(m.to[v]).sub(widen(m.from[v])).scale(1 / m.duration)
}

func (m *mesh) corners(triangle int32) (p, q, r vec) {
	t := m.triangles[triangle]
	return m.position(t[0]), m.position(t[1]), m.position(t[2])
}

// velocityAt returns the velocity of a point on a triangle.
func (m *mesh) velocityAt(triangle int32, point vec) (velocity vec) {
	if m.duration == 0 {
		return vec{}
	}
	s := simplex{count: 3}
	for k, v := range m.triangles[triangle] {
		s.corners[k] = corner{at: m.position(v).sub(point), a: v}
	}
	s.shrink()
	for k := range s.count {
		velocity = velocity.plus(s.weights[k], m.velocity(s.corners[k].a))
	}
	return velocity
}

// appendNear appends the triangles that may be in a box. They are sorted, so
// that results do not depend on when the tree was built.
func (m *mesh) appendNear(triangles []int32, box bounds) []int32 {
	if m.tree == nil {
		m.tree = bvh.NewSurface(m.to, m.triangles, bvh.Options{})
	} else if m.treeStale {
		m.tree.Refit(m.to)
	}
	m.treeStale = false
	triangles = m.tree.Overlapping(box.grown(m.speed*(m.duration-m.elapsed)).enclosing(), triangles)
	slices.Sort(triangles)
	return triangles
}

// transcribe saves or restores where the vertices are and where they are going.
func (m *mesh) transcribe(c *codec) {
	c.expect(len(m.to))
	c.numbers(&m.elapsed, &m.duration)
	c.points(m.to)
	if m.duration > 0 {
		c.points(m.from)
	}
	if c.reading {
		m.measure()
	}
}

func (m *mesh) draw(lines *geo.DebugLines, f *frame, color mgl32.Vec3) {
	for t := range m.triangles {
		p, q, r := m.corners(int32(t))
		lines.Triangle(geo.Triangle{f.toWorld(p).narrow(), f.toWorld(q).narrow(), f.toWorld(r).narrow()}, color)
	}
}
