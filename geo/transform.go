package geo

import "github.com/go-gl/mathgl/mgl32"

// Transform scales, then rotates, then translates. The zero value is the identity.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat // of unit length; the zero value is no rotation
	Scale       mgl32.Vec3 // the zero value is no scaling
}

// Euler returns the rotation about X, then Y, then Z, by angles in degrees.
func Euler(degrees mgl32.Vec3) mgl32.Quat {
	x := mgl32.QuatRotate(mgl32.DegToRad(degrees[0]), mgl32.Vec3{1, 0, 0})
	y := mgl32.QuatRotate(mgl32.DegToRad(degrees[1]), mgl32.Vec3{0, 1, 0})
	z := mgl32.QuatRotate(mgl32.DegToRad(degrees[2]), mgl32.Vec3{0, 0, 1})
	return z.Mul(y).Mul(x)
}

// Explicit returns the same transform with a zero Rotation or Scale spelled out.
func (t Transform) Explicit() Transform {
	if t.Rotation == (mgl32.Quat{}) {
		t.Rotation = mgl32.QuatIdent()
	}
	if t.Scale == (mgl32.Vec3{}) {
		t.Scale = mgl32.Vec3{1, 1, 1}
	}
	return t
}

// Apply maps a point.
func (t Transform) Apply(p mgl32.Vec3) mgl32.Vec3 {
	t = t.Explicit()
	scaled := mgl32.Vec3{p[0] * t.Scale[0], p[1] * t.Scale[1], p[2] * t.Scale[2]}
	return t.Rotation.Rotate(scaled).Add(t.Translation)
}

// Matrix returns the transform as a column-major matrix.
func (t Transform) Matrix() mgl32.Mat4 {
	t = t.Explicit()
	m := t.Rotation.Mat4().Mul4(mgl32.Scale3D(t.Scale.Elem()))
	m.SetCol(3, t.Translation.Vec4(1))
	return m
}
