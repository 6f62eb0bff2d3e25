package renderer

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Target is an off-screen picture to draw into.
type Target struct {
	size          image.Point
	plain, smooth framebuffer // one sample a pixel, and several
}

type framebuffer struct {
	name    uint32
	storage [2]uint32 // colour and depth
}

// NewTarget returns a picture of a size in pixels.
func NewTarget(size image.Point) (*Target, error) {
	if limit := int(integer(gl.MAX_RENDERBUFFER_SIZE)); min(size.X, size.Y) < 1 || max(size.X, size.Y) > limit {
		return nil, fmt.Errorf("cannot draw %dx%d pixels: each side must be from 1 to %d", size.X, size.Y, limit)
	}
	t := &Target{size: size}
	if !t.plain.allocate(size, 0) || !t.smooth.allocate(size, min(Fine.effort().samples, integer(gl.MAX_SAMPLES))) {
		t.Close()
		return nil, fmt.Errorf("OpenGL has no room for a picture of %dx%d pixels", size.X, size.Y)
	}
	return t, nil
}

func (f *framebuffer) allocate(size image.Point, samples int32) bool {
	var storage [2]uint32
	gl.GenRenderbuffers(2, &storage[0])
	f.name, f.storage = newFramebuffer(), storage
	for i, part := range [2]struct{ format, attachment uint32 }{
		{gl.RGBA8, gl.COLOR_ATTACHMENT0}, {gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT},
	} {
		gl.BindRenderbuffer(gl.RENDERBUFFER, storage[i])
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, part.format, int32(size.X), int32(size.Y))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, part.attachment, gl.RENDERBUFFER, storage[i])
	}
	return gl.CheckFramebufferStatus(gl.FRAMEBUFFER) == gl.FRAMEBUFFER_COMPLETE
}

// newFramebuffer makes and binds a framebuffer.
func newFramebuffer() uint32 {
	var name uint32
	gl.GenFramebuffers(1, &name)
	gl.BindFramebuffer(gl.FRAMEBUFFER, name)
	return name
}

// Size returns the width and height in pixels.
func (t *Target) Size() image.Point { return t.size }

// Close frees the picture.
func (t *Target) Close() {
	for _, f := range []framebuffer{t.plain, t.smooth} {
		gl.DeleteFramebuffers(1, &f.name)
		gl.DeleteRenderbuffers(2, &f.storage[0])
	}
}

// Show copies the picture to a rectangle of the window, in pixels from its
// bottom left, and leaves the window bound for drawing.
func (t *Target) Show(area image.Rectangle) { t.blit(t.plain.name, 0, area) }

// Image reads the picture back.
func (t *Target) Image() *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: t.size})
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.plain.name)
	gl.ReadPixels(0, 0, int32(t.size.X), int32(t.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
	spare := make([]byte, picture.Stride)
	for top, bottom := 0, len(picture.Pix)-len(spare); top < bottom; top, bottom = top+len(spare), bottom-len(spare) {
		copy(spare, picture.Pix[top:])
		copy(picture.Pix[top:], picture.Pix[bottom:bottom+len(spare)])
		copy(picture.Pix[bottom:], spare)
	}
	return picture
}

func (t *Target) aspect() float32 { return float32(t.size.X) / float32(t.size.Y) }

func (t *Target) begin(antialiased bool) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.plain.name)
	if antialiased {
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.smooth.name)
	}
	gl.Viewport(0, 0, int32(t.size.X), int32(t.size.Y))
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
}

func (t *Target) end(antialiased bool) {
	if antialiased {
		t.blit(t.smooth.name, t.plain.name, image.Rectangle{Max: t.size})
	}
}

func (t *Target) blit(from, to uint32, area image.Rectangle) {
	filter := uint32(gl.NEAREST)
	if area.Size() != t.size {
		filter = gl.LINEAR
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	gl.BlitFramebuffer(0, 0, int32(t.size.X), int32(t.size.Y),
		int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y), gl.COLOR_BUFFER_BIT, filter)
}
