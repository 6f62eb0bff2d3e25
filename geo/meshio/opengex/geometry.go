package opengex

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/affine"
	"github.com/drape/drape/geo/meshio/internal/ddl"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// geometry is a GeometryObject, in the file's axes and units. The material
// indices of its mesh are slots, which each node fills.
type geometry struct {
	mesh      *geo.Mesh
	collision Collision
}

func (r *reader) geometry(object *ddl.Structure) *geometry {
	if g := r.geometries[object]; g != nil {
		return g
	}
	g := &geometry{mesh: &geo.Mesh{}, collision: r.collision(object)}
	r.geometries[object] = g
	if finest := cmp.Or(object.Find("Mesh", "lod", ""), object.Find("Mesh", "lod", "0"), object.First("Mesh")); finest != nil {
		r.readVertices(g.mesh, finest)
		r.readFaces(g.mesh, finest)
	}
	return g
}

// attribute returns the vectors of a mesh's first, unmorphed array of a name.
func (r *reader) attribute(s *ddl.Structure, name string, count int) (vectors []mgl32.Vec3) {
	for array := range s.All("VertexArray") {
		if a := array.Properties["attrib"]; a != name && a != name+"[0]" || r.slot(array, "morph") != 0 || r.slot(array, "index") != 0 {
			continue
		}
		numbers, width := array.Data()
		if width < 2 || len(numbers)%width != 0 || count >= 0 && len(numbers) != count*width {
			r.failf(array, "the %s array must have one vector for each position", name)
			return nil
		}
		for row := range slices.Chunk(numbers, width) {
			var v mgl64.Vec3
			copy(v[:], row)
			vectors = append(vectors, affine.Narrow(v))
		}
		break
	}
	return vectors
}

func (r *reader) readVertices(m *geo.Mesh, s *ddl.Structure) {
	m.Positions = r.attribute(s, "position", -1)
	m.Normals = r.attribute(s, "normal", len(m.Positions))
	for _, uv := range r.attribute(s, "texcoord", len(m.Positions)) {
		m.UVs = append(m.UVs, uv.Vec2())
	}
	for _, c := range r.attribute(s, "color", len(m.Positions)) {
		m.Colors = append(m.Colors, srgb.FromLinear(c))
	}
}

func (r *reader) readFaces(m *geo.Mesh, s *ddl.Structure) {
	primitive := cmp.Or(s.Properties["primitive"], "triangles")
	if primitive != "triangles" && primitive != "quads" && primitive != "triangle_strip" {
		r.file.Warnf(s.Line, "a mesh of %s has no surface", input.Quote(primitive))
		return
	}
	for array := range s.All("IndexArray") {
		indices, _ := array.Data()
		r.addFaces(m, array, primitive, indices)
	}
	if s.First("IndexArray") == nil {
		indices := make([]float64, len(m.Positions))
		for i := range indices {
			indices[i] = float64(i)
		}
		r.addFaces(m, s, primitive, indices)
	}
	if r.err == nil {
		faces.Finish(m, r.file)
	}
}

func (r *reader) addFaces(m *geo.Mesh, s *ddl.Structure, primitive string, indices []float64) {
	size, slot, clockwise := 3, r.slot(s, "material"), s.Properties["front"] == "cw"
	switch primitive {
	case "quads":
		size = 4
	case "triangle_strip":
		indices = unstrip(indices, s.Properties["restart"])
	}
	if len(indices)%size != 0 {
		r.failf(s, "%d indices do not make whole %s", len(indices), primitive)
		return
	}
	corners := make([]geo.Corner, size)
	for face := range slices.Chunk(indices, size) {
		for k, index := range face {
			if index < 0 || index >= float64(len(m.Positions)) || index != math.Trunc(index) {
				r.failf(s, "vertex index %v is out of range: the mesh has %d", index, len(m.Positions))
				return
			}
			corners[k] = faces.SharedCorner(m, int32(index))
		}
		if clockwise {
			slices.Reverse(corners[1:])
		}
		faces.Add(m, corners)
	}
	for len(m.MaterialIndices) < len(m.Triangles) {
		m.MaterialIndices = append(m.MaterialIndices, slot)
	}
}

// unstrip lists the triangles of strips, which an index may separate.
func unstrip(indices []float64, restart string) (triangles []float64) {
	separator, err := strconv.ParseUint(restart, 0, 64)
	length := 0
	for i, index := range indices {
		length++
		if err == nil && index == float64(separator) {
			length = 0
		} else if length >= 3 {
			odd := (length - 3) % 2
			triangles = append(triangles, indices[i-2], indices[i-1+odd], indices[i-odd])
		}
	}
	return triangles
}
