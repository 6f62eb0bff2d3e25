package renderer

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Mesh adds GPU buffers to a [geo.Mesh]. Its fields, and the source's
// materials, may be edited between draws.
type Mesh struct {
	Fabric    bool // thin cloth: it has a sheen, and light shows through it
	Hidden    bool
	Backdrop  bool // too wide to cast shadows, as a wall or a slope is
	Wireframe bool // whatever the view says
	Cut       bool // by the view's plane
	Selected  bool
	Ghost     bool    // seen through, and without a shadow
	Heft      float32 // of a Fabric: from 0 for a veil to 1 for one that lets no light through
	// Preview is applied after the source's transform, to show an edit before it is made. The zero value is none.
	Preview mgl32.Mat4

	source *geo.Mesh
	cancel func()
	dirty  geo.Change
	shaped shape // at the last draw

	surface *surface
	batches []batch
	array   uint32

	vertices, uvs, indices buffer
	values                 overlay[float32] // for each position
	marks                  overlay[int32]   // triangles
}

// shape is the fields that a mesh's shadow depends on.
type shape struct {
	hidden, backdrop, cut, ghost bool
	preview                      mgl32.Mat4
}

// batch is a run of the index buffer with one material.
type batch struct {
	material     int32
	first, count int // triangles
}

// overlay is optional data that is drawn over a mesh.
type overlay[T comparable] struct {
	buffer
	data  []T
	dirty bool
}

func (o *overlay[T]) set(data []T) {
	if !slices.Equal(o.data, data) {
		o.data, o.dirty = append(o.data[:0], data...), true
	}
}

// Shader input locations.
const (
	positionInput = iota
	normalInput
	uvInput
	valueInput
)

func newMesh(source *geo.Mesh) *Mesh {
	m := &Mesh{source: source, dirty: geo.TopologyChanged}
	m.cancel = source.Subscribe(func(e geo.Event) { m.dirty |= e.Change })
	for _, b := range m.buffers() {
		*b = newBuffer()
	}
	m.array = newVertexArray()
	m.vertices.attribute(positionInput, 3, 24, 0)
	m.vertices.attribute(normalInput, 3, 24, 12)
	m.uvs.attribute(uvInput, 2, 0, 0)
	m.values.attribute(valueInput, 1, 0, 0)
	gl.DisableVertexAttribArray(valueInput)
	return m
}

func (m *Mesh) buffers() []*buffer {
	return []*buffer{&m.vertices, &m.uvs, &m.indices, &m.values.buffer, &m.marks.buffer}
}

func (m *Mesh) close() {
	m.cancel()
	for _, b := range m.buffers() {
		b.close()
	}
	deleteVertexArray(m.array)
}

// SetValues colours the mesh by one value for each of its positions, through
// [Heat] and the view's Range. With none it shows its materials again.
func (m *Mesh) SetValues(values []float32) { m.values.set(values) }

// Highlight marks some triangles, in place of those marked before.
func (m *Mesh) Highlight(triangles []int32) { m.marks.set(triangles) }

func (m *Mesh) mapped() bool { return len(m.values.data) == len(m.source.Positions) }

// sync uploads whatever has been marked dirty, and reports whether the mesh's
// shadow may have changed.
func (m *Mesh) sync(stats *Stats) bool {
	shaped := shape{m.Hidden, m.Backdrop, m.Cut, m.Ghost, m.Preview}
	changed := m.dirty != 0 || shaped != m.shaped
	m.shaped = shaped
	if m.dirty&geo.TopologyChanged != 0 {
		m.surface = newSurface(m.source)
		upload(&m.uvs, m.surface.uvs, stats)
		upload(&m.indices, m.sortByMaterial(), stats)
		m.values.dirty, m.marks.dirty = true, true
	}
	if m.dirty&(geo.TopologyChanged|geo.PositionsChanged) != 0 {
		m.surface.update(m.source)
		upload(&m.vertices, m.surface.vertices, stats)
	}
	if m.values.dirty {
		gl.BindVertexArray(m.array)
		gl.DisableVertexAttribArray(valueInput)
		if m.mapped() {
			gl.EnableVertexAttribArray(valueInput)
			upload(&m.values.buffer, gather(m.values.data, m.surface.source), stats)
		}
	}
	if m.marks.dirty {
		upload(&m.marks.buffer, gather(m.surface.triangles, m.marks.data), stats)
	}
	m.dirty, m.values.dirty, m.marks.dirty = 0, false, false
	return changed
}

// gather returns the chosen items, with a zero for an index out of range.
func gather[T any](items []T, indices []int32) []T {
	chosen := make([]T, len(indices))
	for i, index := range indices {
		if index >= 0 && int(index) < len(items) {
			chosen[i] = items[index]
		}
	}
	return chosen
}

// sortByMaterial sets the batches, and returns the triangles in their order.
func (m *Mesh) sortByMaterial() [][3]int32 {
	lists := make([][][3]int32, 1+len(m.source.Materials))
	for t, triangle := range m.surface.triangles {
		list := 0
		if t < len(m.source.MaterialIndices) && int(m.source.MaterialIndices[t]) < len(m.source.Materials) {
			list = 1 + max(int(m.source.MaterialIndices[t]), -1)
		}
		lists[list] = append(lists[list], triangle)
	}
	m.batches = m.batches[:0]
	first := 0
	for i, list := range lists {
		if len(list) > 0 {
			m.batches = append(m.batches, batch{material: int32(i - 1), first: first, count: len(list)})
			first += len(list)
		}
	}
	return slices.Concat(lists...)
}

func (m *Mesh) material(b batch) geo.Material {
	if b.material < 0 || int(b.material) >= len(m.source.Materials) {
		return geo.Material{Color: mgl32.Vec3{0.78, 0.78, 0.8}, Roughness: 0.7}
	}
	return m.source.Materials[b.material]
}

// bounds returns a box around the mesh in the world.
func (m *Mesh) bounds() geo.AABB {
	if !usable(m.surface.bounds) {
		return geo.BoundsOf()
	}
	return m.surface.bounds.Transformed(m.source.Transform(), 0)
}

func (m *Mesh) model() mgl32.Mat4 {
	if m.Preview == (mgl32.Mat4{}) {
		return m.source.Transform().Matrix()
	}
	return m.Preview.Mul4(m.source.Transform().Matrix())
}

func (m *Mesh) solid() bool { return !m.Hidden && !m.Ghost }

// bind sets what every pass over the mesh needs.
func (m *Mesh) bind(p *program, cut mgl32.Vec4) {
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices.name)
	p.setMat4("model", m.model())
	if !m.Cut {
		cut = mgl32.Vec4{0, 0, 0, -1}
	}
	p.setVec4("cut", cut)
}

func drawTriangles(first, count int) {
	if count > 0 {
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(3*count), gl.UNSIGNED_INT, uintptr(12*first))
	}
}
