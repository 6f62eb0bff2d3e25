package physic

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
)

// Hit is where a ray meets a body.
type Hit struct {
	Body     Body
	Distance float32    // m
	Point    mgl32.Vec3 // in the world
	Normal   mgl32.Vec3 // of the surface, on the ray's side
	Triangle int        // of a cloth's or a soft body's Mesh; -1 on a rigid body
	Weights  mgl32.Vec3 // on that triangle's corners
}

// Raycast returns the first surface that a ray meets from either side within some metres, which may be infinite. It passes through the
// bodies in some groups. It meets the meshes of cloths and soft bodies and the shapes of rigid bodies, where they were last published.
func (w *World) Raycast(ray geo.Ray, within float32, ignore Groups) (hit Hit, found bool) {
	ray.Direction = vec.From(ray.Direction).Unit().Vec3()
	if !vec.From(ray.Origin).Finite() || !(ray.Direction.Len() > 0.5) || !(within >= 0) {
		return hit, false
	}
	take := func(body Body, next Hit, meets bool) {
		if meets && next.Distance <= within {
			hit, hit.Body, within, found = next, body, next.Distance, true
		}
	}
	for _, r := range w.rigids {
		if r.source.Groups&ignore == 0 {
			next, meets := r.raycast(ray, within)
			take(r.source, next, meets)
		}
	}
	for _, d := range w.deformables {
		if Groups(d.Surface.Filter.Groups)&ignore == 0 && d.fits() == nil {
			mesh := cmp.Or(d.drawn, d.mesh)
			next, meets := d.target.raycast(ray, within, mesh.Positions, d.triangles)
			take(d.source, next, meets)
		}
	}
	if !found {
		return Hit{}, false
	}
	hit.Point = ray.At(hit.Distance)
	if hit.Normal.Dot(ray.Direction) > 0 {
		hit.Normal = hit.Normal.Mul(-1)
	}
	return hit, true
}

// target is a surface that rays are cast at. Its box and its tree are brought up to date only when one needs them.
type target struct {
	box           geo.AABB
	tree          *bvh.Surface
	boxed, fitted bool
}

func (t *target) moved() { t.boxed, t.fitted = false, false }

func (t *target) raycast(ray geo.Ray, within float32, positions []mgl32.Vec3, triangles [][3]int32) (Hit, bool) {
	if !t.boxed {
		t.box, t.boxed = geo.BoundsOf(positions...), true
		t.box = t.box.Grow(1e-4 * t.box.Size().Len())
	}
	if distance, meets := t.box.Intersect(ray); !t.box.Contains(ray.Origin) && (!meets || distance > within) {
		return Hit{}, false
	}
	if t.tree == nil {
		t.tree = bvh.NewSurface(positions, triangles, bvh.Options{})
	} else if !t.fitted {
		t.tree.Refit(positions)
	}
	t.fitted = true
	hit, found := t.tree.Ray(ray, within)
	if !found {
		return Hit{}, false
	}
	v := triangles[hit.Triangle]
	return Hit{Distance: hit.Distance, Triangle: hit.Triangle, Weights: hit.Weights, Normal: geo.Triangle{positions[v[0]], positions[v[1]], positions[v[2]]}.Normal()}, true
}

func (r *rigidBody) raycast(ray geo.Ray, within float32) (hit Hit, found bool) {
	from, along := r.drawn.Undo(vec.From(ray.Origin)), r.drawn.Rotation.TransposeTimes(vec.From(ray.Direction))
	distance, normal := -from.Y/along.Y, vec.V{Y: 1}
	switch r.Kind {
	case collide.Plane:
	case collide.Round:
		half := float64(r.To[len(r.To)-1].Y())
		distance = meetCapsule(from, along, r.Core, half)
		at := from.Plus(distance, along)
		normal = at.Sub(vec.V{Y: max(-half, min(at.Y, half))}).Unit()
	default:
		hit, found = r.target.raycast(geo.Ray{Origin: from.Vec3(), Direction: along.Vec3()}, within, r.To, r.Triangles)
		if !found {
			return hit, false
		}
		distance, normal = float64(hit.Distance), vec.From(hit.Normal)
	}
	return Hit{Distance: float32(distance), Normal: r.drawn.Rotation.Apply(normal).Vec3(), Triangle: -1}, distance >= 0 && distance < huge
}

// meetCapsule returns the distance along a unit vector to the surface at some radius from a segment of the Y axis, or infinity.
func meetCapsule(from, along vec.V, radius, half float64) float64 {
	nearest := math.Inf(1)
	// try takes the roots of |p + t d| = radius at which the height is within a range.
	try := func(p, d vec.V, low, high float64) {
		a, b := d.LenSquared(), p.Dot(d)
		root := math.Sqrt(b*b - a*(p.LenSquared()-radius*radius))
		for _, t := range [2]float64{(-b - root) / a, (-b + root) / a} {
			if y := from.Y + t*along.Y; t >= 0 && low <= y && y <= high {
				nearest = min(nearest, t)
			}
		}
	}
	try(vec.V{X: from.X, Z: from.Z}, vec.V{X: along.X, Z: along.Z}, -half, half)
	try(from.Sub(vec.V{Y: half}), along, half, math.Inf(1))
	try(from.Add(vec.V{Y: half}), along, math.Inf(-1), -half)
	return nearest
}
