package ply

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/output"
)

// columns says which properties a file has.
type columns struct {
	faces      int
	colors     bool
	vertexUVs  [][]mgl32.Vec2 // for each part, if any has UVs
	cornerUVs  bool           // as well, where a seam needs them
	longCounts bool
}

// Write writes the parts as one mesh. Each face carries the number of its part.
func Write(w *output.Writer, parts []output.Part) {
	c := chooseColumns(parts)
	c.writeHeader(w, parts)
	for i, part := range parts {
		for v, p := range part.Positions {
			w.Floats(p[:]...)
			if c.vertexUVs != nil {
				w.Floats(c.vertexUVs[i][v][:]...)
			}
			if c.colors {
				writeColor(w, part.Mesh, v)
			}
		}
	}
	first := 0
	for i, part := range parts {
		for _, corners := range faces.All(part.Mesh) {
			c.writeFace(w, part.Mesh, corners, first)
			w.Uint32(uint32(i))
		}
		first += len(part.Positions)
	}
}

func chooseColumns(parts []output.Part) (c columns) {
	anyUVs := false
	for _, part := range parts {
		uvs, seamless := part.VertexUVs()
		c.vertexUVs = append(c.vertexUVs, uvs)
		anyUVs = anyUVs || len(part.Mesh.UVIndices) > 0
		c.cornerUVs = c.cornerUVs || !seamless
		c.colors = c.colors || len(part.Mesh.Colors) > 0
		for _, corners := range faces.All(part.Mesh) {
			c.faces++
			c.longCounts = c.longCounts || 2*len(corners) > math.MaxUint8
		}
	}
	if !anyUVs {
		c.vertexUVs = nil
	}
	return c
}

func (c columns) writeHeader(w *output.Writer, parts []output.Part) {
	w.Text("ply\nformat binary_little_endian 1.0\n")
	for i, part := range parts {
		w.Printf("comment body %d %s\n", i, output.Line(part.Name))
	}
	w.Printf("element vertex %d\nproperty float x\nproperty float y\nproperty float z\n", output.VertexCount(parts))
	if c.vertexUVs != nil {
		w.Text("property float s\nproperty float t\n")
	}
	if c.colors {
		w.Text("property uchar red\nproperty uchar green\nproperty uchar blue\n")
	}
	count := "uchar"
	if c.longCounts {
		count = "int"
	}
	w.Printf("element face %d\nproperty list %s int vertex_indices\n", c.faces, count)
	if c.cornerUVs {
		w.Printf("property list %s float texcoord\n", count)
	}
	w.Text("property int body\nend_header\n")
}

func writeColor(w *output.Writer, m *geo.Mesh, vertex int) {
	color := mgl32.Vec3{1, 1, 1}
	if len(m.Colors) > 0 {
		color = m.Colors[vertex]
	}
	for _, x := range color {
		w.Bytes(byte(mgl32.Clamp(x, 0, 1)*math.MaxUint8 + 0.5))
	}
}

func (c columns) writeFace(w *output.Writer, m *geo.Mesh, corners []geo.Corner, first int) {
	c.writeCount(w, len(corners))
	for _, corner := range corners {
		w.Uint32(uint32(first + int(corner.Position)))
	}
	if !c.cornerUVs {
		return
	}
	c.writeCount(w, 2*len(corners))
	for _, corner := range corners {
		var uv mgl32.Vec2
		if corner.UV >= 0 {
			uv = m.UVs[corner.UV]
		}
		w.Floats(uv[:]...)
	}
}

func (c columns) writeCount(w *output.Writer, count int) {
	if c.longCounts {
		w.Uint32(uint32(count))
	} else {
		w.Bytes(byte(count))
	}
}
