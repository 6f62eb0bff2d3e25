package gui

import (
	"fmt"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"github.com/drape/drape/internal/quality"
)

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// summary heads the sidebar with the figures that matter while tuning.
func (p *Panel) summary() {
	status := &p.model.Status
	p.title(status.Name, 20)
	if status.Unsaved {
		imgui.SameLine()
		imgui.AlignTextToFramePadding()
		text(dimColor, "edited")
	}
	line := fmt.Sprintf("%.1f ms a frame  ·  %d substeps", status.Timing.Physics.Seconds()*1000, status.Stats.Substeps)
	if n := len(status.Samples); n > 0 && status.Samples[n-1].StretchMean > 0 {
		line += fmt.Sprintf("  ·  stretch %.2f%%", 100*status.Samples[n-1].StretchMean)
	}
	if status.Arranging {
		line = "Place and pin the bodies, then press Play."
	}
	text(dimColor, line)
	imgui.Dummy(p.points(0, 1))
}

// softness says by how much fixed substeps leave the material softer than asked, if they do.
func softness(m *Model) string {
	stats, solver := m.Status.Stats, m.Settings.Solver
	if solver.Substeps == 0 || stats.Stiffness <= 0 || !quality.TooSoft(solver, stats.Residual, stats.Stiffness) {
		return ""
	}
	return fmt.Sprintf("Softer than asked: %d substeps carry %s%% of the stiffness, and add %s%% of strain. At 0 substeps the quality or the tolerance picks them.",
		stats.Substeps, short(100*stats.Stiffness), short(100*stats.Residual))
}

func (p *Panel) statsTab() {
	status := &p.model.Status
	p.heading("Frame time")
	p.stages(status)
	stats := status.Stats
	p.fact("Kernel", fmt.Sprintf("%s, threads: %d", stats.Kernel, stats.Threads))
	p.fact("Contacts", strconv.Itoa(stats.Contacts))
	if stats.Stiffness > 0 {
		p.fact("Stiffness", short(100*stats.Stiffness)+"% of what is asked")
	}
	if !status.Remote {
		p.plot("Energy, J",
			curve{"kinetic", func(s *Sample) float64 { return s.Kinetic }},
			curve{"elastic", func(s *Sample) float64 { return s.Elastic }},
			curve{"gravity", func(s *Sample) float64 { return s.Potential }})
		p.plot("Stretch, %",
			curve{"mean", func(s *Sample) float64 { return 100 * s.StretchMean }},
			curve{"99th percentile", func(s *Sample) float64 { return 100 * s.StretchP99 }})
	}
	p.plot("Residual, %", curve{"strain that the solve adds", func(s *Sample) float64 { return 100 * s.Residual }})
}

func (p *Panel) stages(status *Status) {
	t := status.Timing
	stages := []struct {
		name string
		time time.Duration
	}{
		{"Physics", t.Physics}, {"   solve", t.Solve}, {"   collide", t.Collide},
		{"Publish", t.Publish}, {"Upload", t.Upload}, {"Draw", t.Draw}, {"Panels", t.Panel},
	}
	longest := time.Second / 60
	for _, stage := range stages {
		longest = max(longest, stage.time)
	}
	for _, stage := range stages {
		at := imgui.CursorScreenPos().Add(p.points(labelWidth+75, 4))
		width := (imgui.ContentRegionAvail().X - (labelWidth+75)*p.scale) * float32(stage.time) / float32(longest)
		imgui.WindowDrawList().AddRectFilled(at, at.Add(imgui.Vec2{X: max(width, 1), Y: 8 * p.scale}), accentColor.packed())
		p.fact(stage.name, milliseconds(stage.time))
	}
}

type curve struct {
	name  string
	value func(*Sample) float64
}

// plot draws against simulated time, under a line that holds its title and its key.
func (p *Panel) plot(title string, curves ...curve) {
	colors := [...]tint{accentColor, warningColor, goodColor}
	imgui.Dummy(p.points(0, 2))
	p.title(title, fontSize)
	for i, c := range curves {
		imgui.SameLine()
		text(colors[i], c.name)
	}
	implot.PushStyleColorVec4(implot.ColFrameBg, clearColor.vec())
	implot.PushStyleColorVec4(implot.ColPlotBg, deepColor.vec())
	implot.PushStyleVarVec2(implot.StyleVarPlotPadding, p.points(2, 4))
	implot.PushStyleVarVec2(implot.StyleVarFitPadding, imgui.Vec2{Y: 0.15})
	defer implot.PopStyleVarV(2)
	defer implot.PopStyleColorV(2)
	if !implot.BeginPlotV("##"+title, imgui.Vec2{X: -1, Y: 112 * p.scale}, implot.FlagsCanvasOnly|implot.FlagsNoInputs) {
		return
	}
	defer implot.EndPlot()
	implot.SetupAxesV("", "", implot.AxisFlagsAutoFit, implot.AxisFlagsAutoFit)
	implot.SetupAxisFormatStr(implot.AxisX1, "%g s")
	samples := p.model.Status.Samples
	if len(samples) == 0 {
		return
	}
	xs, ys := make([]float32, len(samples)), make([]float32, len(samples))
	for i, c := range curves {
		for j := range samples {
			xs[j], ys[j] = float32(samples[j].Time), float32(c.value(&samples[j]))
		}
		implot.SetNextLineStyleV(colors[i].vec(), 1.5*p.scale)
		implot.PlotLineFloatPtrFloatPtr(c.name, &xs[0], &ys[0], int32(len(samples)))
	}
}
