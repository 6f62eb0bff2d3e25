package renderer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Camera looks from Eye at Target, with Y up.
type Camera struct {
	Eye, Target mgl32.Vec3
	FOV         float32 // degrees, from bottom to top; 0 means 35
}

const (
	defaultFOV  = 35
	maxPitch    = 0.495 * math.Pi // short of the pole, where "up" has no meaning
	minDistance = 1e-3            // m
	maxDistance = 1e5             // m
)

// Distance returns how far the eye is from the target.
func (c *Camera) Distance() float32 { return max(c.Eye.Sub(c.Target).Len(), minDistance) }

// Orbit turns the eye about the target, by angles in radians.
func (c *Camera) Orbit(right, up float32) {
	_, _, back := c.Axes()
	yaw := math.Atan2(float64(back[0]), float64(back[2])) + float64(right)
	pitch := math.Asin(float64(mgl32.Clamp(back[1], -1, 1))) + float64(up)
	c.Eye = c.Target.Add(direction(yaw, max(-maxPitch, min(pitch, maxPitch))).Mul(c.Distance()))
}

// Pan slides the camera sideways, by fractions of the view's height at the target.
func (c *Camera) Pan(right, up float32) {
	x, y, _ := c.Axes()
	shift := x.Mul(right).Add(y.Mul(up)).Mul(2 * c.Distance() * c.slope())
	c.Eye, c.Target = c.Eye.Add(shift), c.Target.Add(shift)
}

// Zoom multiplies the distance to the target.
func (c *Camera) Zoom(factor float32) {
	_, _, back := c.Axes()
	c.Eye = c.Target.Add(back.Mul(mgl32.Clamp(c.Distance()*factor, minDistance, maxDistance)))
}

// Fit keeps the direction of view, and moves the camera until a box just fills
// a view whose width is aspect times its height.
func (c *Camera) Fit(box geo.AABB, aspect float32) {
	if !usable(box) {
		return
	}
	const margin = 1.12
	x, y, back := c.Axes()
	distance := float32(minDistance)
	for corner := range 8 {
		p := box.Corner(corner).Sub(box.Center())
		reach := max(mgl32.Abs(p.Dot(x))/aspect, mgl32.Abs(p.Dot(y)))
		distance = max(distance, p.Dot(back)+margin*reach/c.slope())
	}
	c.Target = box.Center()
	c.Eye = c.Target.Add(back.Mul(distance))
}

// Ray returns the unit direction from the eye through a point of the view,
// whose x and y run from -1 at the bottom left to 1 at the top right.
func (c *Camera) Ray(point mgl32.Vec2, aspect float32) mgl32.Vec3 {
	x, y, back := c.Axes()
	return x.Mul(point[0] * aspect).Add(y.Mul(point[1])).Mul(c.slope()).Sub(back).Normalize()
}

// Project is the inverse of [Camera.Ray]. It reports false behind the eye.
func (c *Camera) Project(p mgl32.Vec3, aspect float32) (mgl32.Vec2, bool) {
	x, y, back := c.Axes()
	p = p.Sub(c.Eye)
	height := -p.Dot(back) * c.slope()
	return mgl32.Vec2{p.Dot(x) / (height * aspect), p.Dot(y) / height}, height > 0
}

// Axes returns the unit vectors toward the view's right, its top, and the viewer.
func (c *Camera) Axes() (right, up, back mgl32.Vec3) {
	return basis(c.Eye.Sub(c.Target))
}

// slope is half the view's height at a distance of 1.
func (c *Camera) slope() float32 {
	fov := c.FOV
	if fov <= 0 {
		fov = defaultFOV
	}
	return float32(math.Tan(float64(mgl32.DegToRad(min(fov, 170))) / 2))
}

// clipFromEye maps offsets from the eye to clip space. Leaving the translation
// to the shader keeps precision far from the origin.
func (c *Camera) clipFromEye(aspect float32) mgl32.Mat4 {
	x, y, back := c.Axes()
	near := c.Distance() / 50
	top := near * c.slope()
	lens := mgl32.Frustum(-top*aspect, top*aspect, -top, top, near, c.Distance()*500)
	return lens.Mul4(mgl32.Mat3FromRows(x, y, back).Mat4())
}

// basis completes a direction to three unit axes, the first of them level.
func basis(toward mgl32.Vec3) (right, up, back mgl32.Vec3) {
	back = mgl32.Vec3{0, 0, 1}
	if toward.Len() > 0 {
		back = toward.Normalize()
	}
	right = mgl32.Vec3{back[2], 0, -back[0]}
	if right.Len() < 1e-6 {
		right = mgl32.Vec3{1, 0, 0}
	}
	right = right.Normalize()
	return right, back.Cross(right), back
}

func direction(yaw, pitch float64) mgl32.Vec3 {
	level := math.Cos(pitch)
	return mgl32.Vec3{float32(level * math.Sin(yaw)), float32(math.Sin(pitch)), float32(level * math.Cos(yaw))}
}

// usable reports whether a box holds something and is finite.
func usable(box geo.AABB) bool {
	size := box.Size()
	return min(size[0], size[1], size[2]) >= 0 && size.Len() < math.MaxFloat32
}
