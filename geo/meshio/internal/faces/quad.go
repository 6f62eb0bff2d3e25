package faces

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// isConcaveQuad reports whether the diagonal from the first corner folds the
// quad over or flattens half of it, and the other diagonal does not.
func isConcaveQuad(positions []mgl32.Vec3, q []geo.Corner) bool {
	a, b, c, d := vec.From(positions[q[0].Position]), vec.From(positions[q[1].Position]), vec.From(positions[q[2].Position]), vec.From(positions[q[3].Position])
	normal := c.Sub(a).Cross(d.Sub(b))
	if b.Sub(a).Cross(c.Sub(a)).Dot(normal) > 0 && c.Sub(a).Cross(d.Sub(a)).Dot(normal) > 0 {
		return false
	}
	return b.Sub(a).Cross(d.Sub(a)).Dot(c.Sub(b).Cross(d.Sub(b))) > 0
}
