package geo

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Model is several meshes that belong together, each placed by its own transform.
type Model struct {
	Name   string
	Meshes []*Mesh
}

// Bounds returns a box that holds the placed meshes.
func (m Model) Bounds() AABB {
	box := BoundsOf()
	for _, mesh := range m.Meshes {
		box = box.Union(mesh.Bounds().Transformed(mesh.Transform(), 0))
	}
	return box
}

// Join returns the placed meshes as one new mesh, in order. Groups of one name
// merge. An attribute that only some meshes have is -1 on the others, and their
// vertices are white.
func (m Model) Join() *Mesh {
	joined := &Mesh{Name: m.Name}
	groups := map[string]int{}
	hasPolygons := slices.ContainsFunc(m.Meshes, func(part *Mesh) bool { return len(part.Polygons.Sizes) > 0 })
	for _, part := range m.Meshes {
		part = part.Clone()
		part.Apply(part.Transform())
		if hasPolygons && len(part.Polygons.Sizes) == 0 {
			part.spellOutPolygons()
		}
		part.shiftIndicesPast(joined)
		joined.appendGroups(part.Groups, groups)
		joined.appendLists(part)
	}
	return joined
}

func (m *Mesh) spellOutPolygons() {
	for t := range m.Triangles {
		m.Polygons.Sizes = append(m.Polygons.Sizes, 3)
		m.Polygons.Corners = append(m.Polygons.Corners, m.Corner(t, 0), m.Corner(t, 1), m.Corner(t, 2))
	}
}

// shiftIndicesPast renumbers m as if its lists followed those of before.
func (m *Mesh) shiftIndicesPast(before *Mesh) {
	vertices, uvs, normals := len(before.Positions), len(before.UVs), len(before.Normals)
	shiftTriangles(m.Triangles, vertices)
	shiftTriangles(m.UVIndices, uvs)
	shiftTriangles(m.NormalIndices, normals)
	shift(m.MaterialIndices, len(before.Materials))
	for i, c := range m.Polygons.Corners {
		m.Polygons.Corners[i] = Corner{shifted(c.Position, vertices), shifted(c.UV, uvs), shifted(c.Normal, normals)}
	}
	for _, g := range m.Groups {
		shift(g.Triangles, len(before.Triangles))
	}
	for i := range m.Lines {
		shift(m.Lines[i][:], vertices)
	}
	for i := range m.Stitches {
		m.Stitches[i].Vertex += int32(vertices)
		shift(m.Stitches[i].Edge[:], vertices)
	}
	for i := range m.Tetrahedra {
		shift(m.Tetrahedra[i][:], vertices)
	}
}

func shiftTriangles(triangles [][3]int32, by int) {
	for i := range triangles {
		shift(triangles[i][:], by)
	}
}

func shift(indices []int32, by int) {
	for i, index := range indices {
		indices[i] = shifted(index, by)
	}
}

func shifted(index int32, by int) int32 {
	if index < 0 {
		return index
	}
	return index + int32(by)
}

func (m *Mesh) appendGroups(groups []Group, byName map[string]int) {
	for _, g := range groups {
		if i, known := byName[g.Name]; known {
			m.Groups[i].Triangles = append(m.Groups[i].Triangles, g.Triangles...)
		} else {
			byName[g.Name], m.Groups = len(m.Groups), append(m.Groups, g)
		}
	}
}

func (m *Mesh) appendLists(part *Mesh) {
	had, adds, none := len(m.Triangles), len(part.Triangles), [3]int32{-1, -1, -1}
	m.UVIndices = appendOptional(m.UVIndices, had, part.UVIndices, adds, none)
	m.NormalIndices = appendOptional(m.NormalIndices, had, part.NormalIndices, adds, none)
	m.MaterialIndices = appendOptional(m.MaterialIndices, had, part.MaterialIndices, adds, -1)
	m.Colors = appendOptional(m.Colors, len(m.Positions), part.Colors, len(part.Positions), mgl32.Vec3{1, 1, 1})
	m.Positions = append(m.Positions, part.Positions...)
	m.Triangles = append(m.Triangles, part.Triangles...)
	m.UVs = append(m.UVs, part.UVs...)
	m.Normals = append(m.Normals, part.Normals...)
	m.Materials = append(m.Materials, part.Materials...)
	m.Polygons.Sizes = append(m.Polygons.Sizes, part.Polygons.Sizes...)
	m.Polygons.Corners = append(m.Polygons.Corners, part.Polygons.Corners...)
	m.Lines = append(m.Lines, part.Lines...)
	m.Stitches = append(m.Stitches, part.Stitches...)
	m.Tetrahedra = append(m.Tetrahedra, part.Tetrahedra...)
}

// appendOptional joins two lists that are each either empty or of a given length.
func appendOptional[T any](head []T, headLen int, tail []T, tailLen int, absent T) []T {
	if len(head)+len(tail) == 0 {
		return head
	}
	head = append(head, slices.Repeat([]T{absent}, headLen-len(head))...)
	head = append(head, tail...)
	return append(head, slices.Repeat([]T{absent}, tailLen-len(tail))...)
}
