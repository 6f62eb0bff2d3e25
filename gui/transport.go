package gui

import (
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
)

// transport draws the play controls and the timeline, and returns its top edge.
func (p *Panel) transport(area image.Rectangle) int {
	area.Min.Y = area.Max.Y - int(imgui.FrameHeight()+2*imgui.CurrentStyle().WindowPadding().Y)
	dock("transport", area, func() {
		m := p.model
		label := "Play"
		if m.Playing {
			label = "Pause"
		}
		if p.toggle(label, true, 64) {
			m.Playing = !m.Playing
		}
		imgui.SameLine()
		if m.Status.Remote {
			fraction := float32(m.Status.Stats.Frame) / float32(max(m.Status.Frames, 1))
			imgui.ProgressBarV(fraction, imgui.Vec2{X: -1}, fmt.Sprintf("frame %d of %d", m.Status.Stats.Frame, m.Status.Frames))
			return
		}
		if p.button("Step", true) {
			p.step()
		}
		imgui.SameLine()
		if p.button("Reset", true) {
			p.command(Command{Kind: Reset})
		}
		imgui.SameLine()
		if p.toggle("Arrange", m.Status.Arranging, 70) {
			p.command(Command{Kind: Arrange})
		}
		p.tip("Stops, and shows the bodies as they start, to place and pin them (A).")
		imgui.SameLine()
		p.timeline()
		imgui.SameLine()
		p.speed()
		imgui.SameLine()
		if p.toggle("Bake...", false, bakeWidth) {
			p.ask(Export)
		}
	})
	return area.Min.Y
}

// toggle is a button of a set width in points, which stands out while it is on.
func (p *Panel) toggle(label string, on bool, width float32) bool {
	if on {
		imgui.PushStyleColorVec4(imgui.ColButton, chosenColor.vec())
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, accentColor.vec())
		defer imgui.PopStyleColorV(2)
	}
	return p.marked(label, imgui.ButtonV(label, p.points(width, 0)))
}

// step replays a frame that the timeline still holds, and otherwise simulates one.
func (p *Panel) step() {
	if status := &p.model.Status; status.Stats.Frame < status.Last {
		p.seek(status.Stats.Frame + 1)
		return
	}
	p.model.Playing = false
	p.command(Command{Kind: Step})
}

func (p *Panel) seek(frame int) {
	p.model.Playing = false
	p.command(Command{Kind: Seek, Frame: frame})
}

const speedWidth, bakeWidth = 76, 64 // points

func (p *Panel) timeline() {
	status := &p.model.Status
	frames := float32(status.Last - status.First)
	place := float32(status.Stats.Frame-status.First) / max(frames, 1)
	imgui.SetNextItemWidth(-(speedWidth + bakeWidth + 16) * p.scale)
	shown := fmt.Sprintf("frame %d  ·  %.2f s", status.Stats.Frame, status.Stats.Time)
	if status.Arranging {
		shown = "arranging"
	}
	if bar("##timeline", &place, shown) {
		if frame := status.First + int(place*frames+0.5); frame != status.Stats.Frame || p.model.Playing {
			p.seek(frame)
		}
	}
	p.mark("Timeline")
	if troubles := p.marks(); troubles != "" {
		p.tip(troubles)
	} else if !imgui.IsItemActive() {
		p.tip(fmt.Sprintf("Drag to go back. Frames %d to %d are kept, in %d MB. Playing goes on from the one on show.", status.First, status.Last, status.Remembered>>20))
	}
}

func (p *Panel) speed() {
	imgui.SetNextItemWidth(speedWidth * p.scale)
	if !imgui.BeginCombo("##speed", short(p.model.Speed)+" ×") {
		p.tip("The speed of playing, against real time. It does not change the result.")
		return
	}
	for i, speed := range []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 4} {
		if entry(i, short(speed)+" ×", "", speed == p.model.Speed) {
			p.model.Speed = speed
		}
	}
	imgui.EndCombo()
}
