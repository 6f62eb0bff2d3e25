package renderer

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

func (r *Renderer) drawSurfaces(p *pipeline, view *View, aspect float32) {
	shader := p.surface
	p.useLit(shader, view)
	useCamera(shader, view, aspect)
	stops := heatStops()
	if view.Diverging {
		stops = balanceStops()
	}
	shader.setVec3("heatStops", stops[:]...)
	shader.setVec2("valueRange", mgl32.Vec2{view.Range[0], max(view.Range[1]-view.Range[0], 1e-30)})
	for _, m := range r.meshes {
		if !m.solid() {
			continue
		}
		m.bind(shader, view.Cut)
		shader.setMat3("normalModel", normalMatrix(m.model()))
		shader.setBool("fabric", m.Fabric)
		shader.setFloat("heft", m.Heft)
		shader.setBool("selected", m.Selected)
		shader.setBool("mapped", m.mapped())
		for _, b := range m.batches {
			material := m.material(b)
			shader.setVec3("color", material.Color)
			shader.setFloat("roughness", mgl32.Clamp(material.Roughness, 0.08, 1))
			shader.setBool("textured", material.Texture != nil)
			if material.Texture != nil {
				r.pictures.bind(material.Texture, &r.stats)
			}
			drawTriangles(b.first, b.count)
		}
	}
}

// normalMatrix is the inverse transpose up to a factor, with no division to fail.
func normalMatrix(model mgl32.Mat4) mgl32.Mat3 {
	x, y, z := model.Mat3().Cols()
	return mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))
}

// drawInk paints highlights and wireframes over the surfaces.
func (r *Renderer) drawInk(ink *program, view *View, aspect float32) {
	useCamera(ink, view, aspect)
	defer beginOverlay()()
	// The ink comes forward. Pushing the surfaces back instead would let a body show through the cloth on it.
	gl.PolygonOffset(-1, -1)
	for _, mode := range [2]uint32{gl.POLYGON_OFFSET_LINE, gl.POLYGON_OFFSET_FILL} {
		gl.Enable(mode)
		defer gl.Disable(mode)
	}
	for _, m := range r.meshes {
		if !m.solid() {
			continue
		}
		m.bind(ink, view.Cut)
		if m.Wireframe || view.Wireframe && !m.Backdrop {
			ink.setVec4("color", mgl32.Vec4{0.04, 0.05, 0.08, 0.4})
			gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
			drawTriangles(0, len(m.surface.triangles))
			gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
		}
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.marks.name)
		ink.setVec4("color", mgl32.Vec4{1, 0.85, 0.1, 0.7})
		drawTriangles(0, len(m.marks.data))
	}
}

// drawGhosts shows them in front of meshes, and faintly behind, but not where the two coincide.
func (r *Renderer) drawGhosts(p *program, view *View, aspect float32) {
	useCamera(p, view, aspect)
	defer beginOverlay()()
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	defer gl.Disable(gl.POLYGON_OFFSET_FILL)
	for _, m := range r.meshes {
		if m.Ghost && !m.Hidden {
			m.bind(p, view.Cut)
			p.setMat3("normalModel", normalMatrix(m.model()))
			for _, pass := range [2]struct {
				test            uint32
				offset, opacity float32
			}{{gl.GREATER, -1, 0.45}, {gl.LEQUAL, 1, 1}} {
				gl.DepthFunc(pass.test)
				gl.PolygonOffset(pass.offset, 4*pass.offset)
				p.setFloat("opacity", pass.opacity)
				drawTriangles(0, len(m.surface.triangles))
			}
		}
	}
}

// drawThrough draws marks twice, so that hidden ones show faintly: a contact lies under cloth, and a centre of mass inside its body.
func drawThrough(p *program, draw func()) {
	defer beginOverlay()()
	for _, pass := range [2]struct {
		test    uint32
		opacity float32
	}{{gl.GREATER, 0.22}, {gl.LEQUAL, 1}} {
		gl.DepthFunc(pass.test)
		p.setFloat("opacity", pass.opacity)
		draw()
	}
}

// beginOverlay blends what follows into the picture, leaving its depth and alpha alone.
func beginOverlay() (end func()) {
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	gl.DepthMask(false)
	return func() {
		gl.DepthMask(true)
		gl.Disable(gl.BLEND)
	}
}
