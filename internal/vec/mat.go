package vec

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Mat is a 3 x 3 matrix, by columns.
type Mat struct{ X, Y, Z V }

// Diagonal returns s times the identity.
func Diagonal(s float64) Mat { return Mat{V{X: s}, V{Y: s}, V{Z: s}} }

// Outer returns a b^T.
func Outer(a, b V) Mat { return Mat{a.Scale(b.X), a.Scale(b.Y), a.Scale(b.Z)} }

// Apply returns m v.
func (m Mat) Apply(v V) V { return m.X.Scale(v.X).Plus(v.Y, m.Y).Plus(v.Z, m.Z) }

// Times is Apply for inner loops: it inlines, and does not copy m.
func (m *Mat) Times(v V) V {
	return V{
		m.X.X*v.X + m.Y.X*v.Y + m.Z.X*v.Z,
		m.X.Y*v.X + m.Y.Y*v.Y + m.Z.Y*v.Z,
		m.X.Z*v.X + m.Y.Z*v.Y + m.Z.Z*v.Z,
	}
}

// TransposeTimes returns m^T v, which undoes a rotation.
func (m *Mat) TransposeTimes(v V) V { return V{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Plus returns m + s n.
func (m Mat) Plus(s float64, n Mat) Mat {
	return Mat{m.X.Plus(s, n.X), m.Y.Plus(s, n.Y), m.Z.Plus(s, n.Z)}
}

// Scale returns s m.
func (m Mat) Scale(s float64) Mat { return Mat{m.X.Scale(s), m.Y.Scale(s), m.Z.Scale(s)} }

// Mul returns m n.
func (m Mat) Mul(n Mat) Mat { return Mat{m.Apply(n.X), m.Apply(n.Y), m.Apply(n.Z)} }

// Transpose returns m^T.
func (m Mat) Transpose() Mat {
	return Mat{V{m.X.X, m.Y.X, m.Z.X}, V{m.X.Y, m.Y.Y, m.Z.Y}, V{m.X.Z, m.Y.Z, m.Z.Z}}
}

// Cofactor returns the derivative of the determinant.
func (m Mat) Cofactor() Mat { return Mat{m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)} }

// Det returns the determinant.
func (m Mat) Det() float64 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Trace returns the sum of the diagonal.
func (m Mat) Trace() float64 { return m.X.X + m.Y.Y + m.Z.Z }

// NormSquared returns the sum of the squared entries.
func (m Mat) NormSquared() float64 { return m.X.Dot(m.X) + m.Y.Dot(m.Y) + m.Z.Dot(m.Z) }

// Inverse returns the inverse, or zero if there is none.
func (m Mat) Inverse() Mat {
	det := m.Det()
	if det == 0 {
		return Mat{}
	}
	return m.Cofactor().Transpose().Scale(1 / det)
}

// Eigenvalues returns those of a symmetric matrix, the largest first.
func (m Mat) Eigenvalues() V {
	mean := m.Trace() / 3
	xx, yy, zz, xy, xz, yz := m.X.X-mean, m.Y.Y-mean, m.Z.Z-mean, m.X.Y, m.X.Z, m.Y.Z
	radius := math.Sqrt((xx*xx + yy*yy + zz*zz + 2*(xy*xy+xz*xz+yz*yz)) / 6)
	if radius == 0 {
		return V{mean, mean, mean}
	}
	over := 1 / radius
	xx, yy, zz, xy, xz, yz = xx*over, yy*over, zz*over, xy*over, xz*over, yz*over
	cos := cosOfThird((xx*(yy*zz-yz*yz) - xy*(xy*zz-yz*xz) + xz*(xy*yz-yy*xz)) / 2)
	largest, smallest := mean+2*radius*cos, mean-radius*(cos+math.Sqrt(3*math.Abs(1-cos*cos)))
	return V{largest, 3*mean - largest - smallest, smallest}
}

// cosOfThird returns cos(acos(c) / 3), several times sooner. With that 1/2 + t, Newton's method solves t sqrt(3 + 2t) = sqrt((1 + c) / 2).
func cosOfThird(c float64) float64 {
	half := math.Sqrt(max(0, min(1, (1+c)/2)))
	t := half * (0.5774 - half*(0.1035-0.0261*half))
	for range 2 {
		root := math.Sqrt(3 + 2*t)
		t -= (t*root - half) * root / (3 + 3*t)
	}
	return 0.5 + t
}

// MatFrom64 converts a mathgl matrix.
func MatFrom64(m mgl64.Mat3) Mat { return Mat{From64(m.Col(0)), From64(m.Col(1)), From64(m.Col(2))} }
