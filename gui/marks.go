package gui

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Mark is a stretch of the timeline where something went wrong.
type Mark struct {
	Kind        MarkKind
	First, Last int
	Text        string
}

// MarkKind says what.
type MarkKind int

// The kinds of mark.
const (
	Crossing MarkKind = iota
	Stall
	Warning
)

func (m Mark) String() string {
	frames := fmt.Sprintf("frame %d", m.First)
	if m.Last > m.First {
		frames = fmt.Sprintf("frames %d to %d", m.First, m.Last)
	}
	return [...]string{"Crossing", "Stall", "Warning"}[m.Kind] + ", " + frames + ": " + m.Text
}

// marks draws them over the timeline, each kind in a lane of its own, and describes those near the pointer.
func (p *Panel) marks() (tip string) {
	const mostLines = 6
	status, low, size := &p.model.Status, imgui.ItemRectMin(), imgui.ItemRectSize()
	at := func(frame int) float32 {
		return low.X + size.X*float32(max(frame-status.First, 0))/float32(max(status.Last-status.First, 1))
	}
	var near []string
	for _, m := range status.Marks {
		if m.Last < status.First {
			continue
		}
		lane := [...][2]float32{Crossing: {0.78, 1}, Stall: {0, 1}, Warning: {0, 0.25}}[m.Kind]
		spread := [...]float32{Crossing: 2, Stall: 1, Warning: 3}[m.Kind] * p.scale
		from, to := at(m.First)-spread, at(m.Last)+spread
		color := [...]tint{Crossing: errorColor, Stall: stallColor, Warning: warningColor}[m.Kind]
		imgui.WindowDrawList().AddRectFilled(imgui.Vec2{X: from, Y: low.Y + lane[0]*size.Y}, imgui.Vec2{X: to, Y: low.Y + lane[1]*size.Y}, color.packed())
		if x := imgui.MousePos().X; x > from-3*p.scale && x < to+3*p.scale && len(near) < mostLines {
			near = append(near, m.String())
		}
	}
	return strings.Join(near, "\n")
}

// seekMark goes to the start of the next mark that the timeline can reach, in a direction of 1 or -1.
func (p *Panel) seekMark(direction int) {
	status := &p.model.Status
	nearest := 0
	for _, m := range status.Marks {
		if ahead := direction * (max(m.First, status.First) - status.Stats.Frame); m.Last >= status.First && ahead > 0 && (nearest == 0 || ahead < nearest) {
			nearest = ahead
		}
	}
	if nearest > 0 {
		p.seek(status.Stats.Frame + direction*nearest)
	}
}
