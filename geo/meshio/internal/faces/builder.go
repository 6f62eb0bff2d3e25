package faces

import (
	"iter"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
)

// Add appends a face of three or more corners to a mesh, as a fan. It looks at
// no position, so those may come later. The lists that a mesh may leave empty
// stay empty until a face needs them.
func Add(m *geo.Mesh, corners []geo.Corner) {
	if len(corners) > 3 || len(m.Polygons.Sizes) > 0 {
		addPolygon(m, corners)
	}
	a := corners[0]
	for k := 2; k < len(corners); k++ {
		b, c := corners[k-1], corners[k]
		if m.UVIndices != nil || a.UV&b.UV&c.UV >= 0 {
			m.UVIndices = append(pad(m.UVIndices, m), [3]int32{a.UV, b.UV, c.UV})
		}
		if m.NormalIndices != nil || a.Normal&b.Normal&c.Normal >= 0 {
			m.NormalIndices = append(pad(m.NormalIndices, m), [3]int32{a.Normal, b.Normal, c.Normal})
		}
		m.Triangles = append(m.Triangles, [3]int32{a.Position, b.Position, c.Position})
	}
}

// AddStrip appends a triangle strip, without the triangles that repeat a vertex to turn a corner.
func AddStrip(m *geo.Mesh, strip []geo.Corner) {
	for k := 2; k < len(strip); k++ {
		a, b, c := strip[k-2+k%2], strip[k-1-k%2], strip[k]
		if a.Position != b.Position && b.Position != c.Position && c.Position != a.Position {
			Add(m, []geo.Corner{a, b, c})
		}
	}
}

// SharedCorner returns the corner at a vertex of a mesh whose UVs and normals,
// if it has any, go with its positions.
func SharedCorner(m *geo.Mesh, vertex int32) geo.Corner {
	c := geo.Corner{Position: vertex, UV: -1, Normal: -1}
	if len(m.UVs) > 0 {
		c.UV = vertex
	}
	if len(m.Normals) > 0 {
		c.Normal = vertex
	}
	return c
}

// pad starts a list of attribute indices, with none for the triangles so far.
func pad(indices [][3]int32, m *geo.Mesh) [][3]int32 {
	if indices == nil {
		indices = make([][3]int32, len(m.Triangles), cap(m.Triangles))
		for t := range indices {
			indices[t] = [3]int32{-1, -1, -1}
		}
	}
	return indices
}

func addPolygon(m *geo.Mesh, corners []geo.Corner) {
	p := &m.Polygons
	if len(p.Sizes) == 0 {
		// The room made for triangles was a count of faces. Most are quads.
		count := cap(m.Triangles)
		p.Sizes, p.Corners = make([]int32, 0, count), make([]geo.Corner, 0, 4*count)
		m.Triangles = append(make([][3]int32, 0, 2*count), m.Triangles...)
		for t := range m.Triangles {
			triangle := cornersOf(m, t)
			p.Sizes, p.Corners = append(p.Sizes, 3), append(p.Corners, triangle[:]...)
		}
	}
	p.Sizes, p.Corners = append(p.Sizes, int32(len(corners))), append(p.Corners, corners...)
}

func cornersOf(m *geo.Mesh, triangle int) [3]geo.Corner {
	return [3]geo.Corner{m.Corner(triangle, 0), m.Corner(triangle, 1), m.Corner(triangle, 2)}
}

// All yields each face of a mesh as it was before triangulation: its first
// triangle, and its corners, which are valid until the next.
func All(m *geo.Mesh) iter.Seq2[int, []geo.Corner] {
	return func(yield func(int, []geo.Corner) bool) {
		if len(m.Polygons.Sizes) == 0 {
			var corners [3]geo.Corner
			for t := range m.Triangles {
				corners = cornersOf(m, t)
				if !yield(t, corners[:]) {
					return
				}
			}
		}
		triangle, rest := 0, m.Polygons.Corners
		for _, size := range m.Polygons.Sizes {
			if !yield(triangle, rest[:size]) {
				return
			}
			triangle, rest = triangle+int(size)-2, rest[size:]
		}
	}
}

// Finish replaces the fans of the faces that are concave. The positions must
// be in place, and the indices checked.
func Finish(m *geo.Mesh, file *input.File) {
	if len(m.Polygons.Sizes) == 0 {
		return
	}
	var clipper clipper
	face := 0
	for first, corners := range All(m) {
		face++
		triangles, simple := clipper.split(m.Positions, corners)
		if !simple {
			file.Warnf(0, "face %d crosses itself, so its triangles may overlap", face)
		}
		for k, triangle := range triangles {
			a, b, c := corners[triangle[0]], corners[triangle[1]], corners[triangle[2]]
			m.Triangles[first+k] = [3]int32{a.Position, b.Position, c.Position}
			if m.UVIndices != nil {
				m.UVIndices[first+k] = [3]int32{a.UV, b.UV, c.UV}
			}
			if m.NormalIndices != nil {
				m.NormalIndices[first+k] = [3]int32{a.Normal, b.Normal, c.Normal}
			}
		}
	}
}

// Group returns one group that holds all of a mesh's triangles.
func Group(name string, m *geo.Mesh) []geo.Group {
	all := make([]int32, len(m.Triangles))
	for t := range all {
		all[t] = int32(t)
	}
	return []geo.Group{{Name: name, Triangles: all}}
}
