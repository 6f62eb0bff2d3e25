package geo

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// Subdivide returns a smooth mesh with four times the triangles for each level, which follows this one's positions whenever it
// notifies its observers. The surface passes through this one's vertices, which keep their numbers. UVs are split evenly, a
// border stays on its own vertices and keeps its corners, and vertices that coincide are smoothed as one.
func (m *Mesh) Subdivide(levels int) *Mesh {
	fine := m.Clone()
	if levels <= 0 {
		return fine
	}
	fine.Polygons, fine.Tetrahedra = Polygons{}, nil
	weld := m.Weld()
	twins := make([]int32, len(m.Positions))
	for v, welded := range weld.Index {
		twins[v] = int32(v)
		if welded >= 0 {
			twins[v] = weld.Source[welded]
		}
	}
	splits := make([]*split, levels)
	for i := range splits {
		splits[i], twins = newSplit(fine, twins)
		splits[i].place(fine.Positions)
	}
	m.Subscribe(func(e Event) {
		if e.Change&PositionsChanged == 0 || len(m.Positions) != splits[0].first || len(fine.Positions) != len(twins) {
			return
		}
		copy(fine.Positions, m.Positions)
		for _, s := range splits {
			s.place(fine.Positions)
		}
		fine.Notify(PositionsChanged)
	})
	return fine
}

// split is one level: a new vertex on each edge, raised to the cubic that meets both ends' tangent planes.
// Its vertices are the first of those that coincide.
type split struct {
	first     int // of the new ones
	triangles [][3]int32
	edges     []splitEdge
	normals   []vec.V
}

type splitEdge struct {
	ends   [2]int32
	border bool
	beyond [2]int32 // on a border, the vertex past each end, or -1 at a corner
}

// A border has a corner where it turns by more than the angle of cornerCos.
const cornerCos = 0.8

// newSplit splits a mesh's faces, and returns each vertex's first twin.
func newSplit(m *Mesh, twins []int32) (*split, []int32) {
	s := &split{first: len(m.Positions), normals: make([]vec.V, len(m.Positions))}
	for _, t := range m.Triangles {
		s.triangles = append(s.triangles, [3]int32{twins[t[0]], twins[t[1]], twins[t[2]]})
	}
	faces, along := map[[2]int32]int{}, map[int32][]int32{}
	welded := EdgesOf(s.triangles)
	for _, sides := range welded.OfTriangle {
		for k := 0; k < 3 && min(sides[0], sides[1], sides[2]) >= 0; k++ {
			faces[welded.Ends[sides[k]]]++
		}
	}
	for _, e := range welded.Ends {
		if faces[e] == 1 {
			along[e[0]], along[e[1]] = append(along[e[0]], e[1]), append(along[e[1]], e[0])
		}
	}
	beyond := func(from, end int32) int32 {
		if len(along[end]) != 2 {
			return -1
		}
		next, p := along[end][0]+along[end][1]-from, m.Positions
		if vec.Between(p[from], p[end]).Unit().Dot(vec.Between(p[end], p[next]).Unit()) < cornerCos {
			return -1
		}
		return next
	}
	var ends [][2]int32
	m.Triangles, ends = quarter(m.Triangles, s.first)
	made := map[[2]int32]int32{}
	for _, e := range ends {
		a, b := min(twins[e[0]], twins[e[1]]), max(twins[e[0]], twins[e[1]])
		edge := splitEdge{ends: [2]int32{a, b}, border: faces[[2]int32{a, b}] == 1}
		if edge.border {
			edge.beyond = [2]int32{beyond(b, a), beyond(a, b)}
		}
		if _, found := made[edge.ends]; !found {
			made[edge.ends] = int32(len(twins))
		}
		s.edges, twins = append(s.edges, edge), append(twins, made[edge.ends])
	}
	m.Positions = append(m.Positions, make([]mgl32.Vec3, len(ends))...)
	m.splitAttributes(ends)
	return s, twins
}

// quarter makes four triangles of each, with new indices from some first, and returns the two that each lies between.
// A triangle that lacks an index gives four that lack all.
func quarter(triangles [][3]int32, first int) (quarters [][3]int32, ends [][2]int32) {
	made := map[[2]int32]int32{}
	for _, t := range triangles {
		if min(t[0], t[1], t[2]) < 0 {
			quarters = append(quarters, slices.Repeat([][3]int32{{-1, -1, -1}}, 4)...)
			continue
		}
		var middle [3]int32
		for k, a := range t {
			edge := [2]int32{min(a, t[(k+1)%3]), max(a, t[(k+1)%3])}
			if _, found := made[edge]; !found {
				made[edge], ends = int32(first+len(ends)), append(ends, edge)
			}
			middle[k] = made[edge]
		}
		quarters = append(quarters, [3]int32{t[0], middle[0], middle[2]}, [3]int32{t[1], middle[1], middle[0]}, [3]int32{t[2], middle[2], middle[1]}, middle)
	}
	return quarters, ends
}

func (m *Mesh) splitAttributes(ends [][2]int32) {
	for i := 0; i < len(ends) && len(m.Colors) > 0; i++ {
		m.Colors = append(m.Colors, m.Colors[ends[i][0]].Add(m.Colors[ends[i][1]]).Mul(0.5))
	}
	m.UVIndices, ends = quarter(m.UVIndices, len(m.UVs))
	for _, e := range ends {
		m.UVs = append(m.UVs, m.UVs[e[0]].Add(m.UVs[e[1]]).Mul(0.5))
	}
	m.NormalIndices, ends = quarter(m.NormalIndices, len(m.Normals))
	for _, e := range ends {
		m.Normals = append(m.Normals, vec.From(m.Normals[e[0]].Add(m.Normals[e[1]])).Unit().Vec3())
	}
	var materials []int32
	for _, material := range m.MaterialIndices {
		materials = append(materials, material, material, material, material)
	}
	m.MaterialIndices = materials
	for i, g := range m.Groups {
		m.Groups[i].Triangles = nil
		for _, t := range g.Triangles {
			m.Groups[i].Triangles = append(m.Groups[i].Triangles, 4*t, 4*t+1, 4*t+2, 4*t+3)
		}
	}
}

// place writes the new vertices for the old ones.
func (s *split) place(x []mgl32.Vec3) {
	clear(s.normals)
	for _, t := range s.triangles {
		sides := [3]vec.V{vec.Between(x[t[0]], x[t[1]]), vec.Between(x[t[1]], x[t[2]]), vec.Between(x[t[2]], x[t[0]])}
		normal := sides[0].Cross(sides[1])
		for k, v := range t { // with Max's weights (1999), which are exact on a sphere
			if lengths := sides[k].LenSquared() * sides[(k+2)%3].LenSquared(); lengths > 0 {
				s.normals[v] = s.normals[v].Plus(1/lengths, normal)
			}
		}
	}
	for v, normal := range s.normals {
		s.normals[v] = normal.Unit()
	}
	for i, e := range s.edges {
		chord := vec.Between(x[e.ends[0]], x[e.ends[1]])
		tangents := [2]vec.V{chord.Reject(s.normals[e.ends[0]]), chord.Reject(s.normals[e.ends[1]])}
		// A border goes by its own vertices alone, so that the two sides of a seam agree.
		for k := 0; k < 2 && e.border; k++ {
			tangents[k] = chord
			if e.beyond[k] >= 0 {
				past := vec.Between(x[e.beyond[k]], x[e.ends[k]]).Unit().Scale(float64(1 - 2*k))
				tangents[k] = past.Add(chord.Unit()).Unit().Scale(chord.Len())
			}
		}
		x[s.first+i] = vec.From(x[e.ends[0]]).Plus(0.5, chord).Plus(1./8, tangents[0].Sub(tangents[1])).Vec3()
	}
}
