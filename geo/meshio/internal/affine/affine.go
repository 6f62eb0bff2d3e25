// Package affine takes apart the matrices that scene formats place meshes with.
package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Rotation returns the rotation that leaves of a matrix's linear part only
// scale and shear. A mirror is left in the X scale. It exists for every matrix.
func Rotation(m mgl64.Mat4) mgl64.Quat {
	z := m.Col(2).Vec3()
	x := m.Col(1).Vec3().Cross(z)
	if x.Len() == 0 {
		// A flattened object: two axes, or one, say all that there is to say.
		z = m.Col(0).Vec3().Cross(m.Col(1).Vec3())
		if z.Len() == 0 {
			z = m.Col(2).Vec3()
		}
		x = m.Col(0).Vec3()
	}
	y := z.Cross(x)
	if length := y.Len(); length == 0 || math.IsInf(length, 0) || math.IsNaN(length) {
		return mgl64.QuatIdent()
	}
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(y.Cross(z).Normalize(), y.Normalize(), z.Normalize()).Mat4()).Normalize()
}

// Point maps a point.
func Point(m mgl64.Mat4, p mgl32.Vec3) mgl32.Vec3 { return Narrow(m.Mul4x1(Widen(p).Vec4(1)).Vec3()) }

// Normal maps a normal, and returns it at unit length or zero.
func Normal(m mgl64.Mat3, n mgl32.Vec3) mgl32.Vec3 {
	x, y, z := m.Cols()
	turned := mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul3x1(Widen(n))
	length := turned.Len()
	if !(length > 0) || math.IsInf(length, 0) {
		return mgl32.Vec3{}
	}
	return Narrow(turned.Mul(math.Copysign(1/length, m.Det())))
}

// Widen converts to double precision.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow converts to single precision.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
