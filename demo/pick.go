package demo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
)

// hit is a place on a body. The zero value is a miss.
type hit struct {
	actor            *actor
	index            int // of the actor
	triangle, vertex int
	point            mgl32.Vec3
}

const pickSlack = 10 // points by which a click may miss a vertex

// ray leaves the eye through a place in the window.
func (v *viewer) ray(place mgl32.Vec2) geo.Ray {
	p, camera := &v.pointer, &v.model.View.Camera
	at := mgl32.Vec2{
		2*(place[0]-float32(p.viewport.Min.X))/float32(p.viewport.Dx()) - 1,
		1 - 2*(place[1]-float32(p.viewport.Min.Y))/float32(p.viewport.Dy()),
	}
	return geo.Ray{Origin: camera.Eye, Direction: camera.Ray(at, aspectOf(p.viewport))}
}

// onScreen returns where a point shows in the window. Behind the eye it is very far from anything.
func (v *viewer) onScreen(point mgl32.Vec3) mgl32.Vec2 {
	r := v.pointer.viewport
	at, ahead := v.model.View.Camera.Project(point, aspectOf(r))
	if !ahead {
		return mgl32.Vec2{1e9, 1e9}
	}
	return mgl32.Vec2{float32(r.Min.X) + (1+at[0])/2*float32(r.Dx()), float32(r.Min.Y) + (1-at[1])/2*float32(r.Dy())}
}

func (v *viewer) fromPointer(point mgl32.Vec3) float32 {
	return v.onScreen(point).Sub(v.pointer.At).Len()
}

// pick also takes a near miss, since the edge or the corner of a cloth is what people aim for.
func (v *viewer) pick() hit {
	best := v.cast(v.pointer.At)
	if best.actor != nil {
		return best
	}
	nearest := pickSlack * v.panel.Scale()
	for i, a := range v.stage.actors {
		if !a.deforms() {
			continue
		}
		for t, triangle := range a.mesh.Triangles {
			for _, vertex := range triangle {
				if gap := v.fromPointer(a.mesh.Positions[vertex]); gap < nearest {
					nearest, best = gap, hit{a, i, t, int(vertex), a.mesh.Positions[vertex]}
				}
			}
		}
	}
	return best
}

// cast returns the first body at a place in the window, planes aside.
func (v *viewer) cast(place mgl32.Vec2) (best hit) {
	ray, nearest, show := v.ray(place), float32(math.MaxFloat32), v.model.Display.BVH
	for i, a := range v.stage.actors {
		if a.plane {
			continue
		}
		inverse := a.mesh.Transform().Matrix().Inv()
		local := geo.Ray{Origin: mgl32.TransformCoordinate(ray.Origin, inverse), Direction: mgl32.TransformNormal(ray.Direction, inverse).Normalize()}
		found, ok := a.tree(show.Split, show.Inspect).Ray(local, math.MaxFloat32)
		point := a.mesh.Transform().Apply(found.Point)
		if distance := point.Sub(ray.Origin).Len(); ok && distance < nearest {
			nearest, best = distance, hit{a, i, found.Triangle, int(a.mesh.Triangles[found.Triangle][heaviest(found.Weights)]), point}
		}
	}
	return best
}

// nodeHolding returns the node at a level, or the leaf above it, that has a triangle.
func nodeHolding(tree *bvh.Tree, triangle, level int) (found int) {
	tree.Walk(func(node, at int) bool {
		holds := slices.Contains(tree.Primitives(node), int32(triangle))
		if holds {
			found = node
		}
		return holds && at < level
	})
	return found
}
