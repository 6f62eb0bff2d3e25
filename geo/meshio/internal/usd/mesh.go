package usd

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/output"
)

// mesh writes one part.
type mesh struct {
	w         *output.Writer
	part      output.Part
	recording *output.Recording
	first     int      // its first vertex in a record
	materials []string // their prims, from the part's first

	start, now []mgl32.Vec3
	moves      bool
}

func (m *mesh) write(name string) error {
	if err := m.findMotion(); err != nil {
		return err
	}
	m.w.Printf("\n\tdef Mesh %q (\n\t\tprepend apiSchemas = [\"MaterialBindingAPI\"]\n\t\tdisplayName = %s\n\t)\n\t{\n", name, quote(m.part.Name))
	m.w.Text("\t\tuniform token subdivisionScheme = \"none\"\n\t\tuniform bool doubleSided = 1\n")
	shading := output.NewShading(m.part.Mesh, m.start)
	m.writeFaces(shading)
	m.writeBindings()
	for _, a := range []struct {
		name, metadata string
		values         func(positions []mgl32.Vec3) []mgl32.Vec3
	}{
		{"float3[] extent", "", extent},
		{"point3f[] points", "", func(positions []mgl32.Vec3) []mgl32.Vec3 { return positions }},
		{"normal3f[] primvars:normals", perCorner, shading.Normals},
	} {
		m.w.Text("\t\t" + a.name + " = ")
		writeVectors(m.w, a.values(m.start))
		m.w.Text(a.metadata + "\n")
		if err := m.writeSamples(a.name, a.values); err != nil {
			return err
		}
	}
	m.w.Text("\t}\n")
	return m.w.Err()
}

const perCorner = ` (interpolation = "faceVarying")`

func (m *mesh) findMotion() error {
	m.start, m.now = make([]mgl32.Vec3, len(m.part.Positions)), make([]mgl32.Vec3, len(m.part.Positions))
	err := m.recording.ReadPart(0, m.first, m.start)
	for record := 1; record < m.recording.Records && err == nil && !m.moves; record++ {
		err = m.recording.ReadPart(record, m.first, m.now)
		m.moves = !slices.Equal(m.now, m.start)
	}
	return err
}

func (m *mesh) writeSamples(attribute string, values func([]mgl32.Vec3) []mgl32.Vec3) error {
	if !m.moves {
		return nil
	}
	m.w.Text("\t\t" + attribute + ".timeSamples = {\n")
	for record := 0; record < m.recording.Records && m.w.Err() == nil; record++ {
		if err := m.recording.ReadPart(record, m.first, m.now); err != nil {
			return err
		}
		m.w.Printf("\t\t\t%d: ", record*m.recording.Step)
		writeVectors(m.w, values(m.now))
		m.w.Text(",\n")
	}
	m.w.Text("\t\t}\n")
	return nil
}

func extent(positions []mgl32.Vec3) []mgl32.Vec3 {
	box := geo.BoundsOf(positions...)
	return []mgl32.Vec3{box.Min, box.Max}
}

func (m *mesh) writeFaces(shading *output.Shading) {
	w, source := m.w, m.part.Mesh
	uvs := append(slices.Clip(source.UVs), mgl32.Vec2{}) // the last is for corners that have none
	var sizes, vertices, patches, uvIndices []int32
	for _, corners := range faces.All(source) {
		sizes = append(sizes, int32(len(corners)))
		for _, c := range corners {
			if c.UV < 0 {
				c.UV = int32(len(source.UVs))
			}
			vertices, patches, uvIndices = append(vertices, c.Position), append(patches, shading.Patch(c)), append(uvIndices, c.UV)
		}
	}
	writeIntegers(w, "\t\tint[] faceVertexCounts", sizes)
	writeIntegers(w, "\t\tint[] faceVertexIndices", vertices)
	writeIntegers(w, "\t\tint[] primvars:normals:indices", patches)
	if len(source.UVIndices) > 0 {
		writeIntegers(w, "\t\tint[] primvars:st:indices", uvIndices)
		w.Text("\t\ttexCoord2f[] primvars:st = ")
		writeList(w, int(slices.Max(uvIndices))+1, func(i int) { writeTuple(w, uvs[i][:]...) })
		w.Text(perCorner + "\n")
	}
	if len(source.Colors) > 0 { // they are weights, so not displayColor, which would tint
		w.Text("\t\tcolor3f[] primvars:color = ")
		writeVectors(w, source.Colors)
		w.Text(" (interpolation = \"vertex\")\n")
	}
}

// writeBindings binds the whole mesh if it has one material, and otherwise a subset for each.
func (m *mesh) writeBindings() {
	subsets, count := map[int][]int32{}, int32(0)
	for triangle := range faces.All(m.part.Mesh) {
		material := m.part.Material(triangle)
		subsets[material] = append(subsets[material], count)
		count++
	}
	if len(subsets) > 1 {
		m.w.Text("\t\tuniform token subsetFamily:materialBind:familyType = \"nonOverlapping\"\n")
	}
	for _, material := range slices.Sorted(maps.Keys(subsets)) {
		if material < 0 {
			continue
		}
		binding := "rel material:binding = <" + materialPath(m.materials[material]) + ">\n"
		if len(subsets) == 1 {
			m.w.Text("\t\t" + binding)
			continue
		}
		m.w.Printf("\t\tdef GeomSubset %q (prepend apiSchemas = [\"MaterialBindingAPI\"])\n\t\t{\n", m.materials[material])
		m.w.Text("\t\t\tuniform token elementType = \"face\"\n\t\t\tuniform token familyName = \"materialBind\"\n\t\t\t" + binding)
		writeIntegers(m.w, "\t\t\tint[] indices", subsets[material])
		m.w.Text("\t\t}\n")
	}
}
