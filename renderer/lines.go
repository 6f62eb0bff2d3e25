package renderer

import (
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

func (b *lineBatch) draw(p *program, lines []geo.DebugLine, stats *Stats) {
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
	defer beginOverlay()()
	gl.BindVertexArray(b.array)
	// Hidden parts show faintly: a contact lies under cloth, and a centre of mass inside its body.
	for _, pass := range [2]struct {
		test    uint32
		opacity float32
	}{{gl.GREATER, 0.22}, {gl.LEQUAL, 1}} {
		gl.DepthFunc(pass.test)
		p.setFloat("opacity", pass.opacity)
		gl.DrawArrays(gl.LINES, 0, int32(len(b.ends)))
	}
}
