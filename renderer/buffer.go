package renderer

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// buffer is a GL buffer that is made once and then updated in place.
type buffer struct {
	name     uint32
	capacity int // bytes
}

func newBuffer() buffer {
	var b buffer
	gl.GenBuffers(1, &b.name)
	return b
}

func (b *buffer) close() { gl.DeleteBuffers(1, &b.name) }

// attribute feeds a shader input of size floats from the buffer, in the bound vertex array.
func (b *buffer) attribute(location uint32, size, stride int32, offset uintptr) {
	gl.BindBuffer(gl.ARRAY_BUFFER, b.name)
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, size, gl.FLOAT, false, stride, offset)
}

// upload replaces a buffer's contents, and counts the upload.
func upload[T any](b *buffer, data []T, stats *Stats) {
	if len(data) == 0 {
		return
	}
	size := len(data) * int(unsafe.Sizeof(data[0]))
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.name)
	if size > b.capacity {
		gl.BufferData(gl.COPY_WRITE_BUFFER, size, unsafe.Pointer(&data[0]), gl.DYNAMIC_DRAW)
		b.capacity = size
	} else {
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, 0, size, unsafe.Pointer(&data[0]))
	}
	stats.Uploads++
}

// newVertexArray makes and binds a vertex array.
func newVertexArray() uint32 {
	var name uint32
	gl.GenVertexArrays(1, &name)
	gl.BindVertexArray(name)
	return name
}

func deleteVertexArray(name uint32) { gl.DeleteVertexArrays(1, &name) }
