package rigid

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// vec is a struct because the compiler keeps structs in registers, and arrays
// such as mgl64.Vec3 in memory.
type vec struct{ x, y, z float64 }

func toVec(v mgl64.Vec3) vec { return vec{v[0], v[1], v[2]} }
func widen(v mgl32.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vec) array() mgl64.Vec3  { return mgl64.Vec3{a.x, a.y, a.z} }
func (a vec) narrow() mgl32.Vec3 { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(s float64) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) neg() vec            { return vec{-a.x, -a.y, -a.z} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length2() float64    { return a.dot(a) }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) lower(b vec) vec     { return vec{min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)} }
func (a vec) upper(b vec) vec     { return vec{max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)} }

// plus returns a + s b.
func (a vec) plus(s float64, b vec) vec { return vec{a.x + s*b.x, a.y + s*b.y, a.z + s*b.z} }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// unit leaves the zero vector as it is.
func (a vec) unit() vec {
	if l := a.length(); l > 0 {
		return a.scale(1 / l)
	}
	return a
}

// tangents completes a unit vector to a right-handed basis.
func (a vec) tangents() (u, v vec) {
	if math.Abs(a.x) > 0.6 {
		u = vec{a.y, -a.x, 0}.unit()
	} else {
		u = vec{0, a.z, -a.y}.unit()
	}
	return u, a.cross(u)
}

// mat is a 3x3 matrix, by columns.
type mat struct{ x, y, z vec }

func diagonal(x, y, z float64) mat { return mat{vec{x: x}, vec{y: y}, vec{z: z}} }
func outer(a vec) mat              { return mat{a.scale(a.x), a.scale(a.y), a.scale(a.z)} }

func rotationOf(q mgl64.Quat) mat {
	w, x, y, z := q.W, q.V[0], q.V[1], q.V[2]
	return mat{
		vec{1 - 2*(y*y+z*z), 2 * (x*y + w*z), 2 * (x*z - w*y)},
		vec{2 * (x*y - w*z), 1 - 2*(x*x+z*z), 2 * (y*z + w*x)},
		vec{2 * (x*z + w*y), 2 * (y*z - w*x), 1 - 2*(x*x+y*y)},
	}
}

func (m *mat) apply(a vec) vec {
	return vec{
		m.x.x*a.x + m.y.x*a.y + m.z.x*a.z,
		m.x.y*a.x + m.y.y*a.y + m.z.y*a.z,
		m.x.z*a.x + m.y.z*a.y + m.z.z*a.z,
	}
}

// undo applies the transpose, which inverts a rotation.
func (m *mat) undo(a vec) vec { return vec{m.x.dot(a), m.y.dot(a), m.z.dot(a)} }

func (m mat) scale(s float64) mat { return mat{m.x.scale(s), m.y.scale(s), m.z.scale(s)} }

func (m mat) plus(s float64, o mat) mat {
	return mat{m.x.plus(s, o.x), m.y.plus(s, o.y), m.z.plus(s, o.z)}
}

func (m mat) array() mgl64.Mat3 { return mgl64.Mat3FromCols(m.x.array(), m.y.array(), m.z.array()) }

// inverse holds for symmetric matrices only.
func (m mat) inverse() mat {
	return mat{m.y.cross(m.z), m.z.cross(m.x), m.x.cross(m.y)}.scale(1 / m.x.dot(m.y.cross(m.z)))
}

// turned returns R M Rᵀ.
func (m *mat) turned(r *mat) mat {
	return mat{
		r.apply(m.apply(vec{r.x.x, r.y.x, r.z.x})),
		r.apply(m.apply(vec{r.x.y, r.y.y, r.z.y})),
		r.apply(m.apply(vec{r.x.z, r.y.z, r.z.z})),
	}
}

// frame maps a shape's space to the world.
type frame struct {
	rotation mat
	origin   vec
}

func (f *frame) toWorld(p vec) vec { return f.rotation.apply(p).add(f.origin) }
func (f *frame) toLocal(p vec) vec { return f.rotation.undo(p.sub(f.origin)) }

// within returns f as seen from another frame.
func (f *frame) within(o *frame) frame {
	r := &o.rotation
	return frame{mat{r.undo(f.rotation.x), r.undo(f.rotation.y), r.undo(f.rotation.z)}, o.toLocal(f.origin)}
}

// turn returns the rotation by a vector's length, in radians, about its direction.
func turn(by vec) mgl64.Quat {
	sin, cos := math.Sincos(by.length() / 2)
	return mgl64.Quat{W: cos, V: by.unit().scale(sin).array()}
}

// bounds is an axis-aligned box.
type bounds struct{ lo, hi vec }

func boundsOf(points ...vec) bounds {
	b := bounds{points[0], points[0]}
	for _, p := range points[1:] {
		b = bounds{b.lo.lower(p), b.hi.upper(p)}
	}
	return b
}

func (b bounds) grown(by float64) bounds {
	return bounds{b.lo.sub(vec{by, by, by}), b.hi.add(vec{by, by, by})}
}

func (b bounds) overlaps(o bounds) bool {
	return b.lo.x <= o.hi.x && o.lo.x <= b.hi.x &&
		b.lo.y <= o.hi.y && o.lo.y <= b.hi.y &&
		b.lo.z <= o.hi.z && o.lo.z <= b.hi.z
}

// placed returns a box around b once a frame has moved it.
func (b bounds) placed(f *frame) bounds {
	abs := func(a vec) vec { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }
	spread := mat{abs(f.rotation.x), abs(f.rotation.y), abs(f.rotation.z)}
	center, half := f.toWorld(b.lo.add(b.hi).scale(0.5)), spread.apply(b.hi.sub(b.lo).scale(0.5))
	return bounds{center.sub(half), center.add(half)}
}
