package gui

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/renderer"
)

func (p *Panel) legends() {
	m := p.model
	if tree := m.Status.Tree; tree != nil {
		p.levelKey(m.Display.BVH.Levels(tree.Depth()))
	}
	if m.Tool == Paint {
		p.legend("Pin weight", [3]string{"0", "0.5", "1"}, renderer.Heat)
	} else if m.Display.Map.On {
		p.legend(m.Display.Map.Key())
	}
}

func (p *Panel) legend(title string, labels [3]string, color func(float32) mgl32.Vec3) {
	const steps = 20
	imgui.TextUnformatted(title)
	at, width, height := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X, 11*p.scale
	for i := range steps {
		from, to := float32(i)/steps, float32(i+1)/steps
		left, right := packed(color(from)), packed(color(to))
		imgui.WindowDrawList().AddRectFilledMultiColor(at.Add(imgui.Vec2{X: from * width}), at.Add(imgui.Vec2{X: to * width, Y: height}), left, right, right, left)
	}
	imgui.Dummy(imgui.Vec2{Y: height})
	start := imgui.CursorPosX()
	for i, label := range labels {
		if i > 0 {
			imgui.SameLine()
		}
		imgui.SetCursorPosX(start + float32(i)/2*(width-imgui.CalcTextSize(label).X))
		text(dimColor, label)
	}
}

// levelKey numbers the colours of the hierarchy's boxes.
func (p *Panel) levelKey(first, last int) {
	const inRow = 8
	imgui.TextUnformatted("BVH level")
	width, height := imgui.ContentRegionAvail().X/inRow, 11*p.scale
	for level := first; level <= last; level++ {
		if (level-first)%inRow > 0 {
			imgui.SameLineV(0, 0)
		}
		at, label := imgui.CursorScreenPos(), strconv.Itoa(level)
		imgui.WindowDrawList().AddRectFilled(at, at.Add(imgui.Vec2{X: width - 2*p.scale, Y: height}), packed(LevelColor(level)))
		imgui.WindowDrawList().AddTextVec2(at.Add(imgui.Vec2{X: (width - imgui.CalcTextSize(label).X) / 2, Y: height + 2*p.scale}), dimColor.packed(), label)
		imgui.Dummy(imgui.Vec2{X: width, Y: height + imgui.TextLineHeight()})
		p.mark("level " + label)
	}
}
