package geo

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Clone returns a deep copy with no observers. Texture images are shared.
func (m *Mesh) Clone() *Mesh {
	c := &Mesh{
		Name:            m.Name,
		Positions:       slices.Clone(m.Positions),
		Triangles:       slices.Clone(m.Triangles),
		UVs:             slices.Clone(m.UVs),
		UVIndices:       slices.Clone(m.UVIndices),
		Normals:         slices.Clone(m.Normals),
		NormalIndices:   slices.Clone(m.NormalIndices),
		Colors:          slices.Clone(m.Colors),
		Materials:       slices.Clone(m.Materials),
		MaterialIndices: slices.Clone(m.MaterialIndices),
		Polygons:        Polygons{slices.Clone(m.Polygons.Sizes), slices.Clone(m.Polygons.Corners)},
		Groups:          slices.Clone(m.Groups),
		Lines:           slices.Clone(m.Lines),
		Stitches:        slices.Clone(m.Stitches),
		Tetrahedra:      slices.Clone(m.Tetrahedra),
		Padding:         m.Padding,
		transform:       m.transform,
	}
	for i := range c.Groups {
		c.Groups[i].Triangles = slices.Clone(c.Groups[i].Triangles)
	}
	return c
}

// Apply moves the positions and turns the normals by t, and tells the
// observers. If t mirrors, faces and tetrahedra are reversed, so that the front
// stays the front. The mesh's own transform is left as it is.
func (m *Mesh) Apply(t Transform) {
	if t == (Transform{}) {
		return
	}
	t = t.Explicit()
	for i, p := range m.Positions {
		m.Positions[i] = t.Apply(p)
	}
	s := widen(t.Scale)
	mirrors := s[0]*s[1]*s[2] < 0
	// The cofactors are the inverse transpose up to a factor, and exist at scale 0.
	cofactor := unit([3]float64{s[1] * s[2], s[0] * s[2], s[0] * s[1]})
	if mirrors {
		cofactor = cofactor.Mul(-1)
	}
	for i, n := range m.Normals {
		m.Normals[i] = unit(widen(t.Rotation.Rotate(mgl32.Vec3{n[0] * cofactor[0], n[1] * cofactor[1], n[2] * cofactor[2]})))
	}
	change := PositionsChanged
	if mirrors {
		m.reverse()
		change |= TopologyChanged
	}
	m.Notify(change)
}

// reverse turns every face and tetrahedron over, keeping its first corner first.
func (m *Mesh) reverse() {
	// Two of the lists may be one slice, which swapping in place would turn twice.
	for _, list := range []*[][3]int32{&m.Triangles, &m.UVIndices, &m.NormalIndices} {
		*list = slices.Clone(*list)
		for i, t := range *list {
			(*list)[i] = [3]int32{t[0], t[2], t[1]}
		}
	}
	corners := m.Polygons.Corners
	for _, size := range m.Polygons.Sizes {
		slices.Reverse(corners[1:size])
		corners = corners[size:]
	}
	for i, t := range m.Tetrahedra {
		m.Tetrahedra[i] = [4]int32{t[0], t[2], t[1], t[3]}
	}
}
