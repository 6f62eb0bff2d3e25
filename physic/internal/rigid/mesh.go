package rigid

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// mesh is a surface whose vertices move in straight lines from one set of
// positions to another.
type mesh struct {
	triangles         [][3]int32
	from, to          []mgl32.Vec3
	elapsed, duration float64 // s; both are 0 at rest

	box   vec.Box // around both sets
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
	if size := m.box.Max.Sub(m.box.Min).Len(); math.IsNaN(size) || math.IsInf(size, 0) {
		return nil, errors.New("a vertex of the mesh is not finite")
	}
	return &Shape{kind: meshKind, mesh: m, centroid: m.box.Min.Add(m.box.Max).Scale(0.5), inner: math.Inf(1)}, nil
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
		m.from[i] = m.position(int32(i)).Vec3()
	}
	copy(m.to, positions)
	m.elapsed, m.duration, m.treeStale, b.reshaped = 0, max(seconds, 0), true, true
	m.measure()
}

func (m *mesh) measure() {
	first := vec.From(m.to[m.triangles[0][0]])
	m.box, m.speed = vec.Box{Min: first, Max: first}, 0
	for i := range m.to {
		to := vec.From(m.to[i])
		m.box = vec.Box{Min: m.box.Min.Min(to), Max: m.box.Max.Max(to)}
		if m.duration > 0 {
			from := vec.From(m.from[i])
			m.box = vec.Box{Min: m.box.Min.Min(from), Max: m.box.Max.Max(from)}
			m.speed = max(m.speed, to.Sub(from).Len()/m.duration)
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

func (m *mesh) position(v int32) vec.V {
	if m.duration == 0 {
		return vec.From(m.to[v])
	}
	return vec.From(m.from[v]).Plus(m.elapsed, m.velocity(v))
}

func (m *mesh) velocity(v int32) vec.V {
	return vec.From(m.to[v]).Sub(vec.From(m.from[v])).Scale(1 / m.duration)
}

func (m *mesh) corners(triangle int32) (p, q, r vec.V) {
	t := m.triangles[triangle]
	return m.position(t[0]), m.position(t[1]), m.position(t[2])
}

// velocityAt returns the velocity of a point on a triangle.
func (m *mesh) velocityAt(triangle int32, point vec.V) (velocity vec.V) {
	if m.duration == 0 {
		return vec.V{}
	}
	s := simplex{count: 3}
	for k, v := range m.triangles[triangle] {
		s.corners[k] = corner{at: m.position(v).Sub(point), a: v}
	}
	s.shrink()
	for k := range s.count {
		velocity = velocity.Plus(s.weights[k], m.velocity(s.corners[k].a))
	}
	return velocity
}

func (m *mesh) index() {
	if m.tree == nil {
		m.tree = bvh.NewSurface(m.to, m.triangles, bvh.Options{})
	} else if m.treeStale {
		m.tree.Refit(m.to)
	}
	m.treeStale = false
}

// appendNear appends the triangles that may be in a box. They are sorted, so
// that results do not depend on when the tree was built.
func (m *mesh) appendNear(triangles []int32, box vec.Box) []int32 {
	m.index()
	triangles = m.tree.Overlapping(enclosing(box.Padded(m.speed*(m.duration-m.elapsed))), triangles)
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
		m.treeStale = true
		m.measure()
	}
}

func (m *mesh) draw(lines *geo.DebugLines, f *frame, color mgl32.Vec3) {
	for t := range m.triangles {
		p, q, r := m.corners(int32(t))
		lines.Triangle(geo.Triangle{f.toWorld(p).Vec3(), f.toWorld(q).Vec3(), f.toWorld(r).Vec3()}, color)
	}
}
