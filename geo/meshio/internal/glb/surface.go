package glb

import (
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

	triangles [][3]int32   // into vertices
	sums      []mgl32.Vec3 // of face normals, for each smooth patch round a point
	base      pose         // at the first record
	delta     pose         // from the base to the latest record
}

type vertex struct {
	source int32 // in the part
	patch  int32 // into sums
	uv     mgl32.Vec2
}

type primitive struct {
	material  int // into the palette, or -1
	triangles []int32
}

type pose struct{ positions, normals []mgl32.Vec3 }

func newSurface(part output.Part, first, firstMaterial int, record []mgl32.Vec3) *surface {
	s := &surface{part: part, first: first, hasUVs: len(part.Mesh.UVIndices) > 0}
	s.split(record[first:])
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

// split finds the vertices. Those at one point share a smooth patch unless their
// modelled normals differ, so shading crosses UV seams but not hard edges.
func (s *surface) split(positions []mgl32.Vec3) {
	m := s.part.Mesh
	split := m.Split()
	s.vertices, s.triangles = make([]vertex, len(split.Vertices)), split.Triangles
	patches := make(map[[2]mgl32.Vec3]int32, len(s.vertices))
	for i, c := range split.Vertices {
		key := [2]mgl32.Vec3{positions[c.Position]}
		if c.Normal >= 0 {
			key[1] = m.Normals[c.Normal]
		}
		patch, known := patches[key]
		if !known {
			patch = int32(len(patches))
			patches[key] = patch
		}
		s.vertices[i] = (vertex{source: c.Position, patch: patch})
		if c.UV >= 0 {
			s.vertices[i].uv = m.UVs[c.UV]
		}
	}
	s.sums = make([]mgl32.Vec3, len(patches))
}

func (s *surface) place(record []mgl32.Vec3, positions []mgl32.Vec3) {
	for i, v := range s.vertices {
		positions[i] = record[s.first+int(v.source)]
	}
}

// take fills a pose from a record.
func (s *surface) take(record []mgl32.Vec3, to pose) {
	s.place(record, to.positions)
	clear(s.sums)
	for _, t := range s.triangles {
		a := to.positions[t[0]]
		normal := to.positions[t[1]].Sub(a).Cross(to.positions[t[2]].Sub(a))
		for _, v := range t {
			sum := &s.sums[s.vertices[v].patch]
			*sum = sum.Add(normal)
		}
	}
	for i, v := range s.vertices {
		to.normals[i] = mgl32.Vec3{0, 1, 0} // glTF wants unit length even where there is no area
		if length := s.sums[v.patch].Len(); length > 1e-18 && length < 1e18 {
			to.normals[i] = s.sums[v.patch].Mul(1 / length)
		}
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
