package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/affine"
	"github.com/drape/drape/geo/meshio/internal/codec"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
)

type reader struct {
	file   *input.File
	doc    *document
	codecs codec.Decoder

	size, spent int // bytes read, and numbers made from them

	// What has been read, for its next use.
	external  map[string][]byte
	arrays    map[integer]*array[float32]
	shapes    map[integer][]*shape
	skeletons map[integer]*skeleton
	images    map[integer]image.Image
	looks     map[integer]int32 // into materials
	materials []geo.Material
}

// Read parses a .gltf, .glb or .vrm file.
func Read(file *input.File) (*Figure, error) {
	text, stored, err := unpack(file.Data)
	if err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	doc, err := parseDocument(file, text)
	if err != nil {
		return nil, err
	}
	if len(doc.Buffers) > 0 && doc.Buffers[0].URI == "" {
		doc.Buffers[0].data = stored
	}
	r := &reader{
		file: file, doc: doc, size: len(file.Data),
		external: map[string][]byte{}, arrays: map[integer]*array[float32]{}, shapes: map[integer][]*shape{},
		skeletons: map[integer]*skeleton{}, images: map[integer]image.Image{}, looks: map[integer]int32{},
	}
	defer r.codecs.Close()
	figure, err := r.read()
	if err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	return figure, nil
}

func (r *reader) read() (*Figure, error) {
	figure, err := r.readRig()
	if err != nil {
		return nil, err
	}
	mesh := r.join(figure)
	if err := mesh.Validate(); err != nil {
		return nil, err
	}
	clips := make([]*Clip, len(r.doc.Animations))
	for i, a := range r.doc.Animations {
		clips[i], err = r.readClip(a, figure)
		if err != nil {
			return nil, fmt.Errorf("animation %d: %w", i, err)
		}
	}
	return &Figure{Mesh: mesh, Clips: clips, Branches: r.branches(figure), rig: figure}, nil
}

// spend keeps memory in proportion to the file, whose accessors may overlap or
// stand for zeros.
func (r *reader) spend(numbers int) error {
	const allowance, numbersPerByte = 1 << 22, 16
	r.spent += numbers
	if r.spent > allowance+numbersPerByte*r.size {
		return errors.New("the file declares far more data than it holds")
	}
	return nil
}

// join returns all the pieces as one mesh, in the bind pose.
func (r *reader) join(figure *rig) *geo.Mesh {
	positions := make([]mgl32.Vec3, figure.vertices)
	figure.deform(&figure.bind, positions)
	var model geo.Model
	for _, p := range figure.pieces {
		part := p.shape.mesh.Clone()
		part.Positions = positions[p.first:][:len(part.Positions)]
		for v, n := range part.Normals {
			part.Normals[v] = affine.Normal(figure.matrixAt(p, v).Mat3(), n)
		}
		if figure.matrixAt(p, 0).Det() < 0 {
			for t, corners := range part.Triangles {
				part.Triangles[t] = [3]int32{corners[0], corners[2], corners[1]}
			}
		}
		if len(part.UVs) > 0 {
			part.UVIndices = part.Triangles
		}
		if len(part.Normals) > 0 {
			part.NormalIndices = part.Triangles
		}
		n := r.doc.Nodes[p.node]
		if name := cmp.Or(n.Name, r.doc.Meshes[*n.Mesh].Name); name != "" {
			part.Groups = faces.Group(name, part)
		}
		model.Meshes = append(model.Meshes, part)
	}
	mesh := model.Join()
	mesh.Materials = r.materials
	if len(r.materials) == 0 {
		mesh.MaterialIndices = nil
	}
	return mesh
}
