package rigid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
)

// tangents completes a unit vector to a right-handed basis.
func tangents(a vec.V) (u, v vec.V) {
	if math.Abs(a.X) > 0.6 {
		u = vec.V{X: a.Y, Y: -a.X}.Unit()
	} else {
		u = vec.V{Y: a.Z, Z: -a.Y}.Unit()
	}
	return u, a.Cross(u)
}

func diagonal(x, y, z float64) vec.Mat {
	return vec.Mat{X: vec.V{X: x}, Y: vec.V{Y: y}, Z: vec.V{Z: z}}
}

func rotationOf(q mgl64.Quat) vec.Mat {
	w, x, y, z := q.W, q.V[0], q.V[1], q.V[2]
	return vec.Mat{
		X: vec.V{X: 1 - 2*(y*y+z*z), Y: 2 * (x*y + w*z), Z: 2 * (x*z - w*y)},
		Y: vec.V{X: 2 * (x*y - w*z), Y: 1 - 2*(x*x+z*z), Z: 2 * (y*z + w*x)},
		Z: vec.V{X: 2 * (x*z + w*y), Y: 2 * (y*z - w*x), Z: 1 - 2*(x*x+y*y)},
	}
}

func mat3(m vec.Mat) mgl64.Mat3 { return mgl64.Mat3FromCols(m.X.Vec64(), m.Y.Vec64(), m.Z.Vec64()) }

// turned returns R M Rᵀ.
func turned(m, r *vec.Mat) vec.Mat {
	return vec.Mat{
		X: r.Times(m.Times(vec.V{X: r.X.X, Y: r.Y.X, Z: r.Z.X})),
		Y: r.Times(m.Times(vec.V{X: r.X.Y, Y: r.Y.Y, Z: r.Z.Y})),
		Z: r.Times(m.Times(vec.V{X: r.X.Z, Y: r.Y.Z, Z: r.Z.Z})),
	}
}

// frame maps a shape's space to the world.
type frame struct {
	rotation vec.Mat
	origin   vec.V
}

func (f *frame) toWorld(p vec.V) vec.V { return f.rotation.Times(p).Add(f.origin) }
func (f *frame) toLocal(p vec.V) vec.V { return f.rotation.TransposeTimes(p.Sub(f.origin)) }

// within returns f as seen from another frame.
func (f *frame) within(o *frame) frame {
	r := &o.rotation
	rotation := vec.Mat{X: r.TransposeTimes(f.rotation.X), Y: r.TransposeTimes(f.rotation.Y), Z: r.TransposeTimes(f.rotation.Z)}
	return frame{rotation, o.toLocal(f.origin)}
}

// turn returns the rotation by a vector's length, in radians, about its direction.
func turn(by vec.V) mgl64.Quat {
	sin, cos := math.Sincos(by.Len() / 2)
	return mgl64.Quat{W: cos, V: by.Unit().Scale(sin).Vec64()}
}

// placed returns a box around b once a frame has moved it.
func placed(b vec.Box, f *frame) vec.Box {
	abs := func(a vec.V) vec.V { return vec.V{X: math.Abs(a.X), Y: math.Abs(a.Y), Z: math.Abs(a.Z)} }
	spread := vec.Mat{X: abs(f.rotation.X), Y: abs(f.rotation.Y), Z: abs(f.rotation.Z)}
	center, half := f.toWorld(b.Min.Add(b.Max).Scale(0.5)), spread.Times(b.Max.Sub(b.Min).Scale(0.5))
	return vec.Box{Min: center.Sub(half), Max: center.Add(half)}
}
