package meshio

import (
	"cmp"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/obj"
	"github.com/drape/drape/geo/meshio/internal/output"
)

// Companion is a file that belongs beside an export and is the same for every frame.
type Companion struct {
	Name  string // with no folder
	Write func(io.Writer) error
}

// Companions lists the rest mesh of a point cache, the materials and textures
// of an OBJ file, and the textures of a USD stage. Their names come from the
// export's, and differ from those that its input is likely to have.
func (e *Exporter) Companions() []Companion {
	var list []Companion
	if e.isCache() {
		layout := e.layout
		layout.Joined = cmp.Or(e.stem(), "bake")
		list = append(list, textFile(e.companionName("rest.obj"), func(w *output.Writer) { obj.Write(w, e.rest, layout) }))
	}
	palette, names, isOBJ := e.layout.Palette, e.textureNames(), e.format == ".obj" || e.isCache()
	if isOBJ || e.format == ".usda" {
		for i, texture := range palette.Textures {
			list = append(list, Companion{names[i], func(w io.Writer) error { return png.Encode(w, texture) }})
		}
	}
	if isOBJ && len(palette.Materials) > 0 {
		list = append(list, textFile(e.layout.Library, func(w *output.Writer) { obj.WriteMTL(w, palette, names) }))
	}
	return list
}

func (e *Exporter) textureNames() []string {
	names := make([]string, len(e.layout.Palette.Textures))
	for i := range names {
		names[i] = e.linkedName(fmt.Sprintf("texture%d.png", i))
	}
	return names
}

func textFile(name string, write func(*output.Writer)) Companion {
	return Companion{name, func(to io.Writer) error {
		w := output.NewWriter(to)
		write(w)
		return w.Flush()
	}}
}

// stem is the export's name without folder, frame number and extension.
func (e *Exporter) stem() string {
	base := filepath.Base(e.name)
	base = base[:len(base)-len(filepath.Ext(base))]
	if before, after, ok := cutFrameNumber(base); ok {
		return strings.Trim(before+after, "_-. ")
	}
	return base
}

func (e *Exporter) companionName(suffix string) string {
	if e.stem() == "" {
		return suffix
	}
	return e.stem() + "." + suffix
}

// linkedName names a companion that an OBJ or MTL line will name, where many
// programs take a space for the end.
func (e *Exporter) linkedName(suffix string) string {
	return strings.ReplaceAll(output.Line(e.companionName(suffix)), " ", "_")
}
