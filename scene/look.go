package scene

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/looks"
	"github.com/drape/drape/scene/internal/document"
)

// color binds "#rrggbb", or three numbers from 0 to 1.
func color(c *mgl32.Vec3) document.Value {
	value := document.Tuple(components(c, between(0, 1))...)
	readList := value.Read
	value.Read = func(n *document.Node) error {
		if n.Kind == document.List {
			return readList(n)
		}
		rgb, err := hex.DecodeString(strings.TrimPrefix(n.Text, "#"))
		if err != nil || len(rgb) != 3 || n.Kind != document.String {
			return n.Errorf(`expected a colour: "#rrggbb", or three numbers from 0 to 1`)
		}
		*c = mgl32.Vec3{float32(rgb[0]) / 255, float32(rgb[1]) / 255, float32(rgb[2]) / 255}
		return nil
	}
	return value
}

func lookFields(look *geo.Material, texture *string) document.Fields {
	return document.Fields{
		document.Key("color", color(&look.Color)),
		document.Key("roughness", document.Real(&look.Roughness, between(0, 1))),
		document.Key("texture", document.Text(texture)),
	}
}

// defaultLook gives neighbours in the file different colours.
func (s *Scene) defaultLook(body *Body) geo.Material {
	palette := []mgl32.Vec3{{0.80, 0.27, 0.24}, {0.22, 0.46, 0.72}, {0.93, 0.68, 0.22}, {0.26, 0.60, 0.47}, {0.55, 0.38, 0.67}}
	look := geo.Material{Name: body.Name, Roughness: 0.85}
	place := max(slices.Index(s.tree.Get(body.kind).Items, body.table), 0)
	switch {
	case body.isPlane():
		look.Color = s.Ground
	case body.kind == rigidKind && body.table.Get("mass") == nil:
		look.Color, look.Roughness = mgl32.Vec3{0.88, 0.86, 0.82}, 0.5
	case body.kind == rigidKind:
		look.Color, look.Roughness = palette[(place+1)%len(palette)], 0.4
	case body.kind == softKind:
		look.Color, look.Roughness = palette[(place+3)%len(palette)], 0.3
	default:
		look.Color = palette[place%len(palette)]
		if preset := body.table.Get("material"); preset != nil {
			look.Roughness = looks.Roughness(strings.ToLower(preset.Text))
		}
	}
	return look
}

// dress gives every triangle of a body's mesh a material. A colour or a texture
// in the scene replaces the materials that the mesh came with.
func (s *Scene) dress(body *Body) error {
	written, mesh := body.table.Get("look"), body.Mesh
	look, texture := s.defaultLook(body), ""
	if written.Get("texture") != nil {
		look.Color = mgl32.Vec3{1, 1, 1}
	}
	if err := lookFields(&look, &texture).Read(written); err != nil {
		return err
	}
	if texture != "" {
		var err error
		look.Texture, err = s.texture(location(texture))
		if err != nil {
			s.warnf("%v", written.Get("texture").Errorf("%w", err))
		} else if len(mesh.UVs) == 0 {
			s.warnf("%v", written.Get("texture").Errorf("the mesh has no UVs to show a texture with"))
		}
	}
	if len(mesh.MaterialIndices) == 0 || written.Get("color") != nil || texture != "" {
		mesh.Materials, mesh.MaterialIndices = nil, slices.Repeat([]int32{-1}, len(mesh.Triangles))
	}
	for i := range mesh.Materials {
		if written.Get("roughness") != nil {
			mesh.Materials[i].Roughness = look.Roughness
		}
	}
	for i, material := range mesh.MaterialIndices {
		if material < 0 {
			mesh.MaterialIndices[i] = int32(len(mesh.Materials))
		}
	}
	mesh.Materials = append(mesh.Materials, look)
	body.Look = &mesh.Materials[len(mesh.Materials)-1]
	body.alsoRecord(func(table *document.Node) {
		if body.Look.Color != look.Color || body.Look.Roughness != look.Roughness {
			lookFields(body.Look, &texture).Record(table.Ensure("look", document.Table), lookFields(&look, &texture))
		}
	})
	return nil
}
