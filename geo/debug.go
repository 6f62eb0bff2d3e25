package geo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// DebugLine is one coloured segment, in world space.
type DebugLine struct {
	From, To mgl32.Vec3
	Color    mgl32.Vec3 // sRGB, 0 to 1
}

// DebugLines collects one frame's debug drawing. Any package may add to it;
// the renderer draws it in one batch. The zero value is ready to use.
type DebugLines struct {
	Lines []DebugLine
}

// Clear empties the list and keeps its memory.
func (d *DebugLines) Clear() { d.Lines = d.Lines[:0] }

// Line adds a segment.
func (d *DebugLines) Line(from, to, color mgl32.Vec3) {
	d.Lines = append(d.Lines, DebugLine{from, to, color})
}

// Cross marks a point with three segments that reach a radius from it.
func (d *DebugLines) Cross(at mgl32.Vec3, radius float32, color mgl32.Vec3) {
	for axis := range 3 {
		var arm mgl32.Vec3
		arm[axis] = radius
		d.Line(at.Sub(arm), at.Add(arm), color)
	}
}

// Box adds the twelve edges of a box.
func (d *DebugLines) Box(box AABB, color mgl32.Vec3) {
	for corner := range 8 {
		for axis := range 3 {
			if corner>>axis&1 == 0 {
				d.Line(box.Corner(corner), box.Corner(corner|1<<axis), color)
			}
		}
	}
}

// OrientedBox adds a box of the given full extents, centred on a pose.
func (d *DebugLines) OrientedBox(size mgl32.Vec3, pose Transform, color mgl32.Vec3) {
	first := len(d.Lines)
	d.Box(AABB{size.Mul(-0.5), size.Mul(0.5)}, color)
	d.place(first, pose)
}

// Triangle adds the three edges of a triangle.
func (d *DebugLines) Triangle(t Triangle, color mgl32.Vec3) {
	for k := range t {
		d.Line(t[k], t[(k+1)%3], color)
	}
}

const circleSegments = 48

// Circle adds a ring.
func (d *DebugLines) Circle(c Circle, color mgl32.Vec3) {
	u, v := c.axes()
	d.arc(c.Center, u.Mul(c.Radius), v.Mul(c.Radius), circleSegments, color)
}

// Sphere adds the three great circles that face the axes.
func (d *DebugLines) Sphere(s Sphere, color mgl32.Vec3) {
	for axis := range 3 {
		ring := Circle{Center: s.Center, Radius: s.Radius}
		ring.Normal[axis] = 1
		d.Circle(ring, color)
	}
}

// Capsule adds the outline of a capsule along a pose's Y axis. The height lies
// between the centres of its caps.
func (d *DebugLines) Capsule(radius, height float32, pose Transform, color mgl32.Vec3) {
	first := len(d.Lines)
	for _, sign := range [2]float32{-1, 1} {
		end := mgl32.Vec3{0, sign * height / 2, 0}
		d.Circle(Circle{Center: end, Radius: radius}, color)
		for _, side := range [2]mgl32.Vec3{{sign * radius, 0, 0}, {0, 0, sign * radius}} {
			d.arc(end, side, mgl32.Vec3{0, sign * radius, 0}, circleSegments/2, color)
			d.Line(side.Sub(end), side.Add(end), color)
		}
	}
	d.place(first, pose)
}

// arc adds some segments of the circle that starts at center + u and turns toward v.
func (d *DebugLines) arc(center, u, v mgl32.Vec3, segments int, color mgl32.Vec3) {
	from := center.Add(u)
	for i := 1; i <= segments; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / circleSegments)
		to := center.Add(u.Mul(float32(cos))).Add(v.Mul(float32(sin)))
		d.Line(from, to, color)
		from = to
	}
}

// place moves the lines from first on by a pose.
func (d *DebugLines) place(first int, pose Transform) {
	for i := first; i < len(d.Lines); i++ {
		line := &d.Lines[i]
		line.From, line.To = pose.Apply(line.From), pose.Apply(line.To)
	}
}
