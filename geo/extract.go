package geo

import (
	"slices"

	"github.com/drape/drape/internal/unionfind"
)

// Extract returns a new mesh of the triangles that are marked, and for each of its positions, the number that it has in
// this mesh. Positions keep their order. A face goes whole or not at all, with its first triangle. Loose edges, stitches
// and tetrahedra go if all their vertices do.
func (m *Mesh) Extract(marked []bool) (part *Mesh, positions []int32) {
	part = m.Clone()
	marked = part.keepPolygons(marked)
	part.Triangles, part.UVIndices = keep(part.Triangles, marked), keep(part.UVIndices, marked)
	part.NormalIndices, part.MaterialIndices = keep(part.NormalIndices, marked), keep(part.MaterialIndices, marked)
	triangles := numbersOf(marked)
	for i := range part.Groups {
		list := part.Groups[i].Triangles
		renumber(list, triangles)
		part.Groups[i].Triangles = slices.DeleteFunc(list, func(t int32) bool { return t < 0 })
	}
	part.Groups = slices.DeleteFunc(part.Groups, func(g Group) bool { return len(g.Triangles) == 0 })

	used := m.attachedTo(part.Triangles)
	vertices := numbersOf(used)
	for v := range used {
		if used[v] {
			positions = append(positions, int32(v))
		}
	}
	part.Positions, part.Colors = keep(part.Positions, used), keep(part.Colors, used)
	part.UVs = keepNamed(part.UVs, part.UVIndices, part.Polygons.Corners, func(c *Corner) *int32 { return &c.UV })
	part.Normals = keepNamed(part.Normals, part.NormalIndices, part.Polygons.Corners, func(c *Corner) *int32 { return &c.Normal })
	part.renumberPositions(vertices)
	return part, positions
}

// keepPolygons drops the faces that are not marked, and returns the marks of whole faces.
func (m *Mesh) keepPolygons(marked []bool) []bool {
	marked = slices.Clone(marked)
	all, first := m.Polygons, int32(0)
	m.Polygons = Polygons{}
	for _, size := range all.Sizes {
		for t := first; t < first+size-2; t++ {
			marked[t] = marked[first]
		}
		if marked[first] {
			m.Polygons = Polygons{append(m.Polygons.Sizes, size), append(m.Polygons.Corners, all.Corners[:size]...)}
		}
		all.Corners, first = all.Corners[size:], first+size-2
	}
	return marked
}

// attachedTo marks the positions of some triangles, the insides of volumes that they bound, and the loose vertices that are sewn to them.
func (m *Mesh) attachedTo(triangles [][3]int32) []bool {
	used, onFaces := (&Mesh{Positions: m.Positions, Triangles: triangles}).InUse(), (&Mesh{Positions: m.Positions, Triangles: m.Triangles}).InUse()
	var pieces unionfind.Sets
	pieces.Reset(len(used))
	joinInner := func(vertices ...int32) {
		for _, v := range vertices {
			if !onFaces[v] {
				for _, other := range vertices {
					pieces.Join(v, other)
				}
			}
		}
	}
	for _, t := range m.Tetrahedra {
		joinInner(t[:]...)
	}
	for _, l := range m.Lines {
		joinInner(l[:]...)
	}
	for _, s := range m.Stitches {
		joinInner(s.Vertex, s.Edge[0], s.Edge[1])
	}
	reached := make([]bool, len(used))
	for v := range int32(len(used)) {
		reached[pieces.Find(v)] = reached[pieces.Find(v)] || used[v]
	}
	for v := range int32(len(used)) {
		used[v] = used[v] || !onFaces[v] && reached[pieces.Find(v)]
	}
	return used
}

func (m *Mesh) renumberPositions(numbers []int32) {
	for i := range m.Triangles {
		renumber(m.Triangles[i][:], numbers)
	}
	for i, c := range m.Polygons.Corners {
		m.Polygons.Corners[i].Position = numbers[c.Position]
	}
	for i := range m.Lines {
		renumber(m.Lines[i][:], numbers)
	}
	for i := range m.Tetrahedra {
		renumber(m.Tetrahedra[i][:], numbers)
	}
	for i, s := range m.Stitches {
		m.Stitches[i] = Stitch{numbers[s.Vertex], [2]int32{numbers[s.Edge[0]], numbers[s.Edge[1]]}, s.T}
	}
	m.Lines = slices.DeleteFunc(m.Lines, func(l [2]int32) bool { return min(l[0], l[1]) < 0 })
	m.Tetrahedra = slices.DeleteFunc(m.Tetrahedra, func(t [4]int32) bool { return slices.Min(t[:]) < 0 })
	m.Stitches = slices.DeleteFunc(m.Stitches, func(s Stitch) bool { return min(s.Vertex, s.Edge[0], s.Edge[1]) < 0 })
}

// keepNamed drops the values of an attribute that no corner names.
func keepNamed[T any](values []T, indices [][3]int32, corners []Corner, of func(*Corner) *int32) []T {
	used := make([]bool, len(values))
	for _, t := range indices {
		for _, i := range t {
			if i >= 0 {
				used[i] = true
			}
		}
	}
	numbers := numbersOf(used)
	for i := range indices {
		renumber(indices[i][:], numbers)
	}
	for i := range corners {
		if index := of(&corners[i]); *index >= 0 {
			*index = numbers[*index]
		}
	}
	return keep(values, used)
}

// keep returns the marked items of a list, which may be empty.
func keep[T any](list []T, marked []bool) (kept []T) {
	for i, item := range list {
		if marked[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// numbersOf counts the marks, and gives the rest -1.
func numbersOf(marked []bool) []int32 {
	numbers, next := slices.Repeat([]int32{-1}, len(marked)), int32(0)
	for i := range marked {
		if marked[i] {
			numbers[i], next = next, next+1
		}
	}
	return numbers
}

func renumber(indices, numbers []int32) {
	for i, index := range indices {
		if index >= 0 {
			indices[i] = numbers[index]
		}
	}
}
