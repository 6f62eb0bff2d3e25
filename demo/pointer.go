package demo

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/geo"
	"github.com/drape/drape/gui"
)

// pointer is what the mouse is doing in the scene.
type pointer struct {
	gui.Pointer
	viewport image.Rectangle

	pressedAt mgl32.Vec2
	dragged   bool   // the press has moved too far to be a click
	drag      func() // follows the mouse while the left button is held
	release   func() // may be nil

	grip     sim.Grip
	placing  placing
	hover    hit // under the brush
	probed   hit
	selected int  // the selection in the last frame
	glow     bool // the selected body stands out, as it was picked from the list
}

// steer turns the mouse into camera motion and the work of the tools.
func (v *viewer) steer(input gui.Input) {
	const clickSlack = 4 // points
	p, camera := &v.pointer, &v.model.View.Camera
	before := p.Pointer
	p.Pointer, p.viewport = input.Pointer, input.Viewport
	motion := p.At.Sub(before.At).Mul(1 / float32(max(p.viewport.Dy(), 1)))
	switch {
	case p.Left && !before.Left:
		p.pressedAt, p.dragged = p.At, false
		v.press()
	case p.Left:
		p.dragged = p.dragged || p.At.Sub(p.pressedAt).Len() > clickSlack*v.panel.Scale()
		if p.drag != nil {
			p.drag()
		} else {
			camera.Orbit(-4*motion[0], 4*motion[1])
		}
	case before.Left:
		if p.release != nil {
			p.release()
		}
		p.letGo()
	case p.Pan && before.Pan:
		camera.Pan(-motion[0], motion[1])
	}
	if p.Wheel != 0 {
		camera.Zoom(float32(math.Pow(0.88, float64(p.Wheel))))
	}
	if input.Adjustment != nil {
		v.place(*input.Adjustment, input.Adjusted)
	} else if v.editing && p.drag == nil && !p.Left {
		v.previewNumbers()
	}
	v.hoverBrush()
	if p.selected != v.model.Selected {
		p.selected, p.glow = v.model.Selected, true
		v.canvas.spoil()
	}
}

func (p *pointer) letGo() { p.drag, p.release, p.grip, p.placing = nil, nil, sim.Grip{}, placing{} }

// press starts a tool on what is under the pointer. With nothing for it to do, the drag orbits.
func (v *viewer) press() {
	p := &v.pointer
	if p.Alt {
		return
	}
	h := v.pick()
	p.release = func() {
		if !p.dragged {
			v.click(h)
		}
	}
	if h.actor == nil || v.model.Status.Remote || v.model.Status.Locked {
		return
	}
	switch body := v.model.Bodies[h.index]; {
	case v.model.Tool == gui.Grab && (h.actor.deforms() || body.Rigid.Mass > 0):
		v.grab(h)
	case v.model.Tool == gui.Move:
		v.move(h)
	case v.model.Tool == gui.Paint && h.actor.deforms():
		from := p.At
		p.drag, p.release = func() { v.stroke(from); from = p.At }, nil
		p.drag()
	}
}

func (v *viewer) click(h hit) {
	p := &v.pointer
	v.canvas.spoil()
	p.probed, p.glow = h, false
	if h.actor == nil {
		return
	}
	if v.placesBodies() {
		p.probed = hit{}
	}
	v.model.Selected, p.selected = h.index, h.index
	if show := &v.model.Display.BVH; show.On && show.Inspect {
		show.Node = nodeHolding(&h.actor.tree(show.Split, true).Tree, h.triangle, int(show.Level))
	}
	if v.model.Tool == gui.Pin && h.actor.deforms() && !v.model.Status.Locked {
		p.probed = hit{}
		v.togglePin(h)
	}
}

func (v *viewer) grab(h hit) {
	p := &v.pointer
	vertex, center := h.actor.position(h.vertex), h.actor.bounds().Center()
	p.drag = func() {
		if offset := v.offsetFrom(h.point); p.dragged {
			p.grip = sim.Grip{Body: h.actor.body, Vertex: h.vertex, To: vertex.Add(offset), Center: center.Add(offset)}
			if h.actor.sheet != nil {
				p.grip.Vertex = int(h.actor.node(h.vertex))
			}
		}
	}
}

// move drags a body in the plane that faces the camera.
func (v *viewer) move(h hit) {
	p := &v.pointer
	v.model.Selected = h.index
	follow := func(done bool) {
		if p.dragged {
			v.place(geo.Transform{Translation: v.offsetFrom(h.point)}, done)
		}
	}
	p.drag, p.release = func() { follow(false) }, func() { follow(true) }
}

// offsetFrom returns the way from a point to the pointer, in the plane that faces the camera.
func (v *viewer) offsetFrom(point mgl32.Vec3) mgl32.Vec3 {
	ray := v.ray(v.pointer.At)
	_, _, back := v.model.View.Camera.Axes()
	return ray.At(point.Sub(ray.Origin).Dot(back) / ray.Direction.Dot(back)).Sub(point)
}

// probe describes the vertex that was clicked, while its body stays selected.
func (v *viewer) probe() *gui.Probe {
	h := &v.pointer.probed
	if h.actor == nil || h.actor != v.selected() || v.model.Status.Arranging {
		*h = hit{}
		return nil
	}
	seen := v.seen.Probe
	probe := &gui.Probe{Vertex: -1, Position: seen.Position, Velocity: seen.Velocity, Mass: seen.Mass, Strain: seen.Strain, Stress: seen.Stress}
	if h.actor.deforms() || v.model.Status.Remote {
		probe.Vertex, probe.Position = h.vertex, h.actor.position(h.vertex)
	}
	return probe
}

// decorate adds the marks of the selection and of the tool in use.
func (v *viewer) decorate() {
	p, lines := &v.pointer, &v.stage.lines
	size := v.model.View.Camera.Distance() / 150
	for i, a := range v.stage.actors {
		a.drawn.Selected = i == v.model.Selected && (p.glow || v.placesBodies())
		a.drawn.Preview = v.preview(a, v.model.Bodies[i])
	}
	if probe := v.probe(); probe != nil {
		lines.Sphere(geo.Sphere{Center: probe.Position, Radius: size}, mgl32.Vec3{})
	}
	if h := p.hover; h.actor != nil {
		lines.Circle(geo.Circle{Center: h.point, Normal: h.actor.mesh.Triangle(h.triangle).Normal(), Radius: v.brushRadius(h.actor)}, mgl32.Vec3{1, 1, 1})
	}
}
