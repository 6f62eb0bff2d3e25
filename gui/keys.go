package gui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/drape/drape/physic"
)

// shortcut is a key, and its line in the help.
type shortcut struct {
	key           imgui.Key
	name, meaning string
	act           func()
	flags         shortcutFlags
}

type shortcutFlags int

const (
	withCtrl shortcutFlags = 1 << iota
	withShift
	repeats
	anytime // even in a dialog
	localOnly
)

func (p *Panel) shortcutList() []shortcut {
	m := p.model
	send := func(kind CommandKind) func() { return func() { p.command(Command{Kind: kind}) } }
	ask := func(kind CommandKind) func() { return func() { p.ask(kind) } }
	flip := func(on *bool) func() { return func() { *on = !*on } }
	use := func(tool Tool) func() { return func() { m.Tool = tool } }
	return []shortcut{
		{imgui.KeySpace, "Space", "Play or pause", flip(&m.Playing), 0},
		{imgui.KeyRightArrow, "→", "Step one frame", p.step, repeats | localOnly},
		{imgui.KeyLeftArrow, "←", "Go back one frame", func() { p.seek(m.Status.Stats.Frame - 1) }, repeats | localOnly},
		{imgui.KeyR, "R", "Reset, keeping your edits", send(Reset), localOnly},
		{imgui.KeyA, "A", "Arrange: stop, and show the bodies as they start", send(Arrange), localOnly},
		{imgui.KeyLeftBracket, "[, ]", "Go to the timeline's last or next mark", func() { p.seekMark(-1) }, localOnly},
		{imgui.KeyRightBracket, "", "", func() { p.seekMark(1) }, localOnly},
		{imgui.KeyG, "G", "Ghost of the last run", flip(&m.Display.Ghost), localOnly},
		{imgui.KeyF, "F", "Frame all", send(FrameAll), 0},
		{imgui.KeyD, "D", "Debug drawing: BVH and colliders", m.Display.toggleDebug, 0},
		{imgui.KeyB, "B", "BVH boxes", flip(&m.Display.BVH.On), 0},
		{imgui.KeyC, "C", "Contacts", func() { m.Display.Layers ^= physic.ShowContacts }, 0},
		{imgui.KeyW, "W", "Wireframe", flip(&m.View.Wireframe), 0},
		{imgui.Key1, "1 to 6", "Grab, Pin, Paint, Move, Rotate and Scale tools", use(Grab), localOnly},
		{imgui.Key2, "", "", use(Pin), localOnly},
		{imgui.Key3, "", "", use(Paint), localOnly},
		{imgui.Key4, "", "", use(Move), localOnly},
		{imgui.Key5, "", "", use(Rotate), localOnly},
		{imgui.Key6, "", "", use(Scale), localOnly},
		{imgui.KeyDelete, "Delete", "Remove the selected body", send(Remove), localOnly},
		{imgui.KeyZ, "Ctrl+Z", "Undo; with Shift, redo", send(Undo), withCtrl | repeats | localOnly},
		{imgui.KeyZ, "", "", send(Redo), withCtrl | withShift | repeats | localOnly},
		{imgui.KeyY, "", "", send(Redo), withCtrl | repeats | localOnly},
		{imgui.KeyN, "Ctrl+N", "New scene", send(NewScene), withCtrl | localOnly},
		{imgui.KeyO, "Ctrl+O", "Open a file, or drop it on the window", ask(Open), withCtrl | localOnly},
		{imgui.KeyS, "Ctrl+S", "Save; with Shift, under another name", func() { p.save(nil) }, withCtrl | localOnly},
		{imgui.KeyS, "", "", ask(Save), withCtrl | withShift | localOnly},
		{imgui.KeyE, "Ctrl+E", "Bake to a file", ask(Export), withCtrl | localOnly},
		{imgui.KeyF12, "F12", "Save a screenshot", ask(Screenshot), 0},
		{imgui.KeyP, "P", "Hide or show the panels", flip(&p.hidden), 0},
		{imgui.KeyH, "H, F1", "This help", flip(&p.help), 0},
		{imgui.KeyF1, "", "", flip(&p.help), 0},
		{imgui.KeyEscape, "Esc", "Close the help and the notices", func() { p.help, m.Notices = false, nil }, 0},
		{imgui.KeyQ, "Ctrl+Q", "Quit", send(Quit), withCtrl | anytime},
	}
}

func (p *Panel) shortcuts() {
	io := imgui.CurrentIO()
	// In a slow frame, a quick Ctrl+S arrives together with the release of Ctrl.
	ctrl, lately := io.KeyCtrl(), io.KeyCtrl() || p.hadCtrl
	shift := io.KeyShift() || p.hadShift
	p.hadCtrl, p.hadShift = ctrl, io.KeyShift()
	occupied := io.WantTextInput() || p.asking() || p.drag.held || p.remake
	for _, s := range p.shortcutList() {
		chord := s.flags&withCtrl != 0
		allowed := (chord && lately && shift == (s.flags&withShift != 0) || !chord && !ctrl) && (!occupied || s.flags&anytime != 0) &&
			(s.flags&localOnly == 0 || !p.model.Status.Remote)
		if allowed && imgui.IsKeyPressedBoolV(s.key, s.flags&repeats != 0) {
			s.act()
		}
	}
}

// keyName says Cmd on macOS, where ImGui takes that key for Ctrl.
func keyName(keys string) string {
	if imgui.CurrentIO().ConfigMacOSXBehaviors() {
		return strings.ReplaceAll(keys, "Ctrl", "Cmd")
	}
	return keys
}

func (d *Display) toggleDebug() {
	d.Layers ^= physic.ShowColliders
	d.BVH.On = d.Layers&physic.ShowColliders != 0
}

func (p *Panel) helpLines() {
	p.title("Mouse", fontSize)
	p.fact("Left drag", "On a body, use the tool; elsewhere, or with Alt, orbit")
	p.fact("Right drag", "Pan; so does the middle button")
	p.fact("Wheel", "Zoom")
	p.fact("Click", "Select a body, and inspect its vertex")
	p.fact(keyName("Ctrl-click"), "Type a slider's value")
	imgui.Spacing()
	p.title("Keys", fontSize)
	for _, s := range p.shortcutList() {
		if s.name != "" {
			p.fact(keyName(s.name), s.meaning)
		}
	}
}
