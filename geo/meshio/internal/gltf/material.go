package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

// base returns a material's linear colour, texture and roughness.
func (m *material) base() (mgl32.Vec4, *textureUse, float32) {
	white := mgl32.Vec4{1, 1, 1, 1}
	if g := m.Extensions.Glossy; g != nil {
		return or(g.DiffuseFactor, white), g.DiffuseTexture, 1 - or(g.GlossinessFactor, 1)
	}
	return or(m.PBR.BaseColorFactor, white), m.PBR.BaseColorTexture, or(m.PBR.RoughnessFactor, 1)
}

// look returns the place of a material among those in use, or -1 for none.
func (r *reader) look(index *integer) (int32, error) {
	if index == nil {
		return -1, nil
	}
	m, err := item(r.doc.Materials, *index, "material")
	if place, ok := r.looks[*index]; ok || err != nil {
		return place, err
	}
	color, use, roughness := m.base()
	look := geo.Material{Name: m.Name, Color: srgb.FromLinear(color.Vec3()), Roughness: mgl32.Clamp(roughness, 0, 1)}
	if use != nil {
		look.Texture, err = r.texture(use.Index)
		if err != nil {
			r.file.Warnf(0, "texture %d is left out: %v", use.Index, err)
		}
	}
	r.looks[*index], r.materials = int32(len(r.materials)), append(r.materials, look)
	return r.looks[*index], nil
}

func (r *reader) texture(index integer) (image.Image, error) {
	t, err := item(r.doc.Textures, index, "texture")
	if err != nil {
		return nil, err
	}
	source := cmp.Or(t.Source, t.Extensions.WebP.Source)
	if source == nil {
		return nil, errors.New("it has no image")
	}
	if _, ok := r.images[*source]; !ok {
		r.images[*source], err = r.image(*source)
	}
	return r.images[*source], err
}

func (r *reader) image(index integer) (image.Image, error) {
	source, err := item(r.doc.Images, index, "image")
	var data []byte
	switch {
	case err != nil:
	case source.BufferView != nil:
		data, _, err = r.view(*source.BufferView)
	case isDataURI(source.URI):
		data, err = dataURI(source.URI)
	default:
		return r.file.Texture(0, r.pathOf(source.URI)), nil
	}
	if err != nil {
		return nil, err
	}
	return r.file.DecodeImage(data)
}

// uvMapping is the set of UVs that a primitive's texture uses, and their transform.
type uvMapping struct {
	set           integer
	offset, scale mgl32.Vec2
	rotation      float32
}

func (r *reader) uvMapping(p primitive) uvMapping {
	mapping := uvMapping{scale: mgl32.Vec2{1, 1}}
	if p.Material == nil || int(*p.Material) >= len(r.doc.Materials) {
		return mapping
	}
	_, use, _ := r.doc.Materials[*p.Material].base()
	if use == nil {
		return mapping
	}
	if t := use.Extensions.Transform; t != nil {
		return uvMapping{or(t.TexCoord, use.TexCoord), t.Offset, or(t.Scale, mapping.scale), t.Rotation}
	}
	mapping.set = use.TexCoord
	return mapping
}

// apply also moves the origin from glTF's top left to the bottom left.
func (m uvMapping) apply(uv mgl32.Vec2) mgl32.Vec2 {
	uv = mgl32.Vec2{uv[0] * m.scale[0], uv[1] * m.scale[1]}
	if m.rotation != 0 {
		uv = mgl32.Rotate2D(-m.rotation).Mul2x1(uv)
	}
	return mgl32.Vec2{uv[0] + m.offset[0], 1 - (uv[1] + m.offset[1])}
}

// lookAttribute returns an attribute that leaves the shape alone, so that a fault in it is only a warning.
func (r *reader) lookAttribute(p primitive, name string, vertices int, types ...string) []mgl32.Vec3 {
	index, ok := p.Attributes[name]
	if !ok {
		return nil
	}
	a, err := readDense[float32](r, index, types...)
	if err == nil && a.count != vertices {
		err = fmt.Errorf("it has %d elements for %d positions", a.count, vertices)
	}
	if err != nil {
		r.file.Warnf(0, "%s is left out: %v", name, err)
		return nil
	}
	list := vectors(a)
	for i, v := range list {
		if !scan.Finite(v[0]) || !scan.Finite(v[1]) || !scan.Finite(v[2]) {
			r.file.Warnf(0, "element %d of %s is not finite, and is set to zero", i, name)
			list[i] = mgl32.Vec3{}
		}
	}
	return list
}
