package renderer

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// stage is the ball that shadows are drawn in.
type stage struct {
	center mgl32.Vec3
	radius float32
}

// stageAround encloses the part of a box that is near the camera's target. It
// moves in whole steps, so that shadows do not shimmer as the cloth sways.
func stageAround(box geo.AABB, camera *Camera) stage {
	reach := 3 * camera.Distance()
	for k := range 3 {
		box.Min[k] = max(box.Min[k], camera.Target[k]-reach)
		box.Max[k] = min(box.Max[k], camera.Target[k]+reach)
	}
	if !usable(box) || box.Size().Len() == 0 {
		return stage{camera.Target, camera.Distance()}
	}
	const growth, steps = 1.2, 16
	needed := 0.53 * float64(box.Size().Len())
	radius := math.Pow(growth, math.Ceil(math.Log(needed)/math.Log(growth)))
	center := box.Center()
	for k := range center {
		center[k] = float32(math.Round(float64(center[k])/radius*steps) * radius / steps)
	}
	return stage{center, float32(radius)}
}

// depthMaps is the scene's depth as seen from several directions.
type depthMaps struct {
	texture, framebuffer uint32
	size                 int32
	axes                 []mgl32.Mat3 // for each direction, rows right, up and toward the light
}

func newDepthMaps(size, count int32) *depthMaps {
	d := &depthMaps{texture: newTexture(gl.TEXTURE_2D_ARRAY), size: size, axes: make([]mgl32.Mat3, count)}
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.DEPTH_COMPONENT32F, size, size, count, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	d.framebuffer = newFramebuffer()
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	return d
}

func (d *depthMaps) close() {
	gl.DeleteFramebuffers(1, &d.framebuffer)
	gl.DeleteTextures(1, &d.texture)
}

// aim turns a map to face a light that lies in some direction.
func (d *depthMaps) aim(layer int, toward mgl32.Vec3) {
	d.axes[layer] = mgl32.Mat3FromRows(basis(toward))
}

// aimAtSky spreads the maps over the upper hemisphere, on a golden-angle spiral.
func (d *depthMaps) aimAtSky() {
	for i := range d.axes {
		height := math.Sqrt(1 - (float64(i)+0.5)/(float64(len(d.axes))+0.5))
		d.aim(i, direction(float64(i)*math.Pi*(3-math.Sqrt(5)), math.Asin(height)))
	}
}

func (d *depthMaps) draw(p *program, meshes []*Mesh, s stage, cut mgl32.Vec4) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, d.framebuffer)
	gl.Viewport(0, 0, d.size, d.size)
	p.setVec3("origin", s.center)
	for layer, axes := range d.axes {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, d.texture, 0, int32(layer))
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		p.setMat4("clipFromWorld", mgl32.Scale3D(1/s.radius, 1/s.radius, -1/s.radius).Mul4(axes.Mat4()))
		for _, m := range meshes {
			if m.solid() && !m.Backdrop {
				m.bind(p, cut)
				drawTriangles(0, len(m.surface.triangles))
			}
		}
	}
}

// floorShade is the light that reaches a square of the ground: the sun's share
// in red and the sky's in green. Working it out at low resolution and blurring
// it is both softer and cheaper than shading each pixel of the ground.
type floorShade struct {
	textures, framebuffers [2]uint32
	size                   int32
	area                   mgl32.Vec3 // the centre's x and z, and half the side
}

func newFloorShade(size int32) *floorShade {
	f := &floorShade{size: size}
	for i := range f.textures {
		f.textures[i] = newTexture(gl.TEXTURE_2D)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		f.framebuffers[i] = newFramebuffer()
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, f.textures[i], 0)
	}
	return f
}

func (f *floorShade) close() {
	gl.DeleteFramebuffers(2, &f.framebuffers[0])
	gl.DeleteTextures(2, &f.textures[0])
}

// cover places the square under the stage and under its shadow.
func (f *floorShade) cover(s stage, sun mgl32.Vec3, groundHeight float32) {
	const lowestSun = 0.3
	height := mgl32.Clamp(s.center[1]-groundHeight, 0, 4*s.radius)
	rise := max(sun[1], lowestSun)
	cast := mgl32.Vec2{-sun[0], -sun[2]}.Mul(height / rise / 2)
	f.area = mgl32.Vec3{s.center[0] + cast[0], s.center[2] + cast[1], cast.Len() + s.radius*(0.6+1/rise)}
}

// draw expects the shading program in use, with its light set.
func (f *floorShade) draw(shade, blur *program) {
	gl.Viewport(0, 0, f.size, f.size)
	shade.setVec3("floorArea", f.area)
	gl.BindFramebuffer(gl.FRAMEBUFFER, f.framebuffers[0])
	fillScreen()

	blur.use()
	for from, step := range [2]mgl32.Vec2{{1, 0}, {0, 1}} {
		gl.BindFramebuffer(gl.FRAMEBUFFER, f.framebuffers[1-from])
		bindTexture(pictureUnit, gl.TEXTURE_2D, f.textures[from])
		blur.setVec2("stride", step.Mul(1/float32(f.size)))
		fillScreen()
	}
}

// fillScreen draws the one triangle of shaders/screen.vert.
func fillScreen() { gl.DrawArrays(gl.TRIANGLES, 0, 3) }
