package glb

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/output"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// jsonWriter writes a document piece by piece, since two of its lists grow
// with the frames.
type jsonWriter struct {
	*output.Writer
	err error
}

// value writes some text and then a value.
func (j *jsonWriter) value(before string, value any) {
	encoded, err := json.Marshal(value)
	if j.err == nil {
		j.err = err
	}
	j.Text(before)
	j.Bytes(encoded...)
}

// list writes a member that is an array, unless it is empty, which glTF forbids.
func (j *jsonWriter) list(name string, count int, item func(i int)) {
	for i := range count {
		j.Text(",")
		if i == 0 {
			j.Printf("%q:[", name)
		}
		item(i)
	}
	if count > 0 {
		j.Text("]")
	}
}

func (g *writer) writeJSON(w *output.Writer) error {
	j := &jsonWriter{Writer: w}
	j.Text(`{"asset":{"version":"2.0","generator":"Drape"},"scene":0,"scenes":[{"name":"Drape"`)
	j.list("nodes", len(g.surfaces), func(i int) { j.Printf("%d", i) })
	j.Text("}]")
	j.list("nodes", len(g.surfaces), func(i int) {
		j.value(`{"name":`, g.surfaces[i].part.Name)
		j.Printf(`,"mesh":%d}`, i)
	})
	j.list("meshes", len(g.surfaces), func(i int) { g.writeMesh(j, i) })
	g.writeMaterials(j)
	if g.targets > 0 {
		g.writeAnimation(j)
	}
	j.Printf(`,"buffers":[{"byteLength":%d}]`, g.binarySize())
	j.value(`,"bufferViews":`, g.views)
	err := g.writeAccessors(j)
	j.Text("}")
	return errors.Join(err, j.err)
}

func (g *writer) writeMesh(j *jsonWriter, index int) {
	s, moving := g.surfaces[index], g.moving()
	rank := slices.Index(moving, s)
	j.value(`{"name":`, s.part.Name)
	j.list("primitives", len(s.primitives), func(i int) {
		j.value(`{"attributes":`, g.fixed[index].attributes)
		j.Printf(`,"indices":%d`, g.fixed[index].indices[i])
		if material := s.primitives[i].material; material >= 0 {
			j.Printf(`,"material":%d`, material)
		}
		if s.moves {
			j.list("targets", g.targets, func(target int) {
				first := len(g.accessors) + 2*(target*len(moving)+rank)
				j.Printf(`{"POSITION":%d,"NORMAL":%d}`, first, first+1)
			})
		}
		j.Text("}")
	})
	j.Text("}")
}

func (g *writer) writeMaterials(j *jsonWriter) {
	j.list("materials", len(g.palette.Materials), func(i int) {
		m := g.palette.Materials[i]
		j.value(`{"doubleSided":true,"name":`, m.Name)
		j.value(`,"pbrMetallicRoughness":{"metallicFactor":0,"baseColorFactor":`, srgb.ToLinear(m.Color).Vec4(1))
		j.value(`,"roughnessFactor":`, mgl32.Clamp(m.Roughness, 0, 1))
		if m.TextureIndex >= 0 {
			j.Printf(`,"baseColorTexture":{"index":%d}`, m.TextureIndex)
		}
		j.Text("}}")
	})
	j.list("textures", len(g.images), func(i int) { j.Printf(`{"source":%d}`, i) })
	j.list("images", len(g.images), func(i int) { j.Printf(`{"mimeType":"image/png","bufferView":%d}`, g.images[i]) })
}

func (g *writer) writeAnimation(j *jsonWriter) {
	moving := g.moving()
	j.Text(`,"animations":[{"name":"bake"`)
	j.list("samplers", len(moving), func(int) {
		j.Printf(`{"input":%d,"output":%d,"interpolation":"LINEAR"}`, g.animation.times, g.animation.weights)
	})
	j.list("channels", len(moving), func(i int) {
		j.Printf(`{"sampler":%d,"target":{"node":%d,"path":"weights"}}`, i, slices.Index(g.surfaces, moving[i]))
	})
	j.Text("}]")
}

func (g *writer) writeAccessors(j *jsonWriter) error {
	before := `,"accessors":[`
	for _, a := range g.accessors {
		j.value(before, a)
		before = ","
	}
	var offset int64
	err := g.eachTarget(j.Writer, func(s *surface) {
		view, count := g.animation.targetView, len(s.vertices)
		j.value(",", bounded(vectorAccessor(view, offset, count), s.displacements(g.record)))
		j.value(",", vectorAccessor(view, offset+int64(count)*output.VertexSize, count))
		offset += int64(count) * targetSize
	})
	j.Text("]")
	return err
}
