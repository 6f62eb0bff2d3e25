package gui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func (p *Panel) pins(body *Body, pins *[]physic.Pin) {
	p.heading("Pins")
	removed := -1
	for i := range *pins {
		pin := &(*pins)[i]
		imgui.PushIDInt(int32(i))
		if p.marked(fmt.Sprint("pin ", i), imgui.TreeNodeStr(describePin(pin)+"###pin")) {
			p.pin(pin)
			if p.button("Unpin", true) {
				removed = i
			}
			imgui.TreePop()
		}
		imgui.PopID()
	}
	if removed >= 0 {
		*pins = slices.Delete(*pins, removed, removed+1)
	}
	if p.button("Pin...", true) {
		imgui.OpenPopupStr("pin")
	}
	p.tip("The Pin and Paint tools pin single vertices.")
	if imgui.BeginPopup("pin") {
		if vertices := p.pinMenu(body); len(vertices) > 0 {
			slices.Sort(vertices)
			*pins = append(*pins, physic.Pin{Vertices: slices.Compact(vertices), Follow: p.model.Brush.Follow})
		}
		imgui.EndPopup()
	}
	imgui.SameLine()
	if p.button("Unpin all", len(*pins) > 0) {
		*pins = nil
	}
}

// pinMenu returns the vertices that were chosen, if any were.
func (p *Panel) pinMenu(body *Body) (vertices []int32) {
	var mesh *geo.Mesh
	if body.Cloth != nil {
		mesh = body.Cloth.Mesh
	} else {
		mesh = body.Soft.Volume
	}
	for _, percent := range []float32{1, 5, 20} {
		if !p.item(fmt.Sprintf("The top %g%% of its height", percent), "", true) {
			continue
		}
		box := mesh.Bounds()
		for _, triangle := range mesh.Triangles {
			vertices = append(vertices, triangle[:]...)
		}
		vertices = slices.DeleteFunc(vertices, func(v int32) bool { return mesh.Positions[v][1] < box.Max[1]-percent/100*box.Size()[1] })
	}
	for i, group := range mesh.Groups {
		if p.marked("group "+group.Name, entry(i, group.Name, "group", false)) {
			for _, t := range group.Triangles {
				vertices = append(vertices, mesh.Triangles[t][:]...)
			}
		}
	}
	return vertices
}

func describePin(pin *physic.Pin) string {
	what := fmt.Sprintf("%d vertices", len(pin.Vertices))
	if len(pin.Vertices) == 1 {
		what = fmt.Sprintf("Vertex %d", pin.Vertices[0])
	}
	if pin.Weights != nil {
		what += ", painted"
	}
	if pin.Follow != nil {
		what += ", carried"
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
	if pin.Follow == nil {
		pin.Keys = p.keyframes(slices.Clone(pin.Keys)) // the engine may be reading the old list
	}
}

// keyframes keeps the keys in order of time.
func (p *Panel) keyframes(keys []physic.Key) []physic.Key {
	const apart = 0.01 // s
	for i := range keys {
		imgui.PushIDInt(int32(i))
		times := span{unit: "s"}
		if i > 0 {
			times.low = keys[i-1].Time + apart
		}
		times.high = times.low + 10
		if i+1 < len(keys) {
			times.high = max(keys[i+1].Time-apart, times.low+apart/2)
		}
		if slider(p, fmt.Sprintf("Key %d at", i+1), &keys[i].Time, times, "") {
			keys[i].Time = max(times.low, min(keys[i].Time, times.high))
		}
		p.vector("   move, m", &keys[i].Translate, 0.002, "From the start.")
		p.vector("   turn, °", &keys[i].Rotate, 0.5, "About X, then Y, then Z, through the centre of the pinned vertices.")
		imgui.PopID()
	}
	if p.button("Add key", true) {
		if len(keys) == 0 {
			keys = append(keys, physic.Key{})
		}
		keys = append(keys, keys[len(keys)-1])
		keys[len(keys)-1].Time++
	}
	imgui.SameLine()
	if p.button("Drop key", len(keys) > 0) {
		keys = keys[:len(keys)-1]
	}
	imgui.SameLine()
	return keys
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
