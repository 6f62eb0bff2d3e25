package gui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/drape/drape/physic"
)

// menuBar returns its height.
func (p *Panel) menuBar() int {
	if !imgui.BeginMainMenuBar() {
		return 0
	}
	defer imgui.EndMainMenuBar()
	local := !p.model.Status.Remote
	p.menu("File", true, func() { p.fileMenu(local) })
	p.menu("Edit", local, p.editMenu)
	p.menu("Scenes", local, p.sceneMenu)
	p.menu("Add", local, p.addMenu)
	if p.item("Help", "", true) {
		p.help = !p.help
	}
	return int(imgui.WindowHeight())
}

func (p *Panel) menu(label string, enabled bool, fill func()) {
	if imgui.BeginMenuV(label, enabled) {
		fill()
		imgui.EndMenu()
	}
	p.mark(label)
}

func (p *Panel) item(label, keys string, enabled bool) bool {
	return p.marked(label, imgui.MenuItemBoolV(label, keyName(keys), false, enabled))
}

func (p *Panel) fileMenu(local bool) {
	if p.item("New", "Ctrl+N", local) {
		p.command(Command{Kind: NewScene})
	}
	if p.item("Open...", "Ctrl+O", local) {
		p.ask(Open)
	}
	if p.item("Reload from disk", "", local) {
		p.command(Command{Kind: Reload})
	}
	imgui.Separator()
	if p.item("Save scene", "Ctrl+S", local) {
		p.save(nil)
	}
	if p.item("Save scene as...", "Ctrl+Shift+S", local) {
		p.ask(Save)
	}
	if p.item("Bake to a file...", "Ctrl+E", local) {
		p.ask(Export)
	}
	if p.item("Save screenshot...", "F12", true) {
		p.ask(Screenshot)
	}
	imgui.Separator()
	if p.item("Quit", "Ctrl+Q", true) {
		p.command(Command{Kind: Quit})
	}
}

func (p *Panel) editMenu() {
	status := &p.model.Status
	if p.item("Undo", "Ctrl+Z", status.CanUndo) {
		p.command(Command{Kind: Undo})
	}
	if p.item("Redo", "Ctrl+Shift+Z", status.CanRedo) {
		p.command(Command{Kind: Redo})
	}
}

func (p *Panel) sceneMenu() {
	for _, scene := range p.model.Status.Scenes {
		if p.marked(scene[0], imgui.MenuItemBoolV(scene[0], scene[1], false, true)) {
			p.command(Command{Kind: Open, Text: "builtin:" + scene[0]})
		}
	}
}

func (p *Panel) addMenu() {
	for _, thing := range []struct {
		label   string
		command Command
	}{
		{"Square of cloth", Command{Kind: AddCloth}},
		{"Cube of jelly", Command{Kind: AddSoft}},
		{"Ball", Command{Kind: AddRigid, Shape: physic.Sphere}},
		{"Box", Command{Kind: AddRigid, Shape: physic.Box}},
		{"Capsule", Command{Kind: AddRigid, Shape: physic.Capsule}},
		{"Floor", Command{Kind: AddRigid, Shape: physic.Plane}},
	} {
		if p.item(thing.label, "", true) {
			p.command(thing.command)
		}
	}
	imgui.Separator()
	for _, kind := range []CommandKind{AddCloth, AddSoft, AddRigid} {
		if p.item(dialogTitle(kind)+"...", "", true) {
			p.ask(kind)
		}
	}
}
