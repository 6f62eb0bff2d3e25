package gui

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
)

// Input is what the user did in one frame. Places are in the window's own
// units, from its top left.
type Input struct {
	Viewport image.Rectangle // what the panels leave for the scene
	Pointer  Pointer
	Commands []Command
	Active   bool // some event came in, so the panels may have more to show
	Pending  bool // more events wait for the next frame
}

// Pointer is the mouse as the scene should see it: over a panel it holds no
// button and turns no wheel, unless the drag began in the scene.
type Pointer struct {
	At         mgl32.Vec2
	Over       bool // the scene
	Left, Pan  bool // held; Pan is the right or the middle button
	Wheel      float32
	Shift, Alt bool
}

// Command is a request for the caller to carry out.
type Command struct {
	Kind   CommandKind
	Text   string           // a path, a built-in scene's name or an engine's
	Frame  int              // to seek, or the last to export
	Step   int              // between exported frames
	Offset mgl32.Vec3       // to move by
	Shape  physic.ShapeKind // of a rigid body to add
}

// CommandKind names a request.
type CommandKind int

// The commands. Remove and Shift act on the selected body.
const (
	Step CommandKind = iota
	Seek
	Reset
	Open
	Reload
	Save
	Export
	CancelExport
	Screenshot
	UseEngine
	AddCloth
	AddSoft
	AddRigid
	Remove
	Shift
	FrameAll
	RebuildTree
	Quit
)

func (p *Panel) command(c Command) { p.input.Commands = append(p.input.Commands, c) }

func readPointer() Pointer {
	io, at := imgui.CurrentIO(), imgui.MousePos()
	pointer := Pointer{At: mgl32.Vec2{at.X, at.Y}, Shift: io.KeyShift(), Alt: io.KeyAlt()}
	pointer.Over = !io.WantCaptureMouse() && imgui.IsMousePosValid()
	if pointer.Over {
		pointer.Left = imgui.IsMouseDown(imgui.MouseButtonLeft)
		pointer.Pan = imgui.IsMouseDown(imgui.MouseButtonRight) || imgui.IsMouseDown(imgui.MouseButtonMiddle)
		pointer.Wheel = io.MouseWheel()
	}
	return pointer
}
