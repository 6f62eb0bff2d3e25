package physic

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// Apply implements [Engine]. On cloth or a soft body, a point with no Radius means the nearest
// vertex. A load that is not finite is ignored.
func (w *World) Apply(body Body, load Load) {
	if !vec.From(load.Force).Finite() || !vec.From(load.Impulse).Finite() || !vec.From(load.Point).Finite() || !(load.Radius < huge) {
		return
	}
	if r := w.rigid(body); r != nil && r.Free() {
		point := r.Motion.Center
		r.Disturbed = true
		if load.AtPoint {
			point = vec.From(load.Point).Vec64()
		}
		r.Motion.ApplyForce(vec.From(load.Force).Vec64(), point)
		r.Motion.ApplyImpulse(vec.From(load.Impulse).Vec64(), point)
	}
	d := w.deformable(body)
	if d == nil {
		return
	}
	if load.AtPoint && load.Radius > 0 && d.PushNear(vec.From(load.Point), load.Radius, vec.From(load.Force), vec.From(load.Impulse)) {
		return
	}
	vertex := int32(-1)
	if load.AtPoint {
		vertex = d.nearest(vec.From(load.Point))
	}
	d.Push(vertex, vec.From(load.Force), vec.From(load.Impulse))
}

func (d *deformable) nearest(to vec.V) (vertex int32) {
	least := math.Inf(1)
	for i := range int32(len(d.Model.Size)) {
		if distance := d.Position(i).Sub(to).Len(); distance < least {
			vertex, least = i, distance
		}
	}
	return vertex
}

// mouse is what [World.Drag] holds.
type mouse struct {
	body   Body
	vertex int
	constraint.Drag
}

// Drag pulls a vertex of a body's Mesh toward a point, until [World.Drop].
func (w *World) Drag(body Body, vertex int, to mgl32.Vec3) {
	if !vec.From(to).Finite() || vertex < 0 {
		return
	}
	w.Drop()
	w.mouse = mouse{body, vertex, constraint.Drag{Target: vec.From(to)}}
	if d := w.deformable(body); d != nil {
		d.Drag = constraint.Drag{Point: d.pointAt(vertex), Target: vec.From(to)}
	}
}

// Drop lets go of what [World.Drag] holds.
func (w *World) Drop() {
	if d := w.deformable(w.mouse.body); d != nil {
		d.Drag = constraint.Drag{}
	}
	w.mouse = mouse{}
}

// pointAt returns a vertex of the source's Mesh in terms of the body's, or nothing if it has no such.
func (d *deformable) pointAt(vertex int) (point constraint.Point) {
	switch {
	case d.drawn != nil && vertex < len(d.embeddings):
		point.Weight, point.Count = d.embeddings[vertex].Weight, 4
		for k, position := range d.embeddings[vertex].V {
			point.V[k] = d.Index[position]
		}
	case d.drawn == nil && vertex < d.count && d.vertexAt(int32(vertex)) >= 0:
		point.V[0], point.Weight[0], point.Count = d.vertexAt(int32(vertex)), 1, 1
	}
	return point
}

// pullRigid steers a dragged body that has mass.
func (m *mouse) pullRigid(w *World) {
	if r := w.rigid(m.body); r != nil && r.Free() && r.source.Mesh != nil && m.vertex < len(r.source.Mesh.Positions) {
		r.Pull(&m.Drag, vec.From(r.source.Mesh.Positions[m.vertex]), 1/w.settings.FPS)
	}
}
