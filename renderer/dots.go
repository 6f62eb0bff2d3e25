package renderer

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// Dot is a round mark of a fixed size on the screen.
type Dot struct {
	At, Color mgl32.Vec3
	Size      float32 // points across
}

// SetDots replaces the dots that are drawn over the meshes.
func (r *Renderer) SetDots(dots []Dot) { r.dots.set(dots) }

// dotBatch draws them from one buffer.
type dotBatch struct {
	overlay[Dot]
	array uint32
}

func newDotBatch() *dotBatch {
	const stride = 28
	b := &dotBatch{array: newVertexArray(), overlay: overlay[Dot]{buffer: newBuffer()}}
	b.attribute(0, 3, stride, 0)
	b.attribute(1, 3, stride, 12)
	b.attribute(2, 1, stride, 24)
	return b
}

func (b *dotBatch) close() {
	b.buffer.close()
	deleteVertexArray(b.array)
}

func (b *dotBatch) draw(p *program, view *View, aspect float32, stats *Stats) {
	if len(b.data) == 0 {
		return
	}
	if b.dirty {
		upload(&b.buffer, b.data, stats)
		b.dirty = false
	}
	useCamera(p, view, aspect)
	p.setFloat("density", view.density())
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.BindVertexArray(b.array)
	drawThrough(p, func() { gl.DrawArrays(gl.POINTS, 0, int32(len(b.data))) })
}
