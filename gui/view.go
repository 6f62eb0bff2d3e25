package gui

import (
	"github.com/drape/drape/physic"
)

func (p *Panel) viewTab() {
	view, display := &p.model.View, &p.model.Display
	p.heading("Show")
	p.check("Wireframe", &view.Wireframe, "")
	p.secondColumn()
	p.check("Normals", &display.Normals, "")
	p.layer("Colliders", physic.ShowColliders, "Collision shapes, their boxes and their centres of mass.")
	p.secondColumn()
	p.layer("Pins", physic.ShowPins, "")
	p.layer("Contacts", physic.ShowContacts, "Points of contact, with their normals.")
	p.secondColumn()
	p.layer("Crossings", physic.ShowCrossings, "Edges that pass through triangles.")

	if !p.model.Status.Remote {
		p.check("Mark frames with crossings", &p.model.WatchCrossings, "On the timeline. Looking for them takes time in every frame.")
		p.ghost()
		p.colorMap(&display.Map)
		p.cut(&display.Cut)
	}

	p.heading("Stage")
	p.color("Ground", &view.Ground.Color)
	p.color("Background", &view.Background)
	slider(p, "Sun", &view.Light.Intensity, span{high: 3}, "")
	slider(p, "Sky", &view.Light.Ambient, span{high: 1}, "The light in the shadows.")
	if before := view.Light.Direction; p.vector("Sun direction", &view.Light.Direction, 0.01, "In which the light travels.") && view.Light.Direction.Len() == 0 {
		view.Light.Direction = before
	}
	slider(p, "Field of view", &view.Camera.FOV, span{low: 5, high: 120, unit: "degrees"}, "")
	p.check("Grid", &view.Ground.Grid, "")
	p.secondColumn()
	if p.button("Frame all", true) {
		p.command(Command{Kind: FrameAll})
	}
	zooms := []float32{0.5, 0.75, 1, 1.25, 1.5, 2}
	var names []string
	for _, zoom := range zooms {
		names = append(names, short(100*zoom)+"%")
	}
	if i, picked := p.choose("Panel size", short(100*p.zoom)+"%", names, ""); picked {
		p.zoom = zooms[i]
	}
}

func (p *Panel) ghost() {
	m := p.model
	p.heading("Compare")
	p.check("Ghost of last run", &m.Display.Ghost, "Shows the run before the last reset, at the same time (G).")
	p.secondColumn()
	p.check("Keep this ghost", &m.KeepGhost, "Later runs do not replace it.")
	if m.Display.Ghost && !m.Status.HasGhost {
		wrapped(dimColor, "Play, change something and reset: this run is then the ghost.")
	}
}

func (p *Panel) layer(label string, layer physic.Layers, tip string) {
	if on := p.model.Display.Layers&layer != 0; p.check(label, &on, tip) {
		p.model.Display.Layers ^= layer
	}
}

func (p *Panel) colorMap(m *ColorMap) {
	p.heading("Colour map")
	options := []ColorMap{{}, {On: true, Quantity: physic.Strain}, {On: true, Quantity: physic.Stress}, {On: true, Quantity: physic.Speed}, FitMap()}
	name := func(m ColorMap) string {
		if !m.On {
			return "Material"
		}
		if m.Fit {
			return "Fit"
		}
		name, _, _ := m.Legend()
		return name
	}
	var names []string
	for _, option := range options {
		names = append(names, name(option))
	}
	if i, picked := p.choose("Colour by", name(*m), names, "The largest principal strain, the von Mises stress, the speed, or where a garment is tight and loose."); picked {
		*m = options[i]
	}
	if !m.On {
		return
	}
	if m.Fit {
		slider(p, "Loose at", &m.Loose, span{low: 0.2, high: 50, unit: "cm", per: 100, log: true}, "The gap to the nearest body, cloth and planes aside.")
		slider(p, "Tight at", &m.Top, span{low: 0.5, high: 100, unit: "%", per: 100, log: true}, "The largest principal strain.")
		return
	}
	_, unit, factor := m.Legend()
	if slider(p, "Top of scale", &m.Top, span{low: 0.001, high: 1e7, unit: unit, per: float64(factor), log: true}, "") {
		m.Fixed = true
	}
	if follows := !m.Fixed; p.check("Fit the scale to the values", &follows, "") {
		m.Fixed = !follows
	}
}

func (p *Panel) cut(c *Cut) {
	p.heading("Cut")
	p.check("Cut open", &c.On, "Opens soft bodies with a plane, and shows the tetrahedra that it passes through.")
	if !c.On {
		return
	}
	p.secondColumn()
	p.check("Cloth too", &c.Cloth, "")
	axes := []string{"X", "Y", "Z"}
	if i, picked := p.choose("Across", axes[c.Axis], axes, ""); picked {
		c.Axis = int32(i)
	}
	slider(p, "Plane at", &c.At, span{high: 100, unit: "%", per: 100}, "")
	p.check("Keep the other side", &c.Flip, "")
}
