package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo/meshio/internal/affine"
)

// instances returns where a node places copies of its mesh, in its own frame:
// once at its origin, unless it has EXT_mesh_gpu_instancing.
func (r *reader) instances(n node) ([]mgl64.Mat4, error) {
	var places []placement
	for _, property := range []struct {
		name, kind string
		set        func(*placement, []float32)
	}{
		{"TRANSLATION", "VEC3", func(p *placement, x []float32) { p.translation = affine.Widen(mgl32.Vec3(x)) }},
		{"ROTATION", "VEC4", func(p *placement, x []float32) { p.rotation = quaternion(x) }},
		{"SCALE", "VEC3", func(p *placement, x []float32) { p.scale = affine.Widen(mgl32.Vec3(x)) }},
	} {
		index, ok := n.Extensions.Instancing.Attributes[property.name]
		if !ok {
			continue
		}
		values, err := r.denseFloats(index, property.kind)
		if err != nil {
			return nil, fmt.Errorf("its instances' %s: %w", property.name, err)
		}
		if places == nil {
			if err := r.spend(values.count * instanceCost); err != nil {
				return nil, err
			}
			places = slices.Repeat([]placement{{rotation: mgl64.QuatIdent(), scale: mgl64.Vec3{1, 1, 1}}}, values.count)
		}
		if values.count != len(places) {
			return nil, fmt.Errorf("%s has %d elements for %d instances", property.name, values.count, len(places))
		}
		for i := range places {
			property.set(&places[i], values.dense[i*values.width:])
		}
	}
	if places == nil {
		return []mgl64.Mat4{mgl64.Ident4()}, nil
	}
	matrices := make([]mgl64.Mat4, len(places))
	for i, p := range places {
		matrices[i] = p.matrix()
	}
	return matrices, nil
}

// instanceCost is about the memory of an instance, in numbers.
const instanceCost = 52
