package geo

import "github.com/go-gl/mathgl/mgl32"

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
		from := box.Min
		for axis := range 3 {
			if corner>>axis&1 == 1 {
				from[axis] = box.Max[axis]
			}
		}
		for axis := range 3 {
			if corner>>axis&1 == 0 {
				to := from
				to[axis] = box.Max[axis]
				d.Line(from, to, color)
			}
		}
	}
}
