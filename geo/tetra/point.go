package tetra

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// point is a struct because Go keeps structs in registers, and arrays in memory.
type point struct{ x, y, z float64 }

func pointOf(p mgl32.Vec3) point { return point{float64(p[0]), float64(p[1]), float64(p[2])} }

func (a point) vec3() mgl32.Vec3      { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
func (a point) plus(b point) point    { return point{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a point) minus(b point) point   { return point{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a point) times(s float64) point { return point{a.x * s, a.y * s, a.z * s} }
func (a point) dot(b point) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a point) length() float64       { return math.Sqrt(a.dot(a)) }

func (a point) cross(b point) point {
	return point{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func sixVolume(a, b, c, d point) float64 { return b.minus(a).cross(c.minus(a)).dot(d.minus(a)) }

// symmetric is a 3 by 3 matrix.
type symmetric struct{ xx, yy, zz, xy, yz, zx float64 }

func (m *symmetric) addIdentity(s float64) { m.xx, m.yy, m.zz = m.xx+s, m.yy+s, m.zz+s }

func (m *symmetric) addOuter(a point, s float64) {
	x, y, z := s*a.x, s*a.y, s*a.z
	m.xx, m.yy, m.zz = m.xx+x*a.x, m.yy+y*a.y, m.zz+z*a.z
	m.xy, m.yz, m.zx = m.xy+x*a.y, m.yz+y*a.z, m.zx+z*a.x
}

func (m *symmetric) addScaled(o *symmetric, s float64) {
	m.xx, m.yy, m.zz = m.xx+s*o.xx, m.yy+s*o.yy, m.zz+s*o.zz
	m.xy, m.yz, m.zx = m.xy+s*o.xy, m.yz+s*o.yz, m.zx+s*o.zx
}

func (m *symmetric) apply(a point) point {
	return point{m.xx*a.x + m.xy*a.y + m.zx*a.z, m.xy*a.x + m.yy*a.y + m.yz*a.z, m.zx*a.x + m.yz*a.y + m.zz*a.z}
}

func (m *symmetric) solve(b point) point {
	x, y, z := point{m.xx, m.xy, m.zx}, point{m.xy, m.yy, m.yz}, point{m.zx, m.yz, m.zz}
	return point{y.cross(z).dot(b), z.cross(x).dot(b), x.cross(y).dot(b)}.times(1 / x.dot(y.cross(z)))
}
