package gui

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Question holds back a command that would lose work.
type Question struct {
	Text    string
	Unsaved bool    // saving first would keep the work
	Command Command // is sent again as Sure, if the user agrees
}

// modal shows a box in the middle of the window, until fill reports that it is done.
func (p *Panel) modal(title string, width float32, fill func() (done bool)) {
	if !imgui.IsPopupOpenStr(title) {
		imgui.OpenPopupStr(title)
	}
	imgui.SetNextWindowPosV(imgui.MainViewport().Center(), imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSize(p.points(width, 0))
	if imgui.BeginPopupModalV(title, nil, imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoMove) {
		if fill() {
			imgui.CloseCurrentPopup()
		}
		imgui.EndPopup()
	}
}

func (p *Panel) asking() bool {
	return p.model.Question != nil || p.dialog.open || len(p.model.Dropped) > 0
}

// modals shows the most pressing one.
func (p *Panel) modals() {
	switch m := p.model; {
	case m.Question != nil:
		p.modal("Are you sure?", 420, p.question)
	case p.dialog.open:
		p.modal(dialogTitle(p.dialog.command.Kind)+"###files", 560, p.fileDialog)
	case len(m.Dropped) > 0:
		p.modal("What is this file?", 440, p.role)
	}
}

func (p *Panel) cancelled() bool {
	return p.button("Cancel", true) || imgui.IsKeyPressedBoolV(imgui.KeyEscape, false)
}

func (p *Panel) question() (done bool) {
	q := p.model.Question
	sure, agree := q.Command, "Go on"
	sure.Sure = true
	wrapped(inkColor, q.Text)
	imgui.Spacing()
	if q.Unsaved {
		agree = "Don't save"
		if p.toggle("Save first", true, 90) {
			p.save(&sure)
			done = true
		}
		imgui.SameLine()
	}
	if p.button(agree, true) {
		p.command(sure)
		done = true
	}
	imgui.SameLine()
	if p.cancelled() || done {
		p.model.Question = nil
	}
	return p.model.Question == nil
}

// save asks for a name only if the scene has no file of its own.
func (p *Panel) save(then *Command) {
	if path := p.model.Status.Path; path != "" {
		p.command(Command{Kind: Save, Text: path, Then: then})
		return
	}
	p.ask(Save)
	p.dialog.command.Then = then
}

func (p *Panel) role() (done bool) {
	path := p.model.Dropped[0]
	pattern := slices.Contains([]string{".json", ".svg"}, strings.ToLower(filepath.Ext(path)))
	p.title(filepath.Base(path), fontSize)
	for _, role := range []struct {
		label, about string
		kind         CommandKind
	}{
		{"Character", "Start a new scene, to dress it", Dress},
		{"Garment", "Add it to this scene as cloth", AddCloth},
		{"Collider", "Add it to this scene as a rigid body", AddRigid},
		{"Soft body", "Add it to this scene as a solid", AddSoft},
		{"By itself", "Open it in a scene of its own", Hang},
	} {
		if pattern && role.kind != AddCloth && role.kind != Hang {
			continue
		}
		if p.toggle(role.label, false, 100) {
			p.command(Command{Kind: role.kind, Text: path})
			done = true
		}
		imgui.SameLine()
		text(dimColor, role.about)
	}
	imgui.Spacing()
	done = p.cancelled() || done
	if done {
		p.model.Dropped = p.model.Dropped[1:]
	}
	return done
}
