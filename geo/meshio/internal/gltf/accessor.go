package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// Component types.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

// array is the numbers of an accessor. One that has no buffer view stays
// sparse, as morph targets and their weights can be vast and nearly all zero.
type array[T float32 | uint32] struct {
	count, width int
	dense        []T      // nil for zeros
	places       []uint32 // rising: the elements that patches replace
	patches      []T
	sorted       bool // known to be, once it has served as the times of keys
}

// load fills dst from an element onwards.
func (a *array[T]) load(dst []T, first int) {
	if a.dense != nil {
		copy(dst, a.dense[first*a.width:])
		return
	}
	clear(dst)
	i, _ := slices.BinarySearch(a.places, uint32(first))
	for ; i < len(a.places) && (int(a.places[i])-first)*a.width < len(dst); i++ {
		copy(dst[(int(a.places[i])-first)*a.width:], a.patches[i*a.width:][:a.width])
	}
}

// floats returns an accessor of one of some types, and keeps it for the next use.
func (r *reader) floats(index integer, types ...string) (*array[float32], error) {
	a, err := r.accessor(index, types)
	if err == nil && r.arrays[index] == nil {
		r.arrays[index], err = readFinite(r, a)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return r.arrays[index], nil
}

func readFinite(r *reader, a *accessor) (*array[float32], error) {
	numbers, err := readArray[float32](r, a)
	if err != nil {
		return nil, err
	}
	for _, list := range [][]float32{numbers.dense, numbers.patches} {
		if i := slices.IndexFunc(list, func(x float32) bool { return !scan.Finite(x) }); i >= 0 {
			return nil, fmt.Errorf("element %d %w", i/numbers.width, scan.ErrNotFinite)
		}
	}
	return numbers, nil
}

// denseFloats is floats with every number spelled out.
func (r *reader) denseFloats(index integer, types ...string) (*array[float32], error) {
	a, err := r.floats(index, types...)
	if err == nil {
		err = expand(r, a)
	}
	return a, err
}

func (r *reader) integers(index integer, kind string) ([]uint32, error) {
	numbers, err := readDense[uint32](r, index, kind)
	if err != nil {
		return nil, err
	}
	return numbers.dense, nil
}

// readDense returns a new copy of an accessor, whose numbers need not be finite.
func readDense[T float32 | uint32](r *reader, index integer, types ...string) (numbers *array[T], err error) {
	a, err := r.accessor(index, types)
	if err == nil {
		numbers, err = readArray[T](r, a)
	}
	if err == nil {
		err = expand(r, numbers)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return numbers, nil
}

func (r *reader) accessor(index integer, types []string) (*accessor, error) {
	a, err := item(r.doc.Accessors, index, "accessor")
	if err == nil && !slices.Contains(types, a.Type) {
		err = fmt.Errorf("its type must be %s here, not %s", types[0], input.Quote(a.Type))
	}
	return a, err
}

func expand[T float32 | uint32](r *reader, a *array[T]) error {
	if a.dense != nil {
		return nil
	}
	if err := r.spend(a.count * a.width); err != nil {
		return err
	}
	dense := make([]T, a.count*a.width)
	a.load(dense, 0)
	a.dense = dense
	return nil
}

func readArray[T float32 | uint32](r *reader, a *accessor) (_ *array[T], err error) {
	result := &array[T]{count: int(a.Count), width: a.width()}
	if a.BufferView != nil {
		result.dense, err = readSpan[T](r, a.span, result.count, result.width, a.Normalized)
		if err != nil {
			return nil, err
		}
	}
	if a.Sparse == nil {
		return result, nil
	}
	values := a.Sparse.Values
	values.ComponentType = a.ComponentType
	result.places, err = readSpan[uint32](r, a.Sparse.Indices, int(a.Sparse.Count), 1, false)
	if err != nil {
		return nil, err
	}
	result.patches, err = readSpan[T](r, values, int(a.Sparse.Count), result.width, a.Normalized)
	if err != nil {
		return nil, err
	}
	for i, place := range result.places {
		if int(place) >= result.count || i > 0 && place <= result.places[i-1] {
			return nil, fmt.Errorf("sparse index %d is out of order or out of range", place)
		}
		if result.dense != nil {
			copy(result.dense[int(place)*result.width:], result.patches[i*result.width:][:result.width])
		}
	}
	return result, nil
}

func readSpan[T float32 | uint32](r *reader, s span, count, width int, normalized bool) ([]T, error) {
	size := map[integer]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, float: 4}[s.ComponentType]
	_, whole := any(T(0)).(uint32)
	if size == 0 || whole && !slices.Contains([]integer{unsignedByte, unsignedShort, unsignedInt}, s.ComponentType) {
		return nil, fmt.Errorf("component type %d is not valid here", s.ComponentType)
	}
	if s.BufferView == nil {
		return nil, errors.New("its sparse part has no buffer view")
	}
	data, stride, err := r.view(*s.BufferView)
	if err != nil {
		return nil, err
	}
	if stride == 0 {
		stride = size * width
	}
	if room := len(data) - int(s.ByteOffset) - size*width; stride < size*width || count > 0 && (room < 0 || count-1 > room/stride) {
		return nil, fmt.Errorf("%d elements do not fit in buffer view %d", count, *s.BufferView)
	}
	if err := r.spend(count * width); err != nil {
		return nil, err
	}
	numbers := make([]T, count*width)
	for i := range count {
		for k := range width {
			numbers[i*width+k] = T(component(data[int(s.ByteOffset)+i*stride+k*size:], s.ComponentType, normalized && !whole))
		}
	}
	return numbers, nil
}

func component(data []byte, kind integer, normalized bool) float64 {
	var x, full float64
	switch kind {
	case float:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	case unsignedInt:
		return float64(binary.LittleEndian.Uint32(data))
	case signedByte:
		x, full = float64(int8(data[0])), math.MaxInt8
	case unsignedByte:
		x, full = float64(data[0]), math.MaxUint8
	case signedShort:
		x, full = float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	default:
		x, full = float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	}
	if normalized {
		return max(x/full, -1)
	}
	return x
}

// vectors returns up to three numbers of each element of a dense array.
func vectors(a *array[float32]) []mgl32.Vec3 {
	list := make([]mgl32.Vec3, a.count)
	for i := range list {
		copy(list[i][:], a.dense[i*a.width:][:a.width])
	}
	return list
}
