package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/drape/drape/geo/meshio/internal/codec"
	"github.com/drape/drape/geo/meshio/internal/input"
)

// dracoMesh is KHR_draco_mesh_compression, on a primitive.
type dracoMesh struct {
	BufferView integer
	Attributes attributes // their numbers in the compressed mesh
}

// meshoptView is EXT_meshopt_compression or its KHR successor, on a buffer view.
type meshoptView struct {
	Buffer, ByteOffset, ByteLength, ByteStride, Count integer
	Mode, Filter                                      string
}

// decompressPrimitive returns a primitive with plain accessors, which it adds to the document.
func (r *reader) decompressPrimitive(p primitive) (primitive, error) {
	draco := p.Extensions.Draco
	if draco == nil {
		return p, nil
	}
	position, err := item(r.doc.Accessors, p.Attributes["POSITION"], "accessor")
	if err != nil || position.BufferView != nil && !slices.Contains(r.doc.ExtensionsRequired, dracoExtension) {
		return p, err // the file holds it uncompressed too
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(draco.Attributes)), func(name string) bool { _, ok := p.Attributes[name]; return !ok })
	wanted := make([]codec.Attribute, len(names))
	for i, name := range names {
		a, err := item(r.doc.Accessors, p.Attributes[name], "accessor")
		if err != nil {
			return p, err
		}
		wanted[i] = codec.Attribute{ID: int(draco.Attributes[name]), ComponentType: int(a.ComponentType), Width: a.width()}
	}
	data, _, err := r.view(draco.BufferView)
	if err != nil {
		return p, err
	}
	mesh, err := r.codecs.Draco(data, wanted)
	if err != nil {
		return p, fmt.Errorf("%s: %w", dracoExtension, err)
	}
	p.Attributes, p.Mode = maps.Clone(p.Attributes), nil
	for i, name := range names {
		p.Attributes[name] = r.addAccessor(r.doc.Accessors[p.Attributes[name]], mesh.Points, mesh.Attributes[i])
	}
	p.Indices = new(r.addAccessor(accessor{span: span{ComponentType: unsignedInt}, Type: "SCALAR"}, len(mesh.Indices)/4, mesh.Indices))
	return p, r.grow(len(mesh.Indices) + mesh.Points*len(names)*4)
}

// addAccessor adds an accessor like another, with data of its own.
func (r *reader) addAccessor(like accessor, count int, data []byte) integer {
	like.BufferView, like.ByteOffset, like.Count = new(integer(len(r.doc.BufferViews))), 0, integer(count)
	r.doc.BufferViews = append(r.doc.BufferViews, bufferView{decompressed: data})
	r.doc.Accessors = append(r.doc.Accessors, like)
	return integer(len(r.doc.Accessors) - 1)
}

// decompressView fills in a buffer view that meshoptimizer has compressed.
func (r *reader) decompressView(v *bufferView) error {
	c := cmp.Or(v.Extensions.Meshopt, v.Extensions.OlderMeshopt)
	if c == nil || v.decompressed != nil {
		return nil
	}
	data, err := r.bytes(c.Buffer, c.ByteOffset, c.ByteLength)
	if err != nil {
		return err
	}
	v.decompressed, err = r.codecs.Meshopt(data, int(c.Count), int(c.ByteStride), c.Mode, c.Filter)
	return cmp.Or(err, r.grow(len(v.decompressed)))
}

// grow counts decompressed bytes as part of the file.
func (r *reader) grow(bytes int) error {
	r.size += bytes
	if r.size > input.MaxFileSize {
		return errors.New("decompressed, the file is over the limit of 2 GiB")
	}
	return nil
}
