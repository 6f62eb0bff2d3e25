package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/drape/drape/demo/internal/clip"
	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
	"github.com/drape/drape/scene"
)

// RenderOptions say what [Render] draws.
type RenderOptions struct {
	Output   string      // a .png of the last frame, or DIR/%04d.png, a .gif or an .mp4 of them all
	Size     image.Point // pixels
	Step     int         // frames from one that is drawn to the next; 0 means 1, or in a GIF what its clock can show
	Show     []string    // extra layers, as docs/viewer.md names them
	BVHLevel *int        // the one level of the BVH to draw
	Draft    bool        // no anti-aliasing and coarse shadows, for speed
	Engine   string

	Progress func(frame int) // may be nil
	Warn     func(string)    // may be nil
}

// Check returns an error if the options make no sense. [Render] calls it too.
func (o RenderOptions) Check() error {
	_, format := clip.FormatOf(o.Output)
	_, _, layers := o.layers()
	const mostPixels = 1 << 26
	if min(o.Size.X, o.Size.Y) < 1 || o.Size.X > mostPixels/o.Size.Y {
		return fmt.Errorf("cannot draw %dx%d pixels: the limit is %d, or 8192x8192", o.Size.X, o.Size.Y, mostPixels)
	}
	return errors.Join(format, layers)
}

// Still reports whether the output is one picture, and not a clip.
func (o RenderOptions) Still() bool {
	format, err := clip.FormatOf(o.Output)
	return err == nil && format == clip.Picture
}

// Render simulates a scene for its Frames and draws it, with no window. The
// scene must be at frame 0 and in no engine.
func Render(ctx context.Context, s *scene.Scene, o RenderOptions) error {
	if err := o.Check(); err != nil {
		return err
	}
	format, _ := clip.FormatOf(o.Output)
	if o.Step <= 0 && format == clip.GIF {
		const fastestGIF = 50 // frames a second
		o.Step = int(math.Ceil(s.Settings.FPS / fastestGIF))
	}
	o.Step = max(o.Step, 1)
	out, err := clip.Create(o.Output, o.Size, s.Settings.FPS/float64(o.Step))
	if err != nil {
		return err
	}
	defer out.Abandon()

	shot, err := newShot(ctx, s, o)
	if err != nil {
		if errors.Is(err, ctx.Err()) {
			return errors.New("interrupted before frame 0")
		}
		return err
	}
	defer shot.close()
	for frame := 0; frame <= s.Frames; frame++ {
		if frame > 0 {
			err = shot.run.Advance(ctx)
		}
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at frame %d of %d", frame, s.Frames)
		}
		if err == nil && (format == clip.Picture && frame == s.Frames || format != clip.Picture && frame%o.Step == 0) {
			err = shot.record(out, frame)
		}
		if err != nil {
			return err
		}
		if o.Progress != nil {
			shot.run.Engine.Publish()
			o.Progress(frame)
		}
	}
	return out.Finish()
}

// shot is a run in front of an off-screen camera.
type shot struct {
	options RenderOptions
	release func()
	stage   *stage
	target  *renderer.Target
	run     *sim.Run
	view    renderer.View
	display gui.Display
}

func newShot(ctx context.Context, s *scene.Scene, o RenderOptions) (_ *shot, err error) {
	h := &shot{options: o}
	h.release, err = openOffScreen()
	if err != nil {
		return nil, err
	}
	h.stage, err = newStage()
	if err == nil {
		h.target, err = renderer.NewTarget(o.Size)
	}
	if err == nil {
		h.run, err = sim.Start(ctx, s, o.Engine, 0)
	}
	if err != nil {
		h.release() // the context takes its objects with it
		return nil, err
	}
	h.stage.cast(actorsOf(s))
	h.view = h.stage.viewOf(s)
	h.view.Camera = widened(h.view.Camera, o.Size)
	h.display, h.view.Wireframe, _ = o.layers()
	h.display.Cut.Axis, h.display.Cut.Flip = facingAxis(h.view.Camera)
	h.view.Density = float32(o.Size.Y) / windowHeight
	if o.Draft {
		h.view.Quality = renderer.Draft
	}
	return h, nil
}

func (h *shot) close() {
	h.run.Close()
	h.target.Close()
	h.stage.close()
	h.release()
}

func (h *shot) record(out clip.Writer, frame int) error {
	if err := bake.GuardInputs(h.run.Scene, clip.Numbered(h.options.Output, frame)); err != nil {
		return err
	}
	h.run.Engine.Publish()
	seen := h.run.Observe(queryFor(&h.display, frame))
	for _, warning := range seen.Warnings {
		if h.options.Warn != nil {
			h.options.Warn(warning)
		}
	}
	fitMap(&h.display.Map, seen.Fields)
	h.stage.lines.Lines = append(h.stage.lines.Lines, seen.Lines...)
	h.showPins(seen.Stats.Time)
	h.stage.draw(h.target, h.view, &h.display, seen.Fields)
	picture := h.target.Image()
	return cmp.Or(stampLegends(picture, &h.display, h.stage.treeDepth(h.display.BVH)), out.Add(frame, picture))
}

func (h *shot) showPins(seconds float64) {
	var dots []renderer.Dot
	for _, a := range h.stage.actors {
		body := gui.Body{}
		body.Cloth, _ = a.body.(*physic.Cloth)
		body.Soft, _ = a.body.(*physic.Soft)
		if pins := body.Pins(); pins != nil && h.display.Layers&physic.ShowPins != 0 {
			dots = append(dots, a.pinDots(*pins, seconds)...)
		}
	}
	h.stage.renderer.SetDots(dots)
}

// queryFor leaves out the pins, which are drawn here as dots.
func queryFor(d *gui.Display, published int) sim.Query {
	q := sim.Query{Layers: d.Layers &^ physic.ShowPins, Field: d.Map.On, Quantity: d.Map.Quantity}
	if d.Map.On && d.Map.Fit {
		q.Fit = sim.Fit{Loose: d.Map.Loose, Tight: d.Map.Top, Published: published}
	}
	return q
}

// widened opens a camera's angle for a picture taller than it is wide, so that it shows no less.
func widened(c renderer.Camera, size image.Point) renderer.Camera {
	if size.Y > size.X {
		slope := math.Tan(float64(c.FOV)*math.Pi/360) * float64(size.Y) / float64(size.X)
		c.FOV = float32(math.Atan(slope) * 360 / math.Pi)
	}
	return c
}
