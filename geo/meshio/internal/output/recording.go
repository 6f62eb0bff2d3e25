package output

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// VertexSize is the bytes of one recorded position: three little-endian float32.
const VertexSize = 12

// Recording is a run of frames of equal size, end to end in a file.
type Recording struct {
	Source   io.ReaderAt
	Vertices int // in each record
	Records  int
	FPS      float64
	Step     int // frames from one record to the next

	bytes []byte
}

// Time returns when a record was made, in seconds.
func (r *Recording) Time(record int) float32 { return float32(float64(record*r.Step) / r.FPS) }

// Raw returns a record's bytes, which are valid until the next is read.
func (r *Recording) Raw(record int) ([]byte, error) { return r.raw(record, 0, r.Vertices) }

func (r *Recording) raw(record, first, vertices int) ([]byte, error) {
	r.bytes = slices.Grow(r.bytes[:0], vertices*VertexSize)[:vertices*VertexSize]
	if n, err := r.Source.ReadAt(r.bytes, (int64(record)*int64(r.Vertices)+int64(first))*VertexSize); n < len(r.bytes) {
		return nil, fmt.Errorf("reading recorded frame %d of %d: %w", record, r.Records, err)
	}
	return r.bytes, nil
}

// Read fills in a record's positions.
func (r *Recording) Read(record int, positions []mgl32.Vec3) error {
	return r.ReadPart(record, 0, positions)
}

// ReadPart fills in some of a record's positions, from a first vertex on.
func (r *Recording) ReadPart(record, first int, positions []mgl32.Vec3) error {
	raw, err := r.raw(record, first, len(positions))
	for i := range len(raw) / 4 {
		positions[i/3][i%3] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return err
}
