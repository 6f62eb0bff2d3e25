package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// DebugDraw implements [Engine].
func (w *World) DebugDraw(lines *geo.DebugLines, layers Layers) {
	if layers&ShowColliders != 0 {
		for _, r := range w.rigids {
			if r.Animated != nil {
				r.Motion.Deform(r.To, 0)
			}
			r.Motion.Draw(lines)
		}
	}
	size := float32(0) // m, of a mark
	for _, d := range w.deformables {
		size = max(size, float32(d.Model.Extent/80))
		if layers&ShowPins != 0 {
			d.drawPins(lines, w.sim.Stats.Time)
		}
	}
	if layers&ShowContacts != 0 {
		w.sim.DrawRigidContacts(lines)
		w.sim.LoadedContacts(func(at, normal vec.V) {
			lines.Cross(at.Vec3(), size/6, mgl32.Vec3{1, 0.3, 0.1})
			lines.Line(at.Vec3(), at.Plus(float64(size), normal).Vec3(), mgl32.Vec3{1, 0.9, 0.2})
		})
	}
	if layers&ShowCrossings != 0 {
		w.findCrossings(func(_, _ Body, found []bvh.Crossing) {
			for _, c := range found {
				lines.Cross(c.Point, size, mgl32.Vec3{1, 0, 0})
			}
		})
	}
}

// drawPins reads the source's pins, so that an edit shows while the world is paused.
func (d *deformable) drawPins(lines *geo.DebugLines, seconds float64) {
	fixed, loose := vec.V{X: 1, Y: 0.15, Z: 0.1}, vec.V{X: 0.2, Y: 0.4, Z: 1}
	wanted, _ := d.describe()
	for _, pin := range wanted.pins {
		if pin.check(d.count) != nil || pin.Fade == 1 || pin.Release > 0 && seconds >= pin.Release {
			continue
		}
		for k, position := range pin.Vertices {
			if vertex := d.vertexAt(position); vertex >= 0 && pin.weightOf(k) > 0 {
				lines.Cross(d.Position(vertex).Vec3(), float32(d.Model.Extent/60), loose.Lerp(fixed, pin.weightOf(k)).Vec3())
			}
		}
	}
}
