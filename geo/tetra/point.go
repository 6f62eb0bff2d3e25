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
