package physic

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/solver"
)

// push is a force on a vertex, or shared by mass over the whole body if that is negative.
type push struct {
	vertex int32
	force  vec.V
}

// Apply implements [Engine]. On cloth or a soft body, a point means the nearest
// vertex. A load that is not finite is ignored.
func (w *World) Apply(body Body, load Load) {
	if !vec.From(load.Force).Finite() || !vec.From(load.Impulse).Finite() || !vec.From(load.Point).Finite() {
		return
	}
	if r := w.rigids.find(body); r != nil && r.free() {
		point := r.motion.Center
		if load.AtPoint {
			point = widen(load.Point)
		}
		r.motion.ApplyForce(widen(load.Force), point)
		r.motion.ApplyImpulse(widen(load.Impulse), point)
	}
	d := w.deformable(body)
	if d == nil {
		return
	}
	vertex := int32(-1)
	if load.AtPoint {
		vertex = d.nearest(vec.From(load.Point))
	}
	if load.Force != (mgl32.Vec3{}) {
		d.pushes = append(d.pushes, push{vertex, vec.From(load.Force)})
	}
	_, _, v := d.state()
	d.share(push{vertex, vec.From(load.Impulse)}, func(i int, impulse vec.V) { v[i].Push(float32(1/d.body.Mass(i)), impulse.Pack()) })
}

func (d *deformable) nearest(to vec.V) (vertex int32) {
	least := math.Inf(1)
	for i := range int32(len(d.body.Model.Size)) {
		if distance := d.position(i).Sub(to).Len(); distance < least {
			vertex, least = i, distance
		}
	}
	return vertex
}

func (d *deformable) share(p push, give func(vertex int, part vec.V)) {
	if p.vertex >= 0 {
		give(int(p.vertex), p.force)
		return
	}
	for i, size := range d.body.Model.Size {
		give(i, p.force.Scale(size/d.body.Model.Total))
	}
}

// pushed returns the total of the forces applied for the next frame, in N.
func (d *deformable) pushed() (total float64) {
	for _, p := range d.pushes {
		total += p.force.Len()
	}
	return total
}

func (d *deformable) applyPushes(load []vec.Packed) {
	for _, p := range d.pushes {
		d.share(p, func(i int, force vec.V) { load[i].Push(1, force.Pack()) })
	}
}

// mouse is what [World.Drag] holds.
type mouse struct {
	body   Body
	vertex int
	target vec.V
}

// The mouse pulls with at most mouseForce times a body's weight, at up to mouseSpeed of its lengths a second.
const mouseForce, mouseSpeed = 3, 15

// Drag pulls a vertex of a body's Mesh toward a point, until [World.Drop].
func (w *World) Drag(body Body, vertex int, to mgl32.Vec3) {
	if vec.From(to).Finite() && vertex >= 0 {
		w.mouse = mouse{body, vertex, vec.From(to)}
	}
}

// Drop lets go of what [World.Drag] holds.
func (w *World) Drop() { w.mouse = mouse{} }

func (m *mouse) constrain(d *deformable, step interval) {
	if m.body != d.source {
		return
	}
	point := solver.Point{Weight: [4]float32{1}, Count: 1}
	switch {
	case d.skin != nil && m.vertex < len(d.ties):
		point.Weight, point.Count = d.ties[m.vertex].Weight, 4
		for k, position := range d.ties[m.vertex].V {
			point.V[k] = int32(d.body.First) + d.index[position]
		}
	case d.skin == nil && m.vertex < len(d.index) && d.index[m.vertex] >= 0:
		point.V[0] = int32(d.body.First) + d.index[m.vertex]
	default:
		return
	}
	system := &d.island.system
	at := point.At(system.X)
	point.Drift = m.velocityFrom(d.island.origin.Add(at.V()), d.body.Model.Extent, step.length).Scale(-1).Pack()
	system.Leashes = append(system.Leashes, solver.Leash{Point: point, Anchor: at, MaxForce: float32(mouseForce * 9.81 * d.mass()), Give: float32(d.body.Model.Spacing / 2)})
}

func (m *mouse) velocityFrom(at vec.V, size, seconds float64) vec.V {
	const response = 0.03 // s
	way := m.target.Sub(at)
	return way.Unit().Scale(min(way.Len()/max(seconds, response), mouseSpeed*size))
}

// pullRigid steers a dragged body that has mass.
func (m *mouse) pullRigid(w *World, seconds float64) {
	r := w.rigids.find(m.body)
	if r == nil || !r.free() || r.source.Mesh == nil || m.vertex >= len(r.source.Mesh.Positions) {
		return
	}
	at := r.pose().apply(vec.From(r.source.Mesh.Positions[m.vertex]))
	change := m.velocityFrom(at, float64(r.motion.Bounds().Size().Len()), seconds).Sub(fromWide(r.motion.VelocityAt(wide(at))))
	r.motion.ApplyImpulse(wide(change.Unit().Scale(r.known.Mass*min(change.Len()/5, mouseForce*9.81*seconds))), wide(at))
	r.motion.Spin = r.motion.Spin.Mul(math.Exp(-3 * seconds))
}
