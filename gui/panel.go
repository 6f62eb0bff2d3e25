package gui

import (
	"errors"
	"image"
	"runtime"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	imglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/AllenDang/cimgui-go/implot"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// Panel is the user interface of one window. ImGui allows one at a time.
type Panel struct {
	window  *glfw.Window
	context *imgui.Context
	bold    *imgui.Font
	scale   float32 // window units in a point

	model  *Model // during Frame
	input  Input
	places map[string]image.Rectangle

	leastDensity      float32
	zoom              float32 // the user's own factor on the scale
	hidden, help      bool
	hadCtrl, hadShift bool // in the last frame
	tab               string
	typing            typing
	dialog            dialog
	scaleHeld         mgl32.Vec3 // a body's, when the drag on its numbers began
	drag              gizmo
	remake            bool // a body's Source has been edited
}

// Sizes in points.
const (
	sidebarWidth = 348
	labelWidth   = 108
	gap          = 10
)

// patience is how long work may take before the panels show it.
const patience = 300 * time.Millisecond

// New attaches the panels to a window whose OpenGL context is current.
func New(window *glfw.Window) (*Panel, error) {
	p := &Panel{window: window, context: imgui.CreateContext(), places: map[string]image.Rectangle{}}
	p.zoom, p.leastDensity = 1, unreportedDensity()
	p.followScale()
	implot.CreateContext()
	imgui.CurrentIO().SetIniFilename("")
	p.bold = loadFonts()
	if !imglfw.InitForOpenGL(imglfw.NewGLFWwindowFromC(window.Handle()), true) || !opengl3.InitV("#version 330 core") {
		return nil, errors.New("cannot start ImGui on this window")
	}
	return p, nil
}

// Close frees the panels, before their window goes.
func (p *Panel) Close() {
	opengl3.Shutdown()
	imglfw.Shutdown()
	implot.DestroyContext()
	imgui.DestroyContext()
}

// Frame lays the panels out, and lets the user edit the model. Call [Panel.Draw] next.
func (p *Panel) Frame(m *Model) Input {
	p.followScale()
	opengl3.NewFrame()
	imglfw.NewFrame()
	p.model, p.input = m, Input{Active: p.context.InputEventsQueue().Size > 0}
	clear(p.places)
	imgui.NewFrame()

	size := imgui.CurrentIO().DisplaySize()
	free := image.Rect(0, 0, int(size.X), int(size.Y))
	p.shortcuts()
	if !p.hidden {
		free.Min.Y = p.menuBar()
		free.Max.X = p.sidebar(free)
		free.Max.Y = p.transport(free)
	}
	p.overlays(free)
	p.gizmo(free)
	p.modals()

	p.input.Viewport, p.input.Pointer = free, p.readPointer()
	p.input.Editing = imgui.IsAnyItemActive() || imgui.IsMouseDown(imgui.MouseButtonLeft) || p.remake
	if p.remake && !imgui.IsAnyItemActive() {
		p.remake = false
		p.command(Command{Kind: Remake})
	}
	p.input.Pending = p.context.InputEventsQueue().Size > 0
	imgui.Render()
	return p.input
}

// Draw paints the last frame's panels over the window.
func (p *Panel) Draw() { opengl3.RenderDrawData(imgui.CurrentDrawData()) }

// Locate returns where the control with a label was in the last frame, for a
// program that drives the window.
func (p *Panel) Locate(label string) (place image.Rectangle, shown bool) {
	place, shown = p.places[label]
	return place, shown
}

// followScale restyles when the window reaches a monitor of another density.
// Where the system scales the window's units, as macOS does, the two ratios cancel.
func (p *Panel) followScale() {
	density, _ := p.window.GetContentScale()
	units, _ := p.window.GetSize()
	pixels, _ := p.window.GetFramebufferSize()
	scale := p.zoom * max(max(density, p.leastDensity)*float32(max(units, 1))/float32(max(pixels, 1)), 1)
	if scale != p.scale {
		p.scale = scale
		applyStyle(scale)
		styleGizmo(scale)
	}
}

// Scale returns the window's units in a point.
func (p *Panel) Scale() float32 { return p.scale }

// unreportedDensity is 2 for a 4K screen under X11, which calls any screen ordinary unless a desktop says otherwise.
func unreportedDensity() float32 {
	const tall = 2000 // pixels
	if monitor := glfw.GetPrimaryMonitor(); runtime.GOOS == "linux" && monitor != nil {
		if density, _ := monitor.GetContentScale(); density < 1.1 && monitor.GetVideoMode().Height >= tall {
			return 2
		}
	}
	return 1
}

// editable greys out controls while the bodies are replaced, but not at once, or every edit would flash.
func (p *Panel) editable(fill func()) {
	status, alpha := &p.model.Status, float32(1)
	if status.Waited > patience {
		alpha = imgui.CurrentStyle().DisabledAlpha()
	}
	imgui.PushStyleVarFloat(imgui.StyleVarDisabledAlpha, alpha)
	imgui.BeginDisabledV(status.Locked)
	imgui.PopStyleVar()
	fill()
	imgui.EndDisabled()
}

func (p *Panel) points(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x * p.scale, Y: y * p.scale} }

const fixedWindow = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoSavedSettings |
	imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoScrollWithMouse

// dock fills a rectangle of the window with a panel.
func dock(name string, area image.Rectangle, fill func()) {
	imgui.SetNextWindowPos(vec(area.Min))
	imgui.SetNextWindowSize(vec(area.Size()))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	if imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsNoBringToFrontOnFocus) {
		fill()
	}
	imgui.End()
	imgui.PopStyleVar()
}

func vec(p image.Point) imgui.Vec2 { return imgui.Vec2{X: float32(p.X), Y: float32(p.Y)} }
