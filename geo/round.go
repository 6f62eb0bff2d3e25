package geo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Circle is a ring in space.
type Circle struct {
	Center mgl32.Vec3
	Normal mgl32.Vec3 // of its plane, at any length; the zero value is +Y
	Radius float32
}

// At returns the point at an angle in radians, counter-clockwise about the normal.
func (c Circle) At(angle float64) mgl32.Vec3 {
	u, v := c.axes()
	sin, cos := math.Sincos(angle)
	return c.Center.Add(u.Mul(c.Radius * float32(cos))).Add(v.Mul(c.Radius * float32(sin)))
}

// Closest returns the point of the ring nearest to p.
func (c Circle) Closest(p mgl32.Vec3) mgl32.Vec3 {
	u, v := c.axes()
	offset := p.Sub(c.Center)
	return c.At(math.Atan2(float64(offset.Dot(v)), float64(offset.Dot(u))))
}

// Bounds returns the ring's box.
func (c Circle) Bounds() AABB {
	u, v := c.axes()
	var half mgl32.Vec3
	for k := range half {
		half[k] = c.Radius * mgl32.Vec2{u[k], v[k]}.Len()
	}
	return AABB{c.Center.Sub(half), c.Center.Add(half)}
}

// axes returns two perpendicular unit vectors in the circle's plane.
func (c Circle) axes() (u, v mgl32.Vec3) {
	normal := unit(widen(c.Normal))
	if normal == (mgl32.Vec3{}) {
		normal = mgl32.Vec3{0, 1, 0}
	}
	across := mgl32.Vec3{0, 0, 1}
	if mgl32.Abs(normal[2]) > 0.7 {
		across = mgl32.Vec3{1, 0, 0}
	}
	u = normal.Cross(across).Normalize()
	return u, normal.Cross(u)
}

// Sphere is a solid ball.
type Sphere struct {
	Center mgl32.Vec3
	Radius float32
}

// Contains reports whether p is in the ball or on it.
func (s Sphere) Contains(p mgl32.Vec3) bool { return p.Sub(s.Center).Len() <= s.Radius }

// Bounds returns the ball's box.
func (s Sphere) Bounds() AABB { return AABB{s.Center, s.Center}.Grow(s.Radius) }

// Intersect returns the distance at which a ray first meets the ball's surface.
func (s Sphere) Intersect(r Ray) (distance float32, hit bool) {
	toCenter, direction := widen(s.Center).Sub(widen(r.Origin)), widen(r.Direction)
	speed := direction.Dot(direction)
	nearest := toCenter.Dot(direction) / speed
	miss := toCenter.Sub(direction.Mul(nearest))
	halfChord := math.Sqrt((float64(s.Radius)*float64(s.Radius) - miss.Dot(miss)) / speed) // NaN on a miss
	for _, t := range [2]float64{nearest - halfChord, nearest + halfChord} {
		if t >= 0 {
			return float32(t), true
		}
	}
	return 0, false
}
