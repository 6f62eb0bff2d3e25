package gui

import (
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
	repeats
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
		{imgui.KeyF, "F", "Frame all", send(FrameAll), 0},
		{imgui.KeyD, "D", "Debug drawing: BVH, colliders and pins", m.Display.toggleDebug, 0},
		{imgui.KeyB, "B", "BVH boxes", flip(&m.Display.BVH.On), 0},
		{imgui.KeyC, "C", "Contacts", func() { m.Display.Layers ^= physic.ShowContacts }, 0},
		{imgui.KeyW, "W", "Wireframe", flip(&m.View.Wireframe), 0},
		{imgui.Key1, "1, 2, 3, 4", "Grab, Pin, Paint and Move tools", use(Grab), localOnly},
		{imgui.Key2, "", "", use(Pin), localOnly},
		{imgui.Key3, "", "", use(Paint), localOnly},
		{imgui.Key4, "", "", use(Move), localOnly},
		{imgui.KeyDelete, "Delete", "Remove the selected body", send(Remove), localOnly},
		{imgui.KeyO, "Ctrl+O", "Open a file, or drop it on the window", ask(Open), withCtrl | localOnly},
		{imgui.KeyS, "Ctrl+S", "Save the scene", ask(Save), withCtrl | localOnly},
		{imgui.KeyE, "Ctrl+E", "Export the animation", ask(Export), withCtrl | localOnly},
		{imgui.KeyF12, "F12", "Save a screenshot", ask(Screenshot), 0},
		{imgui.KeyP, "P", "Hide or show the panels", flip(&p.hidden), 0},
		{imgui.KeyH, "H, F1", "This help", flip(&p.help), 0},
		{imgui.KeyF1, "", "", flip(&p.help), 0},
		{imgui.KeyEscape, "Esc", "Close the help and the notices", func() { p.help, m.Notices = false, nil }, 0},
		{imgui.KeyQ, "Ctrl+Q", "Quit", send(Quit), withCtrl},
	}
}

func (p *Panel) shortcuts() {
	io := imgui.CurrentIO()
	// In a slow frame, a quick Ctrl+S arrives together with the release of Ctrl.
	ctrl, lately := io.KeyCtrl(), io.KeyCtrl() || p.hadCtrl
	p.hadCtrl = ctrl
	if io.WantTextInput() || p.dialog.open {
		return
	}
	for _, s := range p.shortcutList() {
		chord := s.flags&withCtrl != 0
		allowed := (chord && lately || !chord && !ctrl) && (s.flags&localOnly == 0 || !p.model.Status.Remote)
		if allowed && imgui.IsKeyPressedBoolV(s.key, s.flags&repeats != 0) {
			s.act()
		}
	}
}

func (d *Display) toggleDebug() {
	const layers = physic.ShowColliders | physic.ShowPins
	d.BVH.On = d.Layers&layers != layers
	if d.BVH.On {
		d.Layers |= layers
	} else {
		d.Layers &^= layers
	}
}

func (p *Panel) helpLines() {
	p.title("Mouse", fontSize)
	p.fact("Left drag", "On a body, use the tool; elsewhere, or with Alt, orbit")
	p.fact("Right drag", "Pan; so does the middle button")
	p.fact("Wheel", "Zoom")
	p.fact("Click", "Select a body, and inspect its vertex")
	p.fact("Ctrl-click", "Type a slider's value")
	imgui.Spacing()
	p.title("Keys", fontSize)
	for _, s := range p.shortcutList() {
		if s.name != "" {
			p.fact(s.name, s.meaning)
		}
	}
}
