package gui

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/renderer"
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
	}
	imgui.End()
}

func (p *Panel) overlays(area image.Rectangle) {
	m := p.model
	if !p.hidden && !m.Status.Remote {
		p.card("tools", area, 0, 0, 290, p.tools)
	}
	if m.Tool == Paint {
		p.card("legend", area, 0, 1, 240, func() { p.legend("Pin weight", 1) })
	} else if name, unit, factor := m.Display.Map.Legend(); m.Display.Map.On {
		p.card("legend", area, 0, 1, 240, func() { p.legend(name+" ("+unit+")", m.Display.Map.Top*factor) })
	}
	if m.Status.Probe != nil && m.selected() != nil {
		p.card("probe", area, 1, 1, 310, func() { p.probe(m.selected(), m.Status.Probe) })
	}
	m.Notices = slices.DeleteFunc(m.Notices, func(n Notice) bool { return !n.Expires.IsZero() && time.Now().After(n.Expires) })
	if len(m.Notices) > 0 || m.Status.Busy != "" || m.Status.Exporting || softness(m) != "" {
		p.card("notices", area, 1, 0, 420, p.notices)
	}
	if p.help {
		p.card("help", area, 0.5, 0.5, 0, p.helpLines)
	}
}

func (p *Panel) tools() {
	m := p.model
	for tool, about := range [...][2]string{
		Grab:  {"Grab", "Drag cloth, a soft body or a loose rigid body while it plays (1)."},
		Pin:   {"Pin", "Click a vertex to pin it, or a pin to free it (2)."},
		Paint: {"Paint", "Paint how firmly cloth is held in its place. Shift erases (3)."},
		Move:  {"Move", "Drag a body to another place (4)."},
	} {
		if tool > 0 {
			imgui.SameLine()
		}
		if p.toggle(about[0], m.Tool == Tool(tool), 60.5) {
			m.Tool = Tool(tool)
		}
		p.tip(about[1])
	}
	if m.Tool == Paint {
		slider(p, "Brush size", &m.Brush.Radius, span{low: 1, high: 50, unit: "%", per: 100, log: true}, "Its radius, against the body's size.")
		slider(p, "Brush weight", &m.Brush.Weight, span{high: 1}, "1 fixes the cloth, and less lets it stray further.")
		p.follow(&m.Brush.Follow)
	}
}

func (p *Panel) legend(title string, top float32) {
	const steps = 20
	imgui.TextUnformatted(title)
	at, width, height := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X, 11*p.scale
	for i := range steps {
		from, to := float32(i)/steps, float32(i+1)/steps
		left, right := packed(renderer.Heat(from)), packed(renderer.Heat(to))
		imgui.WindowDrawList().AddRectFilledMultiColor(at.Add(imgui.Vec2{X: from * width}), at.Add(imgui.Vec2{X: to * width, Y: height}), left, right, right, left)
	}
	imgui.Dummy(imgui.Vec2{Y: height})
	start := imgui.CursorPosX()
	for i, part := range []float32{0, 0.5, 1} {
		label := short(part * top)
		if i > 0 {
			imgui.SameLine()
		}
		imgui.SetCursorPosX(start + part*(width-imgui.CalcTextSize(label).X))
		text(dimColor, label)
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
	if m.Status.Busy != "" {
		wrapped(inkColor, m.Status.Busy)
	}
	if m.Status.Exporting {
		if p.button("Cancel export", true) {
			p.command(Command{Kind: CancelExport})
		}
		imgui.SameLine()
		imgui.ProgressBar(m.Status.Exported)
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
		wrapped(color, notice.Text)
	}
}
