package codec

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/tetratelabs/wazero/api"

	"github.com/drape/drape/geo/meshio/internal/input"
)

//go:embed draco_decoder_gltf.wasm
var dracoWASM []byte

// The build's names are minified. Its JavaScript wrapper, draco_decoder_gltf_nodejs.js, spells them out.
const (
	dracoHost      = "a"
	dracoThrow     = "a"
	dracoGrowHeap  = "b"
	dracoAbort     = "c"
	dracoConstruct = "e"
	dracoFree      = "g"
	dracoMalloc    = "i"

	attributeComponents  = "x"
	newMesh              = "R"
	meshFaces            = "S"
	meshPoints           = "U"
	deleteMesh           = "V"
	statusOK             = "Z"
	newDecoder           = "La"
	decodeArrayToMesh    = "Na"
	attributeByUniqueID  = "Sa"
	trianglesUint32Array = "Ya"
	attributeDataArray   = "gb"
	deleteDecoder        = "lb"
)

// Attribute asks for one of a Draco mesh's attributes.
type Attribute struct {
	ID            int
	ComponentType int // glTF's number for the type to convert it to
	Width         int // components of each point
}

// Mesh is a decompressed Draco mesh. Its numbers are little-endian and packed.
type Mesh struct {
	Points     int
	Indices    []byte // three uint32 for each triangle
	Attributes [][]byte
}

// Draco decompresses a triangle mesh, and returns the attributes in the order asked for.
func (d *Decoder) Draco(data []byte, attributes []Attribute) (*Mesh, error) {
	if d.draco == nil {
		if err := d.hostDraco(); err != nil {
			return nil, err
		}
		d.draco = d.load("draco", dracoWASM, dracoConstruct)
	}
	m := d.draco
	decoder, mesh, source := m.call(newDecoder), m.call(newMesh), m.allocate(dracoMalloc, len(data))
	m.write(source, data)
	if m.call(statusOK, m.call(decodeArrayToMesh, decoder, source, uint32(len(data)), mesh)) == 0 {
		m.fail(errDamaged)
	}
	m.call(dracoFree, source)

	result, triangles := &Mesh{Points: int(m.call(meshPoints, mesh))}, int(m.call(meshFaces, mesh))
	m.fail(input.CheckVertices(result.Points))
	m.fail(input.CheckTriangles(triangles))
	result.Indices = m.extract(12*triangles, trianglesUint32Array, decoder, mesh)
	for _, a := range attributes {
		attribute, stored := m.call(attributeByUniqueID, decoder, mesh, uint32(a.ID)), dracoType(a.ComponentType)
		if attribute == 0 || stored.size == 0 || int(m.call(attributeComponents, attribute)) != a.Width {
			m.fail(fmt.Errorf("the compressed mesh has no attribute %d that fits its accessor", a.ID))
		}
		result.Attributes = append(result.Attributes, m.extract(result.Points*a.Width*stored.size, attributeDataArray, decoder, mesh, attribute, stored.code))
	}
	m.call(deleteMesh, mesh)
	m.call(deleteDecoder, decoder)
	return result, m.err
}

// extract calls a function whose last two arguments are the size and the address of an array to fill.
func (m *module) extract(size int, function string, arguments ...uint32) []byte {
	array := m.allocate(dracoMalloc, size)
	if m.call(function, append(arguments, uint32(size), array)...) == 0 {
		m.fail(errDamaged)
	}
	defer m.call(dracoFree, array)
	return m.read(array, size)
}

type dataType struct {
	code uint32 // in draco::DataType
	size int
}

func dracoType(componentType int) dataType {
	return map[int]dataType{5120: {1, 1}, 5121: {2, 1}, 5122: {3, 2}, 5123: {4, 2}, 5125: {6, 4}, 5126: {9, 4}}[componentType]
}

// hostDraco supplies the three functions that the build imports. Closing the module unwinds its call.
func (d *Decoder) hostDraco() error {
	abort := func(ctx context.Context, m api.Module) { _ = m.CloseWithExitCode(ctx, 1) }
	throw := func(ctx context.Context, m api.Module, _, _, _ uint32) { abort(ctx, m) }
	grow := func(_ context.Context, m api.Module, size uint32) uint32 {
		const slack = 64 // pages, since each growth may copy the memory
		had := m.Memory().Size() / pageSize
		need := size/pageSize + 1 - had
		for _, pages := range []uint32{need + had/2 + slack, need} {
			if _, ok := m.Memory().Grow(pages); ok {
				return 1
			}
		}
		return 0
	}
	_, err := d.start().NewHostModuleBuilder(dracoHost).
		NewFunctionBuilder().WithFunc(throw).Export(dracoThrow).
		NewFunctionBuilder().WithFunc(grow).Export(dracoGrowHeap).
		NewFunctionBuilder().WithFunc(abort).Export(dracoAbort).
		Instantiate(context.Background())
	return err
}
