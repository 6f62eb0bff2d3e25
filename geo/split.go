package geo

// Split is a mesh with one index for all attributes, as a GPU and glTF need it.
// The welded vertex behind Vertices[i] is Weld.Index[Vertices[i].Position].
type Split struct {
	// Vertices starts with one entry for each mesh position, in order. The
	// copies that UV and normal seams need follow.
	Vertices  []Corner
	Triangles [][3]int32 // per mesh triangle, into Vertices
}

// Split gives each distinct position, UV and normal a vertex of its own.
func (m *Mesh) Split() Split {
	s := Split{Vertices: make([]Corner, len(m.Positions)), Triangles: make([][3]int32, len(m.Triangles))}
	for i := range s.Vertices {
		s.Vertices[i] = Corner{Position: int32(i), UV: -1, Normal: -1}
	}
	taken := make([]bool, len(m.Positions))
	copies := map[Corner]int32{}
	for t := range m.Triangles {
		for k := range 3 {
			corner := m.Corner(t, k)
			vertex := corner.Position
			if !taken[vertex] {
				taken[vertex], s.Vertices[vertex] = true, corner
			} else if !m.sameAttributes(s.Vertices[vertex], corner) {
				var known bool
				vertex, known = copies[corner]
				if !known {
					vertex = int32(len(s.Vertices))
					copies[corner], s.Vertices = vertex, append(s.Vertices, corner)
				}
			}
			s.Triangles[t][k] = vertex
		}
	}
	return s
}

// Corner returns corner k, 0 to 2, of a triangle.
func (m *Mesh) Corner(triangle, k int) Corner {
	c := Corner{Position: m.Triangles[triangle][k], UV: -1, Normal: -1}
	if triangle < len(m.UVIndices) {
		c.UV = m.UVIndices[triangle][k]
	}
	if triangle < len(m.NormalIndices) {
		c.Normal = m.NormalIndices[triangle][k]
	}
	return c
}

// sameAttributes compares values, since exporters often repeat a UV for each corner.
func (m *Mesh) sameAttributes(a, b Corner) bool {
	return sameValue(m.UVs, a.UV, b.UV) && sameValue(m.Normals, a.Normal, b.Normal)
}

func sameValue[T comparable](values []T, i, j int32) bool {
	return i == j || i >= 0 && j >= 0 && values[i] == values[j]
}
