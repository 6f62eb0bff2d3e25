package gui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/drape/drape/internal/looks"
	"github.com/drape/drape/physic"
)

func (p *Panel) bodiesTab() {
	p.bodyList()
	body := p.model.selected()
	if body == nil {
		wrapped(dimColor, "Click a body, here or in the scene, to edit it.")
		return
	}
	p.source(body)
	switch {
	case body.Cloth != nil:
		p.fabric(body)
	case body.Soft != nil:
		p.soft(body.Soft)
	case body.Rigid != nil:
		p.rigid(body.Rigid)
	}
	if pins := body.Pins(); pins != nil {
		p.pins(body, pins)
	}
	p.place(body)
	if body.Cloth != nil {
		p.structure(body.Cloth, body.Closed)
	}
	p.heading("Look")
	if p.color("Colour", &body.Look.Color) && body.Rigid != nil && body.Rigid.Shape.Kind == physic.Plane {
		p.model.View.Ground.Color = body.Look.Color
	}
	slider(p, "Roughness", &body.Look.Roughness, span{high: 1}, "0 is a mirror, and 1 is matte.")
}

func (p *Panel) bodyList() {
	m := p.model
	rows := float32(min(max(len(m.Bodies), 2), 5))
	if imgui.BeginListBoxV("##bodies", imgui.Vec2{X: -1, Y: rows*imgui.TextLineHeightWithSpacing() + 4*p.scale}) {
		for i, body := range m.Bodies {
			if p.marked("body "+body.Name, entry(i, body.Name, describe(body), i == m.Selected)) {
				m.Selected = i
			}
		}
		imgui.EndListBox()
	}
	if p.button("Add...", true) {
		imgui.OpenPopupStr("add")
	}
	if imgui.BeginPopup("add") {
		p.addMenu()
		imgui.EndPopup()
	}
	imgui.SameLine()
	if p.button("Remove", m.selected() != nil) {
		p.command(Command{Kind: Remove})
	}
}

func describe(b *Body) string {
	switch {
	case b.Cloth != nil:
		return fmt.Sprintf("cloth, %d vertices", b.Vertices)
	case b.Soft != nil:
		return fmt.Sprintf("soft, %d tetrahedra", b.Tetrahedra)
	case b.Rigid == nil:
		return ""
	case b.Rigid.Mass > 0:
		return fmt.Sprintf("%s, %s kg", b.Rigid.Shape.Kind, short(b.Rigid.Mass))
	case len(b.Rigid.Keys) > 0 || b.Rigid.Animation != nil:
		return fmt.Sprintf("%s, scripted", b.Rigid.Shape.Kind)
	}
	return fmt.Sprintf("%s, static", b.Rigid.Shape.Kind)
}

// preset shows the name of the preset that a material equals, and replaces the material on a pick, whose name it returns.
func preset[P any, M comparable](p *Panel, material *M, presets []P, open func(P) (string, M)) (chosen string) {
	shown, names := "custom", make([]string, len(presets))
	for i := range presets {
		var values M
		names[i], values = open(presets[i])
		if values == *material {
			shown = names[i]
		}
	}
	if i, picked := p.choose("Preset", shown, names, ""); picked {
		chosen, *material = open(presets[i])
	}
	return chosen
}

func (p *Panel) fabric(body *Body) {
	c, f := body.Cloth, &body.Cloth.Fabric
	p.heading("Fabric")
	if name := preset(p, f, physic.Fabrics(), func(f physic.FabricPreset) (string, physic.Fabric) { return f.Name, f.Fabric }); name != "" {
		body.Look.Roughness = looks.Roughness(name)
	}
	if before := f.Warp; slider(p, "Stiffness", &f.Warp, stiffnessSpan(), "Resistance to stretching along the warp. Jersey has 30 N/m, cotton 3,000, leather 20,000 and sailcloth 500,000. Weft and shear keep their proportion to it.") && before > 0 {
		f.Weft, f.Shear = rounded(f.Weft*f.Warp/before, 5), rounded(f.Shear*f.Warp/before, 5)
	}
	p.deliveredToCloth(c)
	slider(p, "Bending", &f.Bend, span{low: 1e-8, high: 0.1, unit: "N m", log: true, zero: true}, "Resistance to folding. More of it gives fewer, wider folds.")
	slider(p, "Density", &f.Density, span{low: 0.005, high: 20, unit: "kg/m²", log: true}, "")
	p.dampingAndFriction(&f.Damping, &f.Friction)
	slider(p, "Thickness", &f.Thickness, span{low: 0.05, high: 50, unit: "mm", per: 1000, log: true}, "The gap that two layers keep.")
	if c.Layer != 0 || slices.ContainsFunc(p.model.Bodies, func(b *Body) bool { return b != body && b.Cloth != nil }) {
		p.clothLayer(c)
	}
}

func (p *Panel) clothLayer(c *physic.Cloth) {
	const tip = "Where garments start through each other, the higher goes outside. It acts from the next reset."
	if layer := float64(c.Layer); slider(p, "Layer", &layer, span{high: 9, beyond: 1e5}, tip) {
		c.Layer = int(math.Round(layer))
	}
}

func (p *Panel) structure(c *physic.Cloth, closed bool) {
	f := &c.Fabric
	p.heading("Structure")
	pick(p, "Model", &c.Model, []physic.Model{physic.Membrane, physic.Springs}, "A membrane's stiffness does not depend on the mesh. Springs put the stiffness on each edge.")
	if c.Model != physic.Springs {
		slider(p, "Warp", &f.Warp, stiffnessSpan(), "Along the U coordinate.")
		slider(p, "Weft", &f.Weft, stiffnessSpan(), "Across the warp.")
		slider(p, "Shear", &f.Shear, span{low: 1, high: 1e6, unit: "N/m", log: true, beyond: 100}, "On the bias.")
		slider(p, "Poisson", &f.Poisson, span{high: 0.9}, "How much the cloth narrows as it is stretched.")
	}
	p.restShape(c)
	if closed || c.Pressure != 0 {
		slider(p, "Pressure", &c.Pressure, span{low: 0.1, high: 1e5, unit: "Pa", log: true, zero: true}, "Inside a closed cloth.")
	}
	const inherit = "as the world's"
	if method := cmp.Or(c.Method, inherit); pick(p, "Own method", &method, append([]physic.Method{inherit}, methods()...), "Bodies that meet are solved together, by the more exact of their methods.") {
		c.Method = method
		if method == inherit {
			c.Method = ""
		}
	}
	p.check("Self-collision", &c.SelfCollision, "")
	p.secondColumn()
	p.check("Tethers", &c.Tethers, "No vertex strays further from its nearest pin than the cloth between them allows.")
}

func (p *Panel) restShape(c *physic.Cloth) {
	shapes := []physic.RestShape{physic.RestModelled, physic.RestFlat}
	if len(c.Mesh.UVs) > 0 {
		shapes = append(shapes, physic.RestPattern)
	}
	if rest := cmp.Or(c.Rest, physic.RestModelled); pick(p, "Rest shape", &rest, shapes, "As modelled, flat, or from the UV pattern. A change starts the scene again.") {
		c.Rest = rest
		p.command(Command{Kind: Reset})
	}
}

func (p *Panel) dampingAndFriction(damping, friction *float64) {
	slider(p, "Damping", damping, span{low: 0.01, high: 1000, unit: "ms", per: 1000, log: true, zero: true}, "On the rate of strain, so it never slows a free fall.")
	p.friction(friction)
}

func (p *Panel) friction(value *float64) {
	slider(p, "Friction", value, span{high: 2}, "A pair of bodies uses the geometric mean.")
}

func (p *Panel) soft(s *physic.Soft) {
	p.heading("Solid")
	preset(p, &s.Solid, physic.Solids(), func(s physic.SolidPreset) (string, physic.Solid) { return s.Name, s.Solid })
	slider(p, "Stiffness", &s.Solid.Young, youngSpan(), "Young's modulus. Jelly has 0.03 MPa, rubber 1, wood 10,000 and steel 200,000.")
	p.deliveredToSolid(&s.Solid)
	slider(p, "Poisson", &s.Solid.Poisson, span{high: 0.49}, "Near 0.5 the body keeps its volume.")
	slider(p, "Density", &s.Solid.Density, span{low: 1, high: 2e4, unit: "kg/m³", log: true}, "")
	p.dampingAndFriction(&s.Solid.Damping, &s.Solid.Friction)
	p.check("Self-collision", &s.SelfCollision, "")
}

func (p *Panel) rigid(r *physic.Rigid) {
	if r.Shape.Mesh == nil && r.Shape.Kind != physic.Plane {
		p.heading("Shape")
	}
	step := p.model.View.Camera.Distance() / 1000
	length := span{low: 0.005, high: 10, unit: "m", log: true}
	if r.Shape.Kind == physic.Sphere || r.Shape.Kind == physic.Capsule {
		slider(p, "Radius", &r.Shape.Radius, length, "")
	}
	if r.Shape.Kind == physic.Capsule {
		slider(p, "Height", &r.Shape.Height, length, "Between the centres of the caps.")
	}
	if r.Shape.Kind == physic.Box && p.vector("Size, m", &r.Shape.Size, step, "") {
		for k, side := range r.Shape.Size {
			r.Shape.Size[k] = max(side, float32(length.low))
		}
	}
	p.heading("Motion")
	if r.Shape.Kind != physic.Plane && r.Shape.Kind != physic.TriangleMesh && len(r.Keys) == 0 && r.Animation == nil {
		slider(p, "Mass", &r.Mass, span{low: 0.001, high: 1000, unit: "kg", log: true, zero: true}, "At 0 the body is static.")
	}
	p.friction(&r.Friction)
	slider(p, "Margin", &r.Margin, span{high: 50, unit: "mm", per: 1000, beyond: 20}, "How far cloth keeps from it, beyond its own thickness.")
	if slices.ContainsFunc(p.model.Bodies, func(b *Body) bool { return b.Rigid != nil && b.Rigid.Mass > 0 }) {
		slider(p, "Restitution", &r.Restitution, span{high: 1}, "The part of its speed that a rigid body keeps in a bounce.")
	}
}
