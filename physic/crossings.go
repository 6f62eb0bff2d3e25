package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// Crossings counts the places where an edge passes through a triangle: within and
// between cloths and soft bodies, and between them and boxes, hulls and meshes.
// The test is exact, on positions as they are published, and shares no code with contact.
func (w *World) Crossings() int { return len(w.findCrossings()) }

func (w *World) findCrossings() (found []bvh.Crossing) {
	for _, r := range w.rigids {
		if at := r.Pose(); r.Triangles != nil && len(w.deformables) > 0 {
			r.exact = r.exact.follow(len(r.To), r.Triangles, func(i int) vec.V { return at.Apply(vec.From(r.To[i])) })
		}
	}
	for i, d := range w.deformables {
		d.exact = d.exact.follow(len(d.Surface.Rest), d.Surface.Triangles, func(i int) vec.V { return d.Position(int32(i)) })
		found = d.exact.SelfCrossings(found)
		for _, other := range w.deformables[:i] {
			found = d.exact.Crossings(other.exact.Surface, found)
		}
		for _, r := range w.rigids {
			if r.Triangles != nil {
				found = d.exact.Crossings(r.exact.Surface, found)
			}
		}
	}
	return found
}

// exactSurface is a surface as the exact crossing test sees it.
type exactSurface struct {
	*bvh.Surface
	positions []mgl32.Vec3
}

// follow moves a surface to new positions. It makes one if there is none.
func (e *exactSurface) follow(vertices int, triangles [][3]int32, position func(int) vec.V) *exactSurface {
	if e == nil {
		e = &exactSurface{positions: make([]mgl32.Vec3, vertices)}
	}
	for i := range e.positions {
		e.positions[i] = position(i).Vec3()
	}
	if e.Surface == nil {
		e.Surface = bvh.NewSurface(e.positions, triangles, bvh.Options{})
	} else {
		e.Follow(e.positions)
	}
	return e
}
