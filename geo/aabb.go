package geo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// AABB is an axis-aligned box, its faces included.
type AABB struct {
	Min, Max mgl32.Vec3
}

// BoundsOf returns the box of the points. With no points it is empty, and
// joining it to another box gives that box.
func BoundsOf(points ...mgl32.Vec3) AABB {
	inf := float32(math.Inf(1))
	box := AABB{Min: mgl32.Vec3{inf, inf, inf}, Max: mgl32.Vec3{-inf, -inf, -inf}}
	for _, p := range points {
		box = box.Union(AABB{p, p})
	}
	return box
}

// Union returns the smallest box that holds both.
func (b AABB) Union(o AABB) AABB {
	for k := range 3 {
		b.Min[k] = min(b.Min[k], o.Min[k])
		b.Max[k] = max(b.Max[k], o.Max[k])
	}
	return b
}

// Center returns the middle of the box.
func (b AABB) Center() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the full extents.
func (b AABB) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Contains reports whether p is in the box.
func (b AABB) Contains(p mgl32.Vec3) bool { return b.Overlaps(AABB{p, p}) }

// Overlaps reports whether the boxes share a point.
func (b AABB) Overlaps(o AABB) bool {
	return b.Min[0] <= o.Max[0] && o.Min[0] <= b.Max[0] &&
		b.Min[1] <= o.Max[1] && o.Min[1] <= b.Max[1] &&
		b.Min[2] <= o.Max[2] && o.Min[2] <= b.Max[2]
}

// Empty reports whether the box holds no point.
func (b AABB) Empty() bool { return !b.Overlaps(b) }

// Grow returns the box with a margin added on every side.
func (b AABB) Grow(margin float32) AABB {
	pad := mgl32.Vec3{margin, margin, margin}
	return AABB{b.Min.Sub(pad), b.Max.Add(pad)}
}

// Transformed returns the smallest box that holds b after t, with a margin added.
func (b AABB) Transformed(t Transform, margin float32) AABB {
	if b.Empty() {
		return b
	}
	// Along each world axis the half extents add up, whatever their signs.
	matrix := t.Matrix().Mat3()
	center, half := t.Apply(b.Center()), matrix.Abs().Mul3x1(b.Size().Mul(0.5))
	return AABB{center.Sub(half), center.Add(half)}.Grow(margin)
}

// Intersect returns the distance at which a ray enters the box, or 0 if it starts inside.
func (b AABB) Intersect(r Ray) (distance float32, hit bool) {
	leave := float32(math.Inf(1))
	for k, speed := range r.Direction {
		if speed == 0 {
			if r.Origin[k] < b.Min[k] || r.Origin[k] > b.Max[k] {
				return 0, false
			}
			continue
		}
		near, far := (b.Min[k]-r.Origin[k])/speed, (b.Max[k]-r.Origin[k])/speed
		if speed < 0 {
			near, far = far, near
		}
		distance, leave = max(distance, near), min(leave, far)
	}
	return distance, distance <= leave
}

// Corner returns corner 0 to 7: it has Max along each axis whose bit is set, and Min along the others.
func (b AABB) Corner(bits int) mgl32.Vec3 {
	p := b.Min
	for axis := range 3 {
		if bits>>axis&1 == 1 {
			p[axis] = b.Max[axis]
		}
	}
	return p
}
