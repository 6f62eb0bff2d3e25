package gui

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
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
	Editing  bool // a drag or some typing is not over yet

	Adjustment *geo.Transform // what a gizmo has done since it was taken hold of; nil if none is held
	Adjusted   bool           // it has been let go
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
	Kind    CommandKind
	Text    string           // a path, a built-in scene's name or an engine's
	Frame   int              // to seek, or the last to export
	Step    int              // between exported frames
	Offset  mgl32.Vec3       // to move by
	Shape   physic.ShapeKind // of a rigid body to add
	Turn    mgl32.Quat       // after which it is moved; the zero value is none
	Stretch mgl32.Vec3       // along its own axes, before it is turned; the zero value is none
	Sure    bool             // the user agrees to lose work
	Then    *Command         // follows a save that succeeds
}

// CommandKind names a request.
type CommandKind int

// The commands. Remove, Shift and BorrowClip act on the selected body.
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
	Undo
	Redo
	Cancel     // what Status.Busy names
	Arrange    // stop, and show the bodies as they start
	Remake     // the body whose Source was edited
	BorrowClip // from the file named
	NewScene
	Dress // start a scene with the file as its character
	Hang  // open a mesh by itself
)

func (p *Panel) command(c Command) { p.input.Commands = append(p.input.Commands, c) }

func (p *Panel) readPointer() Pointer {
	io, at := imgui.CurrentIO(), imgui.MousePos()
	pointer := Pointer{At: mgl32.Vec2{at.X, at.Y}, Shift: io.KeyShift(), Alt: io.KeyAlt()}
	pointer.Over = !io.WantCaptureMouse() && imgui.IsMousePosValid() && !p.drag.held
	if pointer.Over {
		pointer.Left = imgui.IsMouseDown(imgui.MouseButtonLeft)
		pointer.Pan = imgui.IsMouseDown(imgui.MouseButtonRight) || imgui.IsMouseDown(imgui.MouseButtonMiddle)
		pointer.Wheel = io.MouseWheel()
	}
	return pointer
}
