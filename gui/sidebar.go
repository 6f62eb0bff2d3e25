package gui

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

type tab struct {
	name string
	fill func()
}

func (p *Panel) tabs() []tab {
	tabs := []tab{
		{"Bodies", func() { p.editable(p.bodiesTab) }}, {"World", func() { p.editable(p.worldTab) }},
		{"View", p.viewTab}, {"BVH", p.treeTab}, {"Stats", p.statsTab},
	}
	if p.model.Status.Remote {
		return tabs[2:]
	}
	return tabs
}

// sidebar returns its left edge. Its tabs are buttons, because ImGui's own miss
// a click that arrives in the same slow frame as the pointer.
func (p *Panel) sidebar(area image.Rectangle) int {
	area.Min.X = max(area.Max.X-int(sidebarWidth*p.scale), area.Dx()/3)
	dock("sidebar", area, func() {
		p.summary()
		const spacing = 3 // points
		tabs := p.tabs()
		open := tabs[max(slices.IndexFunc(tabs, func(t tab) bool { return t.name == p.tab }), 0)]
		width := (imgui.ContentRegionAvail().X/p.scale+spacing)/float32(len(tabs)) - spacing
		for i, t := range tabs {
			if i > 0 {
				imgui.SameLineV(0, spacing*p.scale)
			}
			if p.toggle(t.name, t.name == open.name, width) {
				p.tab = t.name
				p.model.Display.BVH.On = p.model.Display.BVH.On || t.name == "BVH"
			}
		}
		imgui.Spacing()
		if imgui.BeginChildStr(open.name + " page") {
			open.fill()
		}
		imgui.EndChild()
		p.mark("Page")
	})
	return area.Min.X
}
