package demo

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
)

// The engine may be reading a pin's lists, so the tools replace them and never edit them.

// pinnable returns the mesh whose vertices an actor's pins number.
func (a *actor) pinnable() *geo.Mesh { return cmp.Or(a.volume, a.sheet, a.mesh) }

// togglePin frees the pinned vertex under the pointer, or else pins the one that was hit.
func (v *viewer) togglePin(h hit) {
	pins, positions := v.model.Bodies[h.index].Pins(), h.actor.pinnable().Positions
	target, nearest, pinned := h.actor.node(h.vertex), pickSlack*v.panel.Scale(), false
	clicked := positions[target]
	for _, pin := range *pins {
		for _, vertex := range pin.Vertices {
			gap := v.fromPointer(positions[vertex])
			if positions[vertex] == clicked {
				gap = 0
			}
			if gap < nearest {
				target, nearest, pinned = vertex, gap, true
			}
		}
	}
	if !pinned {
		*pins = append(*pins, physic.Pin{Vertices: []int32{target}, Follow: v.model.Brush.Follow})
		return
	}
	// Its twins across a seam would go on holding it.
	*pins = without(*pins, func(vertex int32) bool { return positions[vertex] == positions[target] })
}

// without returns pins that hold none of the chosen vertices.
func without(pins []physic.Pin, chosen func(vertex int32) bool) (kept []physic.Pin) {
	for _, pin := range pins {
		old := pin
		pin.Vertices, pin.Weights = nil, nil
		for i, vertex := range old.Vertices {
			if chosen(vertex) {
				continue
			}
			pin.Vertices = append(pin.Vertices, vertex)
			if old.Weights != nil {
				pin.Weights = append(pin.Weights, old.Weights[i])
			}
		}
		if len(pin.Vertices) > 0 {
			kept = append(kept, pin)
		}
	}
	return kept
}

func (v *viewer) brushRadius(a *actor) float32 {
	size := a.bounds().Size()
	return float32(v.model.Brush.Radius) * max(size[0], size[1], size[2])
}

func (v *viewer) hoverBrush() {
	var h hit
	if v.model.Tool == gui.Paint && v.pointer.Over {
		h = v.cast(v.pointer.At)
		if h.actor != nil && !h.actor.deforms() {
			h = hit{}
		}
	}
	if h != v.pointer.hover {
		v.pointer.hover = h
		v.canvas.spoil()
	}
}

// stroke paints along the way that the pointer came, however fast it moved.
func (v *viewer) stroke(from mgl32.Vec2) {
	const spacing, mostDabs = 6, 40 // window units
	way := v.pointer.At.Sub(from)
	dabs := min(1+int(way.Len()/spacing), mostDabs)
	for i := range dabs {
		v.paintAt(v.cast(from.Add(way.Mul(float32(i+1) / float32(dabs)))))
	}
}

// paintAt adds a dab to the painted pin that follows what the brush does.
func (v *viewer) paintAt(h hit) {
	brush := v.model.Brush
	if h.actor == nil || !h.actor.deforms() {
		return
	}
	v.canvas.spoil()
	pins, mesh, radius := v.model.Bodies[h.index].Pins(), h.actor.pinnable(), v.brushRadius(h.actor)
	distance := func(vertex int32) float32 { return mesh.Positions[vertex].Sub(h.point).Len() / radius }
	if v.pointer.Shift || brush.Weight == 0 {
		*pins = without(*pins, func(vertex int32) bool { return distance(vertex) < 1 })
		return
	}
	i := slices.IndexFunc(*pins, func(p physic.Pin) bool { return p.Weights != nil && p.Follow == brush.Follow && len(p.Keys) == 0 })
	pin := physic.Pin{Follow: brush.Follow}
	if i >= 0 {
		pin = (*pins)[i]
	}
	pin = dab(pin, mesh, float32(brush.Weight), distance)
	switch {
	case i >= 0:
		(*pins)[i] = pin
	case len(pin.Vertices) > 0:
		*pins = append(*pins, pin)
	}
}

// dab sets a weight in the middle of the brush, and fades it out toward the
// rim, where it never lowers what is there. Distances are in brush radii.
func dab(pin physic.Pin, mesh *geo.Mesh, weight float32, distance func(vertex int32) float32) physic.Pin {
	const core, levels = 0.6, 100
	weights := make([]float32, len(mesh.Positions))
	for i, vertex := range pin.Vertices {
		weights[vertex] = pin.Weights[i]
	}
	for _, triangle := range mesh.Triangles {
		for _, vertex := range triangle {
			if d := distance(vertex); d <= core {
				weights[vertex] = weight
			} else if d < 1 {
				weights[vertex] = max(weights[vertex], float32(math.Round(float64(levels*weight*(1-d)/(1-core))))/levels)
			}
		}
	}
	pin.Vertices, pin.Weights = nil, nil
	for vertex, w := range weights {
		if w > 0 {
			pin.Vertices, pin.Weights = append(pin.Vertices, int32(vertex)), append(pin.Weights, w)
		}
	}
	return pin
}

// pinWeights returns how firmly each vertex is held, for the colour map.
func (v *viewer) pinWeights() map[physic.Body][]float32 {
	fields := map[physic.Body][]float32{}
	for i, a := range v.stage.actors {
		if !a.deforms() {
			continue
		}
		fields[a.body] = a.weigh(*v.model.Bodies[i].Pins())
	}
	return fields
}

func (a *actor) weigh(pins []physic.Pin) []float32 {
	weights := make([]float32, len(a.pinnable().Positions))
	for _, pin := range pins {
		for k, vertex := range pin.Vertices {
			weight := float32(cmp.Or(pin.Weight, 1))
			if pin.Weights != nil {
				weight *= pin.Weights[k]
			}
			weights[vertex] = max(weights[vertex], weight)
		}
	}
	return weights
}

// pinDots marks the vertices that are held at a time: red where they are fixed, and bluer as they may stray. A crowd has smaller dots.
func (a *actor) pinDots(pins []physic.Pin, seconds float64) (dots []renderer.Dot) {
	const crowd = 30
	fixed, loose := mgl32.Vec3{1, 0.15, 0.1}, mgl32.Vec3{0.2, 0.4, 1}
	pins = slices.DeleteFunc(slices.Clone(pins), func(p physic.Pin) bool { return seconds < p.Grab || p.Release > 0 && seconds >= p.Release })
	for vertex, weight := range a.weigh(pins) {
		if weight > 0 {
			at := a.pinnable().Positions[vertex]
			if a.drawn.Preview != (mgl32.Mat4{}) {
				at = mgl32.TransformCoordinate(at, a.drawn.Preview)
			}
			dots = append(dots, renderer.Dot{At: at, Color: loose.Add(fixed.Sub(loose).Mul(weight))})
		}
	}
	for i := range dots {
		dots[i].Size = 6 + 8*crowd/float32(crowd+len(dots))
	}
	return dots
}

// showPins draws those that the panel has, so that an edit shows at once.
func (v *viewer) showPins() {
	var dots []renderer.Dot
	if m := &v.model; m.Tool == gui.Pin || m.Tool != gui.Paint && m.Display.Layers&physic.ShowPins != 0 {
		for i, a := range v.stage.actors {
			if pins := m.Bodies[i].Pins(); pins != nil {
				dots = append(dots, a.pinDots(*pins, m.Status.Stats.Time)...)
			}
		}
	}
	v.stage.renderer.SetDots(dots)
}
