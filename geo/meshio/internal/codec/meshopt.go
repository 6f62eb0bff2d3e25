package codec

import (
	_ "embed"
	"fmt"

	"github.com/drape/drape/geo/meshio/internal/input"
)

//go:embed meshopt_decoder.wasm
var meshoptWASM []byte

// Meshopt decompresses count elements of stride bytes. The mode and the filter are glTF's.
func (d *Decoder) Meshopt(data []byte, count, stride int, mode, filter string) ([]byte, error) {
	decode := map[string]string{"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence"}[mode]
	unfilter, known := map[string]string{"": "", "NONE": "", "OCTAHEDRAL": "Oct", "QUATERNION": "Quat", "EXPONENTIAL": "Exp", "COLOR": "Color"}[filter]
	if decode == "" || !known {
		return nil, fmt.Errorf("unknown mode %s or filter %s", input.Quote(mode), input.Quote(filter))
	}
	// The decoder trusts its caller on these.
	fits := stride%4 == 0 && stride > 0 && stride <= 256
	if mode != "ATTRIBUTES" {
		fits = (stride == 2 || stride == 4) && (mode == "INDICES" || count%3 == 0)
	}
	const bestRatio = 2048 // of the format, with room to spare
	if !fits || count*stride > bestRatio*len(data) {
		return nil, fmt.Errorf("%d compressed bytes cannot be %d elements of %d bytes", len(data), count, stride)
	}
	if d.meshopt == nil {
		d.meshopt = d.load("meshopt", meshoptWASM, "__wasm_call_ctors")
	}
	m, padded := d.meshopt, (count+3)&^3 // filters work four at a time
	target, source := m.allocate("sbrk", padded*stride), m.allocate("sbrk", len(data))
	m.write(source, data)
	if m.call("meshopt_decode"+decode, target, uint32(count), uint32(stride), source, uint32(len(data))) != 0 {
		m.fail(errDamaged)
	}
	if unfilter != "" {
		m.call("meshopt_decodeFilter"+unfilter, target, uint32(padded), uint32(stride))
	}
	result := m.read(target, count*stride)
	m.call("sbrk", target-m.call("sbrk", 0))
	return result, m.err
}
