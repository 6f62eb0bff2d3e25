package renderer

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// lineBatch draws a frame's debug lines from one buffer.
type lineBatch struct {
	array    uint32
	buffer   buffer
	uploaded []geo.DebugLine
	ends     []lineEnd
}

type lineEnd struct{ position, color mgl32.Vec3 }

func newLineBatch() *lineBatch {
	b := &lineBatch{array: newVertexArray(), buffer: newBuffer()}
	b.buffer.attribute(0, 3, 24, 0)
	b.buffer.attribute(1, 3, 24, 12)
	return b
}

func (b *lineBatch) close() {
	b.buffer.close()
	deleteVertexArray(b.array)
}

func (b *lineBatch) draw(p *program, lines []geo.DebugLine, width int, size image.Point, stats *Stats) {
	if len(lines) == 0 {
		return
	}
	if !slices.Equal(lines, b.uploaded) {
		b.uploaded, b.ends = append(b.uploaded[:0], lines...), b.ends[:0]
		for _, line := range lines {
			b.ends = append(b.ends, lineEnd{line.From, line.Color}, lineEnd{line.To, line.Color})
		}
		upload(&b.buffer, b.ends, stats)
	}
	gl.BindVertexArray(b.array)
	// A core profile has only lines of one pixel, so a wider one is drawn several times.
	drawThrough(p, func() {
		for i := range 2*width - 1 {
			across := float32((i + 1) / 2 * 2) // in clip space, a picture is 2 across
			p.setVec2("shift", mgl32.Vec2{across * float32(i%2) / float32(size.X), across * float32(1-i%2) / float32(size.Y)})
			gl.DrawArrays(gl.LINES, 0, int32(len(b.ends)))
		}
	})
}
