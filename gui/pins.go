package gui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/drape/drape/physic"
)

func (p *Panel) pins(pins *[]physic.Pin) {
	p.heading("Pins")
	if len(*pins) == 0 {
		wrapped(dimColor, "None. The Pin and Paint tools add them.")
		return
	}
	removed := -1
	for i := range *pins {
		pin := &(*pins)[i]
		imgui.PushIDInt(int32(i))
		if imgui.TreeNodeStr(describePin(pin) + "###pin") {
			p.pin(pin)
			if p.edited("Unpin", imgui.Button("Unpin")) {
				removed = i
			}
			imgui.TreePop()
		}
		imgui.PopID()
	}
	if removed >= 0 {
		*pins = slices.Delete(*pins, removed, removed+1)
	}
	if p.edited("Unpin all", imgui.Button("Unpin all")) {
		*pins = nil
	}
}

func describePin(pin *physic.Pin) string {
	what := fmt.Sprintf("%d vertices", len(pin.Vertices))
	if len(pin.Vertices) == 1 {
		what = fmt.Sprintf("Vertex %d", pin.Vertices[0])
	}
	if pin.Weights != nil {
		what += ", painted"
	}
	if len(pin.Keys) > 0 {
		what += fmt.Sprintf(", %d keyframes", len(pin.Keys))
	}
	return what
}

func (p *Panel) pin(pin *physic.Pin) {
	weight := pin.Weight
	if weight == 0 {
		weight = 1
	}
	if slider(p, "Weight", &weight, span{low: 0.01, high: 1}, "At 1 the vertices are fixed. Below it they may stray by a part of the reach.") {
		pin.Weight = weight
	}
	slider(p, "Reach", &pin.Reach, span{low: 0.001, high: 10, unit: "m", log: true, zero: true}, "How far a vertex of no weight may stray. 0 means a quarter of the body's size.")
	slider(p, "Release", &pin.Release, span{high: 20, unit: "s"}, "When the pin lets go. 0 means never.")
	if len(pin.Keys) == 0 {
		p.follow(&pin.Follow)
	}
}

// follow picks the rigid body that carries a pin.
func (p *Panel) follow(carrier **physic.Rigid) {
	names, bodies := []string{"nothing"}, []*physic.Rigid{nil}
	for _, body := range p.model.Bodies {
		if rigid, ok := body.Live.(*physic.Rigid); ok {
			names, bodies = append(names, body.Name), append(bodies, rigid)
		}
	}
	shown := names[max(slices.Index(bodies, *carrier), 0)]
	if i, picked := p.choose("Follows", shown, names, "The body whose surface carries the pinned vertices."); picked {
		*carrier = bodies[i]
	}
}
