package geo

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Material says how a surface looks. It is plain data.
type Material struct {
	Name      string
	Color     mgl32.Vec3  // sRGB, 0 to 1; multiplies the texture
	Roughness float32     // 0 is a mirror, 1 is matte
	Texture   image.Image // nil for none; its bottom row is at v = 0
}
