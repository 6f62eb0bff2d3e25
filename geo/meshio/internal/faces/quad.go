package faces

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// isConcaveQuad reports whether the diagonal from the first corner folds the
// quad over or flattens half of it, and the other diagonal does not.
func isConcaveQuad(positions []mgl32.Vec3, q []geo.Corner) bool {
	a, b, c, d := &positions[q[0].Position], &positions[q[1].Position], &positions[q[2].Position], &positions[q[3].Position]
	normal := span(a, c).cross(span(b, d))
	if span(a, b).cross(span(a, c)).dot(normal) > 0 && span(a, c).cross(span(a, d)).dot(normal) > 0 {
		return false
	}
	return span(a, b).cross(span(a, d)).dot(span(b, c).cross(span(b, d))) > 0
}

// vector is a struct because Go keeps those in registers, and arrays in memory.
// With mgl64 this test took a sixth of the time of reading a quad mesh.
type vector struct{ x, y, z float64 }

func span(from, to *mgl32.Vec3) vector {
	return vector{float64(to[0]) - float64(from[0]), float64(to[1]) - float64(from[1]), float64(to[2]) - float64(from[2])}
}

func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func (a vector) dot(b vector) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }
