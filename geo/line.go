package geo

import "github.com/go-gl/mathgl/mgl32"

// Line is the segment between two points.
type Line struct {
	From, To mgl32.Vec3
}

// Length returns the distance between the ends.
func (l Line) Length() float32 { return l.To.Sub(l.From).Len() }

// At returns the point a fraction t of the way along.
func (l Line) At(t float32) mgl32.Vec3 { return l.From.Mul(1 - t).Add(l.To.Mul(t)) }

// Bounds returns the segment's box.
func (l Line) Bounds() AABB { return BoundsOf(l.From, l.To) }

// Closest returns the point of the segment nearest to p, and how far along it lies, 0 to 1.
func (l Line) Closest(p mgl32.Vec3) (point mgl32.Vec3, t float32) {
	along := widen(l.To).Sub(widen(l.From))
	if squared := along.Dot(along); squared > 0 {
		t = float32(min(max(widen(p).Sub(widen(l.From)).Dot(along)/squared, 0), 1))
	}
	return l.At(t), t
}

// Ray is a half line. Distances along it are in lengths of Direction.
type Ray struct {
	Origin, Direction mgl32.Vec3
}

// At returns the point at a distance along the ray.
func (r Ray) At(distance float32) mgl32.Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }
