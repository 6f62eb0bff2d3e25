package rigid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Pose returns the map from the shape's space to the world.
func (b *Body) Pose() geo.Transform {
	return geo.Transform{
		Translation: b.currentFrame().origin.narrow(),
		Rotation:    mgl32.Quat{W: float32(b.Rotation.W), V: toVec(b.Rotation.V).narrow()},
	}
}

// Draw adds the outline of the shape, its box, and its centre of mass if it has mass.
func (b *Body) Draw(lines *geo.DebugLines) {
	s, f := b.shape, b.currentFrame()
	color, boxColor, centerColor := mgl32.Vec3{0.2, 0.8, 1}, mgl32.Vec3{1, 0.8, 0.2}, mgl32.Vec3{1, 0.2, 0.8}
	if b.hasMass() {
		color = mgl32.Vec3{0.3, 1, 0.3}
		lines.Cross(toVec(b.Center).narrow(), float32(s.inner/2), centerColor)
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
	line := func(from, to vec) { lines.Line(f.toWorld(from).narrow(), f.toWorld(to).narrow(), color) }
	for at := -reach; at <= reach; at++ {
		line(vec{at, 0, -reach}, vec{at, 0, reach})
		line(vec{-reach, 0, at}, vec{reach, 0, at})
	}
	line(vec{}, vec{y: 0.25})
}

func (c *core) draw(lines *geo.DebugLines, f *frame, color mgl32.Vec3) {
	for _, face := range c.faces {
		for k, from := range face.loop {
			if to := face.loop[(k+1)%len(face.loop)]; from < to {
				lines.Line(f.toWorld(c.vertices[from]).narrow(), f.toWorld(c.vertices[to]).narrow(), color)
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
				normal := b.frame.rotation.apply(c.normal)
				point := a.frame.toWorld(c.onA).plus(-a.shape.radius, normal)
				lines.Cross(point.narrow(), float32(length/4), color)
				lines.Line(point.narrow(), point.plus(length, normal).narrow(), color)
			}
		}
	}
}
