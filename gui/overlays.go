package gui

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
)

// card floats over the scene. Its anchor runs from 0 to 1 across and down the
// area, and a width of 0 points fits the contents.
func (p *Panel) card(name string, area image.Rectangle, x, y, width float32, fill func()) {
	area = area.Inset(int(gap * p.scale))
	at := vec(area.Min).Add(imgui.Vec2{X: x * float32(area.Dx()), Y: y * float32(area.Dy())})
	imgui.SetNextWindowPosV(at, imgui.CondAlways, imgui.Vec2{X: x, Y: y})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(width*p.scale, float32(area.Dx()))})
	imgui.PushStyleColorVec4(imgui.ColWindowBg, cardColor.vec())
	shown := imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsAlwaysAutoResize)
	imgui.PopStyleColor()
	if shown {
		fill()
		low, high := imgui.WindowPos(), imgui.WindowPos().Add(imgui.WindowSize())
		p.places[name] = image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
	}
	imgui.End()
}

const toolsWidth, noticesWidth = 386, 420 // points

const longestNotice = 400 // characters; the rest is in its tip

func (s *Status) waiting() bool { return s.Busy != "" && s.Waited > patience }

func (p *Panel) overlays(area image.Rectangle) {
	m := p.model
	if !p.hidden && !m.Status.Remote {
		p.card("tools", area, 0, 0, toolsWidth, p.tools)
	}
	if m.Tool == Paint || m.Display.Map.On || m.Status.Tree != nil {
		p.card("legend", area, 0, 1, 270, p.legends)
	}
	if m.Status.Probe != nil && m.selected() != nil {
		p.card("probe", area, 1, 1, 310, func() { p.probe(m.selected(), m.Status.Probe) })
	}
	m.Notices = slices.DeleteFunc(m.Notices, func(n Notice) bool { return !n.Expires.IsZero() && time.Now().After(n.Expires) })
	if len(m.Notices) > 0 || m.Status.waiting() || m.Status.Exporting || softness(m) != "" {
		below := area
		if float32(area.Dx()) < (toolsWidth+noticesWidth+3*gap)*p.scale {
			below.Min.Y = p.places["tools"].Max.Y
		}
		p.card("notices", below, 1, 0, noticesWidth, p.notices)
	}
	if p.help {
		p.card("help", area, 0.5, 0.5, 0, p.helpLines)
	}
}

func (p *Panel) tools() {
	m := p.model
	for tool, about := range [...][2]string{
		Grab:   {"Grab", "Drag cloth, a soft body or a loose rigid body while it plays (1)."},
		Pin:    {"Pin", "Click a vertex to pin it, or a pin to free it (2)."},
		Paint:  {"Paint", "Paint how firmly cloth is held in its place. Shift erases (3)."},
		Move:   {"Move", "Drag a body, or the arrows on the selected one (4)."},
		Rotate: {"Rotate", "Drag the rings on the selected body (5)."},
		Scale:  {"Scale", "Drag an arm on the selected body, or their hub for all three (6)."},
	} {
		if tool > 0 {
			imgui.SameLineV(0, 4*p.scale)
		}
		if p.marked(about[0]+" tool", p.toggle(about[0], m.Tool == Tool(tool), 57)) {
			m.Tool = Tool(tool)
		}
		p.tip(about[1])
	}
	if m.Tool == Paint {
		slider(p, "Brush size", &m.Brush.Radius, span{low: 1, high: 50, unit: "%", per: 100, log: true}, "Its radius, against the body's size.")
		slider(p, "Brush weight", &m.Brush.Weight, span{high: 1}, "1 fixes the cloth, and less lets it stray further.")
	}
	if m.Tool == Paint || m.Tool == Pin {
		p.follow(&m.Brush.Follow)
	}
}

func (p *Panel) probe(body *Body, probe *Probe) {
	triple := func(v mgl32.Vec3, unit string) string {
		return fmt.Sprintf("%.3f  %.3f  %.3f %s", v[0], v[1], v[2], unit)
	}
	if probe.Vertex < 0 {
		p.title(body.Name, fontSize)
	} else {
		p.title(fmt.Sprintf("%s, vertex %d", body.Name, probe.Vertex), fontSize)
	}
	p.fact("Position", triple(probe.Position, "m"))
	if p.model.Status.Remote {
		return
	}
	p.fact("Velocity", triple(probe.Velocity, "m/s"))
	p.fact("Mass", short(1000*probe.Mass)+" g")
	if probe.Vertex >= 0 {
		unit := " N/m"
		if body.Soft != nil {
			unit = " Pa"
		}
		p.fact("Strain", short(100*probe.Strain)+"%")
		p.fact("Stress", short(probe.Stress)+unit)
	}
}

func (p *Panel) notices() {
	m := p.model
	if status := &m.Status; status.waiting() {
		p.progress(status.Busy, status.Progress, fmt.Sprintf("%.0f s", status.Waited.Seconds()), "Stop", Cancel)
	}
	if m.Status.Exporting {
		p.progress("Baking", m.Status.Exported, m.Status.ExportNote, "Stop baking", CancelExport)
	}
	if soft := softness(m); soft != "" {
		wrapped(warningColor, soft)
		p.mark("Softness")
	}
	for i, notice := range slices.Clone(m.Notices) {
		color := inkColor
		if notice.Error {
			color = errorColor
		}
		if imgui.SmallButton(fmt.Sprintf("×##%d", i)) {
			m.Notices = slices.Delete(m.Notices, i, i+1)
		}
		imgui.SameLine()
		shown := fmt.Sprintf("%.*s", longestNotice, notice.Text)
		if shown == notice.Text {
			wrapped(color, shown)
		} else {
			wrapped(color, shown+"...")
			p.tip(notice.Text)
		}
	}
}

// progress shows long work. With a fraction below 0 the bar only shows that it goes on.
func (p *Panel) progress(what string, fraction float32, note, stop string, cancel CommandKind) {
	wrapped(inkColor, what)
	if p.button(stop, true) {
		p.command(Command{Kind: cancel})
	}
	imgui.SameLine()
	if fraction < 0 {
		fraction = -0.3 * float32(imgui.Time())
	}
	imgui.ProgressBarV(fraction, imgui.Vec2{X: -1}, note)
}
