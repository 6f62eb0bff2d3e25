package renderer

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// pipeline holds the shaders and shadow maps of one quality.
type pipeline struct {
	effort effort

	depth, surface, ink, lines *program
	dots, ghost                *program
	shade, blur, backdrop      *program

	sun, sky *depthMaps
	floor    *floorShade
	lit      lighting // what the maps hold
	blank    uint32   // a vertex array with no buffers
}

// lighting is all that shadows depend on, so that they are drawn again only
// when it changes, and not when the camera turns.
type lighting struct {
	revision int
	stage    stage
	sun      mgl32.Vec3
	cut      mgl32.Vec4
	ground   float32
}

type programSource struct {
	into             **program
	vertex, fragment string
}

func (p *pipeline) programs() []programSource {
	return []programSource{
		{&p.depth, "plain", "depth"}, {&p.surface, "surface", "surface"},
		{&p.ink, "plain", "ink"}, {&p.lines, "lines", "lines"},
		{&p.dots, "dots", "dots"}, {&p.ghost, "surface", "ghost"},
		{&p.shade, "screen", "floor"}, {&p.blur, "screen", "blur"}, {&p.backdrop, "screen", "backdrop"},
	}
}

func newPipeline(e effort) (*pipeline, error) {
	p := &pipeline{
		effort: e,
		sun:    newDepthMaps(e.sunSize, 1),
		sky:    newDepthMaps(e.skySize, e.skyDir),
		floor:  newFloorShade(e.floorSize),
		blank:  newVertexArray(),
	}
	p.sky.aimAtSky()
	for _, source := range p.programs() {
		var err error
		*source.into, err = newProgram(source.vertex, source.fragment, e)
		if err != nil {
			p.close()
			return nil, err
		}
	}
	return p, nil
}

func (p *pipeline) close() {
	for _, source := range p.programs() {
		if *source.into != nil {
			(*source.into).close()
		}
	}
	p.sun.close()
	p.sky.close()
	p.floor.close()
	deleteVertexArray(p.blank)
}

func (p *pipeline) castShadows(meshes []*Mesh, view *View, now lighting) {
	if now == p.lit {
		return
	}
	p.lit = now
	p.sun.aim(0, now.sun)
	p.depth.use()
	gl.Enable(gl.DEPTH_CLAMP) // what lies beyond the stage, toward the light, still casts
	gl.Enable(gl.CLIP_DISTANCE0)
	p.sun.draw(p.depth, meshes, now.stage, now.cut)
	p.sky.draw(p.depth, meshes, now.stage, now.cut)
	gl.Disable(gl.CLIP_DISTANCE0)
	gl.Disable(gl.DEPTH_CLAMP)

	gl.BindVertexArray(p.blank)
	p.floor.cover(now.stage, now.sun, now.ground)
	p.useLit(p.shade, view)
	p.floor.draw(p.shade, p.blur)
}

// useLit starts a program and sets the uniforms of shaders/light.glsl.
func (p *pipeline) useLit(shader *program, view *View) {
	shader.use()
	bindTexture(sunUnit, gl.TEXTURE_2D_ARRAY, p.sun.texture)
	bindTexture(skyUnit, gl.TEXTURE_2D_ARRAY, p.sky.texture)
	shader.setMat3("sunAxes", p.sun.axes...)
	shader.setMat3("skyAxes", p.sky.axes...)
	shader.setVec2("texel", mgl32.Vec2{2 / float32(p.sun.size), 2 / float32(p.sky.size)})
	shader.setVec4("stage", p.lit.stage.center.Vec4(p.lit.stage.radius))
	shader.setVec3("sunColor", linear(view.Light.Color).Mul(view.Light.Intensity))
	shader.setFloat("ambient", view.Light.Ambient/daylightAmbient)
	shader.setVec3("groundColor", linear(view.Ground.Color))
	shader.setFloat("groundHeight", view.Ground.Height)
}

// drawBackdrop fills what the meshes left with the ground and the background.
func (p *pipeline) drawBackdrop(view *View, aspect float32) {
	camera := &view.Camera
	right, up, back := camera.Axes()
	p.useLit(p.backdrop, view)
	bindTexture(pictureUnit, gl.TEXTURE_2D, p.floor.textures[0])
	p.backdrop.setVec3("floorArea", p.floor.area)
	p.backdrop.setVec3("eye", camera.Eye)
	p.backdrop.setVec4("focus", camera.Target.Vec4(camera.Distance()))
	p.backdrop.setMat3("rays", mgl32.Mat3FromCols(right.Mul(aspect*camera.slope()), up.Mul(camera.slope()), back.Mul(-1)))
	p.backdrop.setVec3("background", view.Background)
	p.backdrop.setVec3("groundShown", view.Ground.Color)
	p.backdrop.setBool("showGround", !view.Ground.Hidden)
	p.backdrop.setBool("showGrid", view.Ground.Grid)
	cell := math.Pow(10, math.Floor(math.Log10(float64(camera.Distance())/8)))
	p.backdrop.setFloat("cell", float32(cell))
	gl.BindVertexArray(p.blank)
	fillScreen()
}
