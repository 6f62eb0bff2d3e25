package renderer

import (
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Renderer draws a set of meshes.
type Renderer struct {
	meshes    []*Mesh
	pictures  pictures
	pipelines map[Quality]*pipeline
	lines     *lineBatch
	dots      *dotBatch
	revision  int // counts changes to what casts shadows
	stats     Stats
}

// Stats counts a renderer's work since it was made.
type Stats struct {
	Draws   int
	Uploads int // of a buffer or a texture
}

// New returns a renderer for the current context.
func New() (*Renderer, error) {
	r := &Renderer{pictures: pictures{}, pipelines: map[Quality]*pipeline{}, lines: newLineBatch(), dots: newDotBatch()}
	for _, quality := range []Quality{Fine, Draft} {
		p, err := newPipeline(quality.effort())
		if err != nil {
			r.Close()
			return nil, err
		}
		r.pipelines[quality] = p
	}
	return r, nil
}

// Close frees every GL object that the renderer made, and stops observing its meshes.
func (r *Renderer) Close() {
	for _, m := range r.meshes {
		m.close()
	}
	for _, p := range r.pipelines {
		p.close()
	}
	r.pictures.sweep()
	r.lines.close()
	r.dots.close()
	r.meshes, r.pipelines = nil, nil
}

// Add starts to observe and draw a mesh. Its textures must be comparable with
// ==, as the standard library's images are.
func (r *Renderer) Add(source *geo.Mesh) *Mesh {
	m := newMesh(source)
	r.meshes = append(r.meshes, m)
	return m
}

// Remove stops drawing a mesh, and frees its buffers.
func (r *Renderer) Remove(m *Mesh) {
	if i := slices.Index(r.meshes, m); i >= 0 {
		r.meshes = slices.Delete(r.meshes, i, i+1)
		r.revision++
		m.close()
	}
}

// Stats returns the counts so far.
func (r *Renderer) Stats() Stats { return r.stats }

// Software reports whether the context draws on the CPU, where [Draft] is worth having.
func (r *Renderer) Software() bool {
	name := strings.ToLower(gl.GoStr(gl.GetString(gl.RENDERER)))
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "swrast", "software", "basic render"},
		func(word string) bool { return strings.Contains(name, word) })
}

// Upload sends the meshes marked dirty to the GPU. [Renderer.Draw] does it too;
// call it first to time the two apart.
func (r *Renderer) Upload() {
	for _, m := range r.meshes {
		if m.sync(&r.stats) {
			r.revision++
		}
	}
}

// Draw paints the meshes and then the debug lines, which may be nil. It clears
// the list of lines for the next frame.
func (r *Renderer) Draw(target *Target, view View, lines *geo.DebugLines) {
	r.Upload()
	p := r.pipelines[view.Quality]
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	p.castShadows(r.meshes, &view, r.lighting(&view))

	antialiased := p.effort.samples > 0
	target.begin(antialiased)
	gl.Enable(gl.CLIP_DISTANCE0)
	gl.Enable(gl.CLIP_DISTANCE1)
	r.drawSurfaces(p, &view, target.aspect())
	r.drawInk(p.ink, &view, target.aspect())
	gl.Disable(gl.CLIP_DISTANCE0)
	gl.Disable(gl.CLIP_DISTANCE1)
	p.drawBackdrop(&view, target.aspect())
	r.drawGhosts(p.ghost, &view, target.aspect())
	if lines != nil {
		useCamera(p.lines, &view, target.aspect())
		r.lines.draw(p.lines, lines.Lines, int(view.density()+0.5), target.size, &r.stats)
		lines.Clear()
	}
	r.dots.draw(p.dots, &view, target.aspect(), &r.stats)
	target.end(antialiased)
	r.pictures.sweep()
	r.stats.Draws++
}

func (r *Renderer) lighting(view *View) lighting {
	box := geo.BoundsOf()
	for _, m := range r.meshes {
		if m.solid() && !m.Backdrop {
			box = box.Union(m.bounds())
		}
	}
	_, _, sun := basis(view.Light.Direction.Mul(-1))
	return lighting{r.revision, stageAround(box, &view.Camera), sun, view.Cut, view.Ground.Height}
}

// useCamera starts a program that draws in the world, as the camera sees it.
func useCamera(p *program, view *View, aspect float32) {
	p.use()
	p.setVec3("origin", view.Camera.Eye)
	p.setMat4("clipFromWorld", view.Camera.clipFromEye(aspect))
	above := mgl32.Vec4{0, 0, 0, 1}
	if ground := view.Ground; ground.Solid && !ground.Hidden && view.Camera.Eye[1] > ground.Height {
		above = mgl32.Vec4{0, 1, 0, view.Camera.Distance()/500 - ground.Height}
	}
	p.setVec4("above", above)
}
