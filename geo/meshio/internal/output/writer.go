package output

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

// Writer buffers text and binary numbers. It keeps the first error for Flush.
type Writer struct {
	to      io.Writer
	buffer  []byte
	flushed int64
	err     error
}

const bufferSize = 64 << 10

// NewWriter returns a writer whose binary numbers are little-endian.
func NewWriter(to io.Writer) *Writer {
	return &Writer{to: to, buffer: make([]byte, 0, bufferSize+256)}
}

// Flush writes what is buffered, and returns the first error so far.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.buffer) > 0 {
		_, w.err = w.to.Write(w.buffer)
	}
	w.flushed += int64(len(w.buffer))
	w.buffer = w.buffer[:0]
	return w.err
}

// Err returns the first error so far.
func (w *Writer) Err() error { return w.err }

// Len returns how many bytes the writer has been given.
func (w *Writer) Len() int64 { return w.flushed + int64(len(w.buffer)) }

func (w *Writer) keep(buffer []byte) {
	w.buffer = buffer
	if len(buffer) >= bufferSize {
		_ = w.Flush() // kept in w.err
	}
}

// Text writes a string.
func (w *Writer) Text(s string) { w.keep(append(w.buffer, s...)) }

// Bytes writes bytes.
func (w *Writer) Bytes(b ...byte) { w.keep(append(w.buffer, b...)) }

// Printf writes formatted text.
func (w *Writer) Printf(format string, args ...any) { w.keep(fmt.Appendf(w.buffer, format, args...)) }

// Int writes a separator and a decimal integer.
func (w *Writer) Int(separator byte, n int) {
	w.keep(strconv.AppendInt(append(w.buffer, separator), int64(n), 10))
}

// Decimals writes numbers between spaces, each with the fewest digits that give
// back the same float32.
func (w *Writer) Decimals(numbers ...float32) {
	buffer := w.buffer
	for k, x := range numbers {
		if k > 0 {
			buffer = append(buffer, ' ')
		}
		buffer = strconv.AppendFloat(buffer, float64(x), 'g', -1, 32)
	}
	w.keep(buffer)
}

// Uint32 writes a binary integer.
func (w *Writer) Uint32(n uint32) { w.keep(binary.LittleEndian.AppendUint32(w.buffer, n)) }

// Floats writes binary numbers.
func (w *Writer) Floats(numbers ...float32) {
	for _, x := range numbers {
		w.Uint32(math.Float32bits(x))
	}
}

// Vectors writes binary vectors.
func (w *Writer) Vectors(vectors []mgl32.Vec3) {
	for i := range vectors {
		w.Floats(vectors[i][:]...)
	}
}
