package glb

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/output"
)

// surface is a part as glTF needs it, with one index for all attributes. The
// part's vertices come first, in order; copies for seams follow them.
type surface struct {
	part       output.Part
	first      int // its first vertex in a record
	vertices   []vertex
	primitives []primitive
	hasUVs     bool
	moves      bool

	triangles [][3]int32 // into vertices
	shading   *output.Shading
	base      pose // at the first record
	delta     pose // from the base to the latest record
}

type vertex struct {
	source int32 // in the part
	patch  int32 // of the shading
	uv     mgl32.Vec2
}

type primitive struct {
	material  int // into the palette, or -1
	triangles []int32
}

type pose struct{ positions, normals []mgl32.Vec3 }

func newSurface(part output.Part, first, firstMaterial int, record []mgl32.Vec3) *surface {
	s := &surface{part: part, first: first, hasUVs: len(part.Mesh.UVIndices) > 0}
	s.split(slices.Clone(record[first:][:len(part.Positions)]))
	byMaterial := map[int]int{}
	for t := range s.triangles {
		material := part.Material(t)
		if material >= 0 {
			s.hasUVs = s.hasUVs || part.Mesh.Materials[material].Texture != nil
			material += firstMaterial
		}
		if _, ok := byMaterial[material]; !ok {
			byMaterial[material] = len(s.primitives)
			s.primitives = append(s.primitives, primitive{material: material})
		}
		p := &s.primitives[byMaterial[material]]
		p.triangles = append(p.triangles, int32(t))
	}
	for _, p := range []*pose{&s.base, &s.delta} {
		p.positions, p.normals = make([]mgl32.Vec3, len(s.vertices)), make([]mgl32.Vec3, len(s.vertices))
	}
	s.take(record, s.base)
	return s
}

// split finds the vertices.
func (s *surface) split(start []mgl32.Vec3) {
	m := s.part.Mesh
	split := m.Split()
	s.vertices, s.triangles, s.shading = make([]vertex, len(split.Vertices)), split.Triangles, output.NewShading(m, start)
	for i, c := range split.Vertices {
		s.vertices[i] = vertex{source: c.Position, patch: s.shading.Patch(c)}
		if c.UV >= 0 {
			s.vertices[i].uv = m.UVs[c.UV]
		}
	}
}

func (s *surface) place(record []mgl32.Vec3, positions []mgl32.Vec3) {
	for i, v := range s.vertices {
		positions[i] = record[s.first+int(v.source)]
	}
}

// take fills a pose from a record.
func (s *surface) take(record []mgl32.Vec3, to pose) {
	s.place(record, to.positions)
	normals := s.shading.Normals(record[s.first:])
	for i, v := range s.vertices {
		to.normals[i] = normals[v.patch]
	}
}

// displacements returns how far a record's vertices are from the base.
func (s *surface) displacements(record []mgl32.Vec3) []mgl32.Vec3 {
	s.place(record, s.delta.positions)
	subtract(s.delta.positions, s.base.positions)
	return s.delta.positions
}

// target returns a record as a morph target.
func (s *surface) target(record []mgl32.Vec3) pose {
	s.take(record, s.delta)
	subtract(s.delta.positions, s.base.positions)
	subtract(s.delta.normals, s.base.normals)
	return s.delta
}

func subtract(from, base []mgl32.Vec3) {
	for i := range from {
		from[i] = from[i].Sub(base[i])
	}
}
