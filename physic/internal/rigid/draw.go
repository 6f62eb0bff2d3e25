package rigid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// Pose returns the map from the shape's space to the world.
func (b *Body) Pose() geo.Transform {
	return geo.Transform{
		Translation: b.currentFrame().origin.Vec3(),
		Rotation:    mgl32.Quat{W: float32(b.Rotation.W), V: vec.From64(b.Rotation.V).Vec3()},
	}
}

// Draw adds the outline of the shape, its box, and its centre of mass if it has mass.
func (b *Body) Draw(lines *geo.DebugLines) {
	s, f := b.shape, b.currentFrame()
	color, boxColor, centerColor := mgl32.Vec3{0.2, 0.8, 1}, mgl32.Vec3{1, 0.8, 0.2}, mgl32.Vec3{1, 0.2, 0.8}
	if b.hasMass() {
		color = mgl32.Vec3{0.3, 1, 0.3}
		lines.Cross(vec.From64(b.Center).Vec3(), float32(s.inner/2), centerColor)
	}
	switch s.kind {
	case planeKind:
		drawPlane(lines, &f, color)
		return
	case sphereKind, capsuleKind:
		lines.Capsule(float32(s.radius), float32(2*s.outer), b.Pose(), color)
	case polyhedronKind:
		s.core.draw(lines, &f, color)
	case meshKind:
		s.mesh.draw(lines, &f, color)
	}
	lines.Box(b.Bounds(), boxColor)
}

// drawPlane shows a patch of metre squares, and the normal.
func drawPlane(lines *geo.DebugLines, f *frame, color mgl32.Vec3) {
	const reach = 2.0
	line := func(from, to vec.V) { lines.Line(f.toWorld(from).Vec3(), f.toWorld(to).Vec3(), color) }
	for at := -reach; at <= reach; at++ {
		line(vec.V{X: at, Y: 0, Z: -reach}, vec.V{X: at, Y: 0, Z: reach})
		line(vec.V{X: -reach, Y: 0, Z: at}, vec.V{X: reach, Y: 0, Z: at})
	}
	line(vec.V{}, vec.V{Y: 0.25})
}

func (c *core) draw(lines *geo.DebugLines, f *frame, color mgl32.Vec3) {
	for _, face := range c.faces {
		for k, from := range face.loop {
			if to := face.loop[(k+1)%len(face.loop)]; from < to {
				lines.Line(f.toWorld(c.vertices[from]).Vec3(), f.toWorld(c.vertices[to]).Vec3(), color)
			}
		}
	}
}

// DrawContacts adds each point that carries a load, and its normal.
func (w *World) DrawContacts(lines *geo.DebugLines) {
	color := mgl32.Vec3{1, 0.3, 0.1}
	for _, p := range w.pairs {
		a, b := w.bodies[p.a], w.bodies[p.b]
		length := innerBetween(a, b) / 2
		for _, c := range w.contacts[p.first : p.first+p.count] {
			if c.load > 0 {
				normal := b.frame.rotation.Times(c.normal)
				point := a.frame.toWorld(c.onA).Plus(-a.shape.radius, normal)
				lines.Cross(point.Vec3(), float32(length/4), color)
				lines.Line(point.Vec3(), point.Plus(length, normal).Vec3(), color)
			}
		}
	}
}
