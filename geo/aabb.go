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
