package obj

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/output"
)

// Layout says how parts are written.
type Layout struct {
	Palette output.Palette
	Library string // the name of the MTL file

	// Joined, if set, names one object that holds the parts as groups. A point
	// cache moves one object, and needs every vertex to survive its import.
	Joined string
}

// Write writes one frame. It has no normals: importers derive them, and stored
// ones would not follow a point cache.
func Write(w *output.Writer, parts []output.Part, layout Layout) {
	if len(layout.Palette.Materials) > 0 {
		w.Printf("mtllib %s\n", layout.Library)
	}
	heading := "o"
	if layout.Joined != "" {
		w.Printf("o %s\n", output.Line(layout.Joined))
		heading = "g"
	}
	f := faceWriter{w: w, firstPosition: 1, firstUV: 1, material: noMaterial}
	for i, part := range parts {
		w.Printf("%s %s\n", heading, output.Line(part.Name))
		writeVertices(w, part)
		f.write(part, layout.Palette.Materials[layout.Palette.First[i]:])
		if layout.Joined != "" {
			f.holdUnused(part.Mesh)
		}
		f.firstPosition += len(part.Positions)
		f.firstUV += len(part.Mesh.UVs)
	}
}

func writeVertices(w *output.Writer, part output.Part) {
	for i, p := range part.Positions {
		w.Text("v ")
		w.Decimals(p[:]...)
		if colors := part.Mesh.Colors; len(colors) > 0 {
			w.Text(" ")
			w.Decimals(colors[i][:]...)
		}
		w.Text("\n")
	}
	for _, uv := range part.Mesh.UVs {
		w.Text("vt ")
		w.Decimals(uv[:]...)
		w.Text("\n")
	}
}

type faceWriter struct {
	w                      *output.Writer
	firstPosition, firstUV int
	material               string
}

func (f *faceWriter) write(part output.Part, materials []output.Material) {
	w := f.w
	if isFaceted(part.Mesh) {
		w.Text("s off\n")
	} else {
		w.Text("s 1\n")
	}
	for triangle, corners := range faces.All(part.Mesh) {
		material := noMaterial
		if i := part.Material(triangle); i >= 0 {
			material = materials[i].Name
		}
		if material != f.material {
			w.Printf("usemtl %s\n", material)
			f.material = material
		}
		w.Text("f")
		for _, c := range corners {
			w.Int(' ', f.firstPosition+int(c.Position))
			if c.UV >= 0 {
				w.Int('/', f.firstUV+int(c.UV))
			}
		}
		w.Text("\n")
	}
}

// isFaceted reports whether the mesh was modelled with every face flat and
// some edge hard, as a box is.
func isFaceted(m *geo.Mesh) bool {
	const (
		same = 0.999 // cosines
		hard = 0.8
	)
	anyHard := false
	for _, n := range m.NormalIndices {
		if min(n[0], n[1], n[2]) < 0 {
			return false
		}
		a, b, c := m.Normals[n[0]], m.Normals[n[1]], m.Normals[n[2]]
		if a.Dot(b) < same || a.Dot(c) < same {
			return false
		}
		anyHard = anyHard || a.Dot(m.Normals[m.NormalIndices[0][0]]) < hard
	}
	return anyHard
}

// holdUnused ties each vertex that no face uses to itself with a line, since
// Blender drops loose vertices and so renumbers the rest.
func (f *faceWriter) holdUnused(m *geo.Mesh) {
	surface := geo.Mesh{Positions: m.Positions, Triangles: m.Triangles} // OBJ has no tetrahedra
	for v, used := range surface.InUse() {
		if !used {
			f.w.Printf("l %d %[1]d\n", f.firstPosition+v)
		}
	}
}

// WriteMTL writes the materials, given the file name of each texture.
func WriteMTL(w *output.Writer, palette output.Palette, textureNames []string) {
	for _, m := range palette.Materials {
		gloss := 1 - mgl32.Clamp(m.Roughness, 0, 1)
		w.Printf("newmtl %s\nKd ", m.Name)
		w.Decimals(m.Color[:]...)
		w.Printf("\nKs 0.1 0.1 0.1\nNs %.6g\nillum 2\n", maxShininess*gloss*gloss)
		if m.TextureIndex >= 0 {
			w.Printf("map_Kd %s\n", textureNames[m.TextureIndex])
		}
		w.Text("\n")
	}
}
