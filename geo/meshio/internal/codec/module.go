package codec

import (
	"bytes"
	"context"
	"errors"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

const (
	pageSize  = 64 << 10
	maxMemory = 2 << 30 // bytes, for one decoder
)

var (
	errDamaged = errors.New("the compressed data are damaged")
	errMemory  = errors.New("decompressing it would pass the limit of 2 GiB")
)

// Decoder compiles each codec when it is first needed. The zero value is ready; close it after use.
type Decoder struct {
	runtime        wazero.Runtime
	draco, meshopt *module
}

// Close frees the codecs.
func (d *Decoder) Close() {
	if d.runtime != nil {
		_ = d.runtime.Close(context.Background()) // it holds only memory
	}
}

func (d *Decoder) start() wazero.Runtime {
	if d.runtime == nil {
		d.runtime = wazero.NewRuntimeWithConfig(context.Background(), wazero.NewRuntimeConfig().WithMemoryLimitPages(maxMemory/pageSize))
	}
	return d.runtime
}

// load starts a codec, and calls the function that runs its constructors.
func (d *Decoder) load(name string, wasm []byte, constructors string) *module {
	instance, err := d.start().InstantiateWithConfig(context.Background(), wasm, wazero.NewModuleConfig().WithName(name))
	m := &module{instance: instance, functions: map[string]api.Function{}, err: err}
	m.call(constructors)
	return m
}

// module is a running codec. It keeps its first error, and after one every call gives 0.
type module struct {
	instance  api.Module
	functions map[string]api.Function
	err       error
}

func (m *module) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

// call runs a function of 32-bit integers.
func (m *module) call(name string, arguments ...uint32) uint32 {
	if m.err != nil {
		return 0
	}
	if m.functions[name] == nil {
		m.functions[name] = m.instance.ExportedFunction(name)
	}
	stack := make([]uint64, len(arguments)+1)
	for i, x := range arguments {
		stack[i] = uint64(x)
	}
	if err := m.functions[name].CallWithStack(context.Background(), stack); err != nil {
		m.fail(errDamaged) // the trap's own text is a stack of numbered functions
		return 0
	}
	return uint32(stack[0])
}

// allocate asks a function such as malloc or sbrk for some bytes.
func (m *module) allocate(allocator string, size int) uint32 {
	if size >= maxMemory {
		m.fail(errMemory)
	}
	at := m.call(allocator, uint32(max(size, 1)))
	if int32(at) <= 0 {
		m.fail(errMemory)
	}
	return at
}

func (m *module) write(at uint32, data []byte) {
	if m.err == nil && !m.instance.Memory().Write(at, data) {
		m.fail(errMemory)
	}
}

func (m *module) read(at uint32, size int) []byte {
	if m.err != nil {
		return nil
	}
	data, ok := m.instance.Memory().Read(at, uint32(size))
	if !ok {
		m.fail(errDamaged)
	}
	return bytes.Clone(data)
}
