package gui

import (
	"fmt"
	"image"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
)

// ImGui reads % in most text as a format and ## in a label as an ID, so any
// text that a user wrote goes through text, wrapped or entry.

func text(color tint, s string) {
	imgui.PushStyleColorVec4(imgui.ColText, color.vec())
	imgui.TextUnformatted(s)
	imgui.PopStyleColor()
}

func wrapped(color tint, s string) {
	imgui.PushTextWrapPos()
	text(color, s)
	imgui.PopTextWrapPos()
}

// entry is a line of a list, with a note at its right.
func entry(id int, label, note string, chosen bool) bool {
	at, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	clicked := imgui.SelectableBoolV(fmt.Sprintf("##%d", id), chosen, imgui.SelectableFlagsAllowDoubleClick, imgui.Vec2{})
	canvas := imgui.WindowDrawList()
	canvas.AddTextVec2(at, inkColor.packed(), label)
	at.X += max(width-imgui.CalcTextSize(note).X, imgui.CalcTextSize(label+"  ").X)
	color := dimColor
	if chosen {
		color = inkColor
	}
	canvas.AddTextVec2(at, color.packed(), note)
	return clicked
}

// asFormat makes text safe to use as a slider's format.
func asFormat(s string) string { return strings.ReplaceAll(s, "%", "%%") }

// mark records where the last item is, for [Panel.Locate].
func (p *Panel) mark(label string) {
	low, high := imgui.ItemRectMin(), imgui.ItemRectMax()
	p.places[label] = image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
}

// marked is mark for a control, and passes on whether it was used.
func (p *Panel) marked(label string, changed bool) bool {
	p.mark(label)
	return changed
}

func (p *Panel) tip(s string) {
	if s != "" && imgui.BeginItemTooltip() {
		imgui.PushTextWrapPosV(320 * p.scale)
		imgui.TextUnformatted(s)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

func (p *Panel) title(s string, size float32) {
	imgui.PushFont(p.bold, size)
	imgui.TextUnformatted(s)
	imgui.PopFont()
}

func (p *Panel) heading(s string) {
	imgui.Dummy(p.points(0, 3))
	p.title(s, fontSize)
	imgui.Separator()
}

// row puts a label at the left, and returns the ID of the control that fills the rest.
func (p *Panel) row(label, tip string) string {
	start := imgui.CursorPosX()
	imgui.AlignTextToFramePadding()
	text(dimColor, label)
	p.tip(tip)
	imgui.SameLine()
	imgui.SetCursorPosX(start + labelWidth*p.scale)
	imgui.SetNextItemWidth(-1)
	return "##" + label
}

// fact is a row that cannot be edited.
func (p *Panel) fact(label, value string) {
	start := imgui.CursorPosX()
	text(dimColor, label)
	imgui.SameLine()
	imgui.SetCursorPosX(start + labelWidth*p.scale)
	imgui.TextUnformatted(value)
}

func (p *Panel) button(label string, enabled bool) bool {
	imgui.BeginDisabledV(!enabled)
	defer imgui.EndDisabled()
	return p.marked(label, imgui.Button(label))
}

func (p *Panel) check(label string, on *bool, tip string) bool {
	changed := p.marked(label, imgui.Checkbox(label, on))
	p.tip(tip)
	return changed
}

// secondColumn continues a line at its middle.
func (p *Panel) secondColumn() { imgui.SameLineV(sidebarWidth*p.scale*0.46, 0) }

func (p *Panel) color(label string, c *mgl32.Vec3) bool {
	return p.marked(label, imgui.ColorEdit3V(p.row(label, ""), (*[3]float32)(c), imgui.ColorEditFlagsDisplayHex))
}

func (p *Panel) vector(label string, v *mgl32.Vec3, step float32, tip string) bool {
	const reach = 1e5
	id := p.row(label, tip)
	return p.marked(label, imgui.DragFloat3V(id, (*[3]float32)(v), step, -reach, reach, "%.3f", imgui.SliderFlagsAlwaysClamp))
}

// choose shows a drop-down list, and returns the place of an option that is picked.
func (p *Panel) choose(label, shown string, options []string, tip string) (picked int, changed bool) {
	id := p.row(label, tip)
	at, canvas := imgui.CursorScreenPos().Add(imgui.CurrentStyle().FramePadding()), imgui.WindowDrawList()
	if imgui.BeginComboV(id, "", imgui.ComboFlagsHeightLarge) {
		for i, option := range options {
			if entry(i, option, "", option == shown) {
				picked, changed = i, true
			}
			p.mark(option)
		}
		imgui.EndCombo()
	}
	canvas.AddTextVec2(at, inkColor.packed(), shown)
	return picked, p.marked(label, changed)
}

// pick edits a value that is one of a few words.
func pick[T ~string](p *Panel, label string, value *T, options []T, tip string) bool {
	words := make([]string, len(options))
	for i, option := range options {
		words[i] = string(option)
	}
	i, changed := p.choose(label, string(*value), words, tip)
	if changed {
		*value = options[i]
	}
	return changed
}
