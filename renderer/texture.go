package renderer

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"golang.org/x/image/draw"
)

// newTexture makes and binds a texture that is filtered and does not repeat.
func newTexture(kind uint32) uint32 {
	var name uint32
	gl.GenTextures(1, &name)
	gl.BindTexture(kind, name)
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return name
}

func bindTexture(unit, kind, name uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(kind, name)
	gl.ActiveTexture(gl.TEXTURE0)
}

// pictures holds a texture for each image that the last draw used.
type pictures map[image.Image]*picture

type picture struct {
	name uint32
	used bool
}

// bind uploads an image the first time it is seen.
func (p pictures) bind(source image.Image, stats *Stats) {
	if p[source] == nil {
		p[source] = &picture{name: uploadImage(source)}
		stats.Uploads++
	}
	p[source].used = true
	bindTexture(pictureUnit, gl.TEXTURE_2D, p[source].name)
}

// sweep frees the textures not bound since the last sweep.
func (p pictures) sweep() {
	for source, texture := range p {
		if !texture.used {
			gl.DeleteTextures(1, &texture.name)
			delete(p, source)
		}
		texture.used = false
	}
}

// uploadImage stores the top row first; the vertex shader turns V over.
func uploadImage(source image.Image) uint32 {
	limit, size := int(integer(gl.MAX_TEXTURE_SIZE)), source.Bounds().Size()
	pixels := image.NewRGBA(image.Rect(0, 0, max(1, min(size.X, limit)), max(1, min(size.Y, limit))))
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	if size == pixels.Rect.Size() {
		draw.Draw(pixels, pixels.Rect, source, source.Bounds().Min, draw.Over)
	} else {
		draw.ApproxBiLinear.Scale(pixels, pixels.Rect, source, source.Bounds(), draw.Over, nil)
	}
	name := newTexture(gl.TEXTURE_2D)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0,
		gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels.Pix[0]))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.REPEAT)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.REPEAT)
	return name
}

func integer(parameter uint32) int32 {
	var v int32
	gl.GetIntegerv(parameter, &v)
	return v
}
