package demo

import (
	"image"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/drape/drape/demo/internal/clip"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/renderer"
)

// canvas keeps the last picture of the scene, so that a frame in which only the
// panels change costs a copy. With no GPU, a scene is drawn as a draft while it
// changes, and once more, finely, when it has stopped.
type canvas struct {
	target   *renderer.Target
	software bool

	made    recipe
	spoiled bool // by something that the recipe leaves out, such as a mesh
	draft   bool
	changed time.Time
}

// recipe is the settings that a picture was drawn with.
type recipe struct {
	view    renderer.View
	display gui.Display
	tool    gui.Tool
}

func (v *viewer) recipe() recipe { return recipe{v.model.View, v.model.Display, v.model.Tool} }

func (c *canvas) spoil() { c.spoiled = true }

func (c *canvas) unrefined() bool { return c.draft && c.target != nil }

func (c *canvas) close() {
	if c.target != nil {
		c.target.Close()
		c.target = nil
	}
}

func (c *canvas) resize(size image.Point) (err error) {
	if c.target == nil || c.target.Size() != size {
		c.close()
		c.spoil()
		c.target, err = renderer.NewTarget(size)
	}
	return err
}

// paint draws the window: the scene in the viewport, and the panels over it.
func (v *viewer) paint(viewport image.Rectangle) {
	unitsX, unitsY := v.window.GetSize()
	pixelsX, pixelsY := v.window.GetFramebufferSize()
	if min(unitsX, unitsY, pixelsX, pixelsY) <= 0 {
		v.canvas.close() // the window is minimised
		return
	}
	area := image.Rect(viewport.Min.X*pixelsX/unitsX, pixelsY-viewport.Max.Y*pixelsY/unitsY,
		viewport.Max.X*pixelsX/unitsX, pixelsY-viewport.Min.Y*pixelsY/unitsY)
	if !area.Empty() && !v.fail(v.canvas.resize(area.Size())) {
		v.refresh()
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	if v.canvas.target != nil {
		v.canvas.target.Show(area)
	}
	v.panel.Draw()
	v.window.SwapBuffers()
}

func (v *viewer) refresh() {
	const restBeforeFine, mostFine = 400 * time.Millisecond, 100_000 // triangles
	c := &v.canvas
	switch {
	case c.spoiled || c.made != v.recipe():
		v.drawScene(c.software)
		c.changed = time.Now()
	case c.draft && v.model.Playing && v.model.Status.Busy == "":
		c.draft = false // the next frame will replace it anyway
	case c.draft && v.stage.triangles() > mostFine:
		c.draft = false // the window would not answer meanwhile
	case c.draft && v.model.Status.Busy == "" && time.Since(c.changed) > restBeforeFine && time.Since(v.stirred) > restBeforeFine:
		v.drawScene(false)
	}
}

func (v *viewer) drawScene(draft bool) {
	c, timing := &v.canvas, &v.model.Status.Timing
	c.made, c.draft, c.spoiled = v.recipe(), draft, false
	view, display, fields := v.model.View, v.model.Display, v.seen.Fields
	units, _ := v.window.GetSize()
	pixels, _ := v.window.GetFramebufferSize()
	view.Density = v.panel.Scale() * float32(pixels) / float32(max(units, 1))
	if draft {
		view.Quality = renderer.Draft
	}
	if v.model.Tool == gui.Paint {
		display.Map, fields = gui.ColorMap{Top: 1}, v.pinWeights()
	}
	v.stage.lines.Lines = append(v.stage.lines.Lines, v.seen.Lines...)
	v.decorate()
	v.showPins()
	v.stage.showGhost(display.Ghost, v.model.Status.Stats.Time)

	began := time.Now()
	v.stage.renderer.Upload()
	uploaded := time.Now()
	v.stage.draw(c.target, view, &display, fields)
	if c.software {
		gl.Finish() // it would happen at the swap, and go untimed
	}
	if draft == c.software {
		smooth(&timing.Upload, uploaded.Sub(began))
		smooth(&timing.Draw, time.Since(uploaded))
	}
}

// screenshot saves the scene without the panels.
func (v *viewer) screenshot(path string) {
	if v.canvas.target == nil {
		return
	}
	v.drawScene(false)
	picture := v.canvas.target.Image()
	if v.fail(stampLegends(picture, &v.model.Display, v.stage.treeDepth(v.model.Display.BVH))) {
		return
	}
	v.goroutines.Go(func() {
		v.saving.Lock()
		err := clip.WritePNG(path, picture)
		v.saving.Unlock()
		v.post(func() {
			if !v.fail(err) {
				v.tell("Saved " + path)
			}
		})
	})
}
