// Package vec is the vector arithmetic of the inner loops. Its types are
// structs because Go keeps structs in registers, and mathgl's arrays in memory.
package vec

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// V is a vector to compute with.
type V struct{ X, Y, Z float64 }

// Packed is a vector to store: one SIMD register wide. W is zero unless a field says otherwise.
type Packed struct{ X, Y, Z, W float32 }

// From widens a mathgl vector.
func From(v mgl32.Vec3) V { return V{float64(v[0]), float64(v[1]), float64(v[2])} }

// At is [From] for a loop, where copying the array would stall the processor.
func At(v *mgl32.Vec3) V { return V{float64(v[0]), float64(v[1]), float64(v[2])} }

// Vec3 narrows to a mathgl vector.
func (a V) Vec3() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// From64 converts a double-precision mathgl vector.
func From64(v mgl64.Vec3) V { return V{v[0], v[1], v[2]} }

// Vec64 converts to a double-precision mathgl vector.
func (a V) Vec64() mgl64.Vec3 { return mgl64.Vec3{a.X, a.Y, a.Z} }

// Between returns to - from, widened first.
func Between(from, to mgl32.Vec3) V {
	return V{float64(to[0]) - float64(from[0]), float64(to[1]) - float64(from[1]), float64(to[2]) - float64(from[2])}
}

// Pack narrows to a stored vector.
func (a V) Pack() Packed { return Packed{X: float32(a.X), Y: float32(a.Y), Z: float32(a.Z)} }

// V widens a stored vector.
func (p Packed) V() V { return V{float64(p.X), float64(p.Y), float64(p.Z)} }

// Add returns p + q, without W.
func (p Packed) Add(q Packed) Packed { return Packed{X: p.X + q.X, Y: p.Y + q.Y, Z: p.Z + q.Z} }

// Sub returns p - q, without W.
func (p Packed) Sub(q Packed) Packed { return Packed{X: p.X - q.X, Y: p.Y - q.Y, Z: p.Z - q.Z} }

// Scale returns s p, without W.
func (p Packed) Scale(s float32) Packed { return Packed{X: s * p.X, Y: s * p.Y, Z: s * p.Z} }

// Dot returns p . q, without W.
func (p Packed) Dot(q Packed) float32 { return p.X*q.X + p.Y*q.Y + p.Z*q.Z }

// Cross returns p x q.
func (p Packed) Cross(q Packed) Packed {
	return Packed{X: p.Y*q.Z - p.Z*q.Y, Y: p.Z*q.X - p.X*q.Z, Z: p.X*q.Y - p.Y*q.X}
}

// Len returns the length, without W.
func (p Packed) Len() float32 { return Sqrt(p.Dot(p)) }

// Push adds s q to p, and leaves W alone.
func (p *Packed) Push(s float32, q Packed) {
	p.X += s * q.X
	p.Y += s * q.Y
	p.Z += s * q.Z
}

// Sqrt is the square root of a float32.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// AbsSquared returns the squared length of a vector in the complex plane.
func AbsSquared(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

// Sign returns an integer that is negative if x is. Several combine with & and | into one branch, where comparisons take one each.
func Sign(x float32) int32 { return int32(math.Float32bits(x + 0)) } // adding zero takes the sign off a zero

// Add returns a + b.
func (a V) Add(b V) V { return V{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a V) Sub(b V) V { return V{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns s a.
func (a V) Scale(s float64) V { return V{s * a.X, s * a.Y, s * a.Z} }

// Plus returns a + s b.
func (a V) Plus(s float64, b V) V { return V{a.X + s*b.X, a.Y + s*b.Y, a.Z + s*b.Z} }

// Lerp returns the point a fraction t of the way from a to b.
func (a V) Lerp(b V, t float64) V { return a.Plus(t, b.Sub(a)) }

// Dot returns a . b.
func (a V) Dot(b V) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns a x b.
func (a V) Cross(b V) V { return V{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// CrossUnfused returns a x b with each product rounded, so that it is exactly
// -(b x a) even where the compiler would fuse a multiply and an add.
func (a V) CrossUnfused(b V) V {
	return V{float64(a.Y*b.Z) - float64(a.Z*b.Y), float64(a.Z*b.X) - float64(a.X*b.Z), float64(a.X*b.Y) - float64(a.Y*b.X)}
}

// Neg returns -a.
func (a V) Neg() V { return V{-a.X, -a.Y, -a.Z} }

// Min returns the lesser of each part.
func (a V) Min(b V) V { return V{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the greater of each part.
func (a V) Max(b V) V { return V{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// LenSquared returns a . a.
func (a V) LenSquared() float64 { return a.Dot(a) }

// Len returns the length.
func (a V) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a's direction, or zero if it has none.
func (a V) Unit() V {
	if length := a.Len(); length > 0 {
		return a.Scale(1 / length)
	}
	return V{}
}

// Reject returns the part of a that is square to the unit vector n.
func (a V) Reject(n V) V { return a.Plus(-a.Dot(n), n) }

// Axis returns X, Y or Z for 0, 1 or 2.
func (a V) Axis(k int) float64 { return [3]float64{a.X, a.Y, a.Z}[k] }

// Finite reports whether no part is infinite or NaN.
func (a V) Finite() bool { return a.Scale(0) == V{} }

// Box is an axis-aligned box.
type Box struct{ Min, Max V }

// EmptyBox returns a box that holds nothing until it grows.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{V{inf, inf, inf}, V{-inf, -inf, -inf}}
}

// BoxOf returns the box of some points.
func BoxOf(points []V) Box {
	box := EmptyBox()
	for _, p := range points {
		box.Grow(p)
	}
	return box
}

// BoxAt is [BoxOf] for many mathgl vectors.
func BoxAt(points []mgl32.Vec3) Box {
	box := EmptyBox()
	for i := range points {
		if p := At(&points[i]); !box.Holds(p) { // it spares a call
			box.Grow(p)
		}
	}
	return box
}

// Grow makes the box hold p.
func (b *Box) Grow(p V) {
	if !b.Holds(p) { // min and max are slow
		b.Min, b.Max = b.Min.Min(p), b.Max.Max(p)
	}
}

// Holds reports whether p is in the box.
func (b *Box) Holds(p V) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y && b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// Padded returns the box with each side moved out.
func (b Box) Padded(by float64) Box { return Box{b.Min.Sub(V{by, by, by}), b.Max.Add(V{by, by, by})} }

// Overlaps reports whether two boxes share a point.
func (b Box) Overlaps(o Box) bool {
	return b.Min.X <= o.Max.X && o.Min.X <= b.Max.X &&
		b.Min.Y <= o.Max.Y && o.Min.Y <= b.Max.Y &&
		b.Min.Z <= o.Max.Z && o.Min.Z <= b.Max.Z
}

// Size returns the full extents.
func (b Box) Size() V { return b.Max.Sub(b.Min) }

// Center returns the middle.
func (b Box) Center() V { return b.Min.Lerp(b.Max, 0.5) }

// Union returns the box round two.
func (b Box) Union(o Box) Box { return Box{b.Min.Min(o.Min), b.Max.Max(o.Max)} }

// Abs drops each coordinate's sign.
func (a V) Abs() V { return V{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }
