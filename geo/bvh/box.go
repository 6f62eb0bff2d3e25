package bvh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// These take pointers because Go copies a box through memory at each call.

func join(out, a, b *geo.AABB) {
	out.Min[0], out.Min[1], out.Min[2] = min(a.Min[0], b.Min[0]), min(a.Min[1], b.Min[1]), min(a.Min[2], b.Min[2])
	out.Max[0], out.Max[1], out.Max[2] = max(a.Max[0], b.Max[0]), max(a.Max[1], b.Max[1]), max(a.Max[2], b.Max[2])
}

// joinSolid is the careful union, which keeps one NaN from hiding a whole subtree.
func joinSolid(primitives []int32, boxOf func(int32) geo.AABB) geo.AABB {
	all := geo.BoundsOf()
	for _, p := range primitives {
		if box := boxOf(p); solid(&box) {
			join(&all, &all, &box)
		}
	}
	return all
}

// solid reports whether a box is neither empty nor NaN.
func solid(b *geo.AABB) bool {
	return b.Min[0] <= b.Max[0] && b.Min[1] <= b.Max[1] && b.Min[2] <= b.Max[2]
}

// bit lets tests be combined without a branch for each, which could not be predicted.
func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func overlapBit(a, b *geo.AABB) uint8 {
	return bit(a.Min[0] <= b.Max[0]) & bit(b.Min[0] <= a.Max[0]) &
		bit(a.Min[1] <= b.Max[1]) & bit(b.Min[1] <= a.Max[1]) &
		bit(a.Min[2] <= b.Max[2]) & bit(b.Min[2] <= a.Max[2])
}

func within(a, b *geo.AABB) bool {
	return a.Min[0] >= b.Min[0] && a.Min[1] >= b.Min[1] && a.Min[2] >= b.Min[2] &&
		a.Max[0] <= b.Max[0] && a.Max[1] <= b.Max[1] && a.Max[2] <= b.Max[2]
}

func halfArea(b *geo.AABB) float64 {
	if !solid(b) {
		return 0
	}
	x, y, z := float64(b.Max[0]-b.Min[0]), float64(b.Max[1]-b.Min[1]), float64(b.Max[2]-b.Min[2])
	return x*y + y*z + z*x
}

func squaredDistance(b *geo.AABB, p *mgl32.Vec3) float64 {
	x := float64(max(b.Min[0]-p[0], p[0]-b.Max[0], 0))
	y := float64(max(b.Min[1]-p[1], p[1]-b.Max[1], 0))
	z := float64(max(b.Min[2]-p[2], p[2]-b.Max[2], 0))
	return x*x + y*y + z*z
}

func boundTriangle(out *geo.AABB, a, b, c *mgl32.Vec3) {
	out.Min[0], out.Min[1], out.Min[2] = min(a[0], b[0], c[0]), min(a[1], b[1], c[1]), min(a[2], b[2], c[2])
	out.Max[0], out.Max[1], out.Max[2] = max(a[0], b[0], c[0]), max(a[1], b[1], c[1]), max(a[2], b[2], c[2])
}
