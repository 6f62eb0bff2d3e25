package physic

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/motion"
)

// Crossings counts the places where an edge passes through a surface: within and between cloths and soft
// bodies, and between them and rigid bodies. Bodies that ignore each other have none.
// The test is exact, on positions as they are published, and shares no code with contact.
func (w *World) Crossings() (count int) {
	w.findCrossings(func(_, _ Body, found []bvh.Crossing) { count += len(found) })
	return count
}

// Crossed is two bodies that cross, or one that crosses itself.
type Crossed struct {
	Body, Other Body // the first is a cloth or a soft body
	Count       int
}

// CrossedBodies shares [World.Crossings] out among the pairs of bodies that have any.
func (w *World) CrossedBodies() (pairs []Crossed) {
	w.findCrossings(func(a, b Body, found []bvh.Crossing) { pairs = append(pairs, Crossed{a, b, len(found)}) })
	return pairs
}

func (w *World) findCrossings(visit func(a, b Body, found []bvh.Crossing)) {
	for _, r := range w.rigids {
		if at := r.Pose(); r.Triangles != nil && len(w.deformables) > 0 {
			r.exact = r.exact.follow(len(r.To), r.Triangles, func(i int) vec.V { return at.Apply(vec.From(r.To[i])) })
		}
	}
	for i, d := range w.deformables {
		report := func(other Body, found []bvh.Crossing) {
			if len(found) > 0 {
				visit(d.source, other, found)
			}
		}
		d.exact = d.exact.follow(len(d.Surface.Rest), d.Surface.Triangles, func(i int) vec.V { return d.Position(int32(i)) })
		report(d.source, d.exact.SelfCrossings(nil))
		for _, other := range w.deformables[:i] {
			if !d.Surface.Filter.Excludes(&other.Surface.Filter) {
				report(other.source, d.exact.Crossings(other.exact.Surface, nil))
			}
		}
		for _, r := range w.rigids {
			switch {
			case d.Surface.Filter.Excludes(&r.Motion.Filter):
			case r.Kind == collide.Plane:
				report(r.source, d.planeCrossings(r.Pose()))
			case r.Kind == collide.Round:
				report(r.source, d.roundCrossings(r))
			default:
				report(r.source, d.exact.Crossings(r.exact.Surface, nil))
			}
		}
	}
}

func (d *deformable) planeCrossings(plane motion.Pose) (found []bvh.Crossing) {
	for _, e := range d.Surface.Edges {
		a, b := vec.From(d.exact.positions[e.V[0]]), vec.From(d.exact.positions[e.V[1]])
		if first, second := a.Sub(plane.Origin).Dot(plane.Rotation.Y), b.Sub(plane.Origin).Dot(plane.Rotation.Y); first*second < 0 {
			found = append(found, bvh.Crossing{Edge: e.V, Point: a.Lerp(b, first/(first-second)).Vec3()})
		}
	}
	return found
}

// roundCrossings finds the edges that are partly in a ball or a capsule, and the faces that it pierces between their edges.
func (d *deformable) roundCrossings(r *rigidBody) (found []bvh.Crossing) {
	box, pose, half := r.Box(), r.Pose(), float64(r.To[len(r.To)-1].Y())
	depth := func(p vec.V) float64 { return r.Core - p.Sub(vec.V{Y: max(-half, min(p.Y, half))}).Len() }
	seen := map[[2]int32]bool{}
	for _, t := range d.exact.Overlapping(geo.BoundsOf(box.Min.Vec3(), box.Max.Vec3()), nil) {
		v, touched := d.Surface.Triangles[t], false
		var corners [3]vec.V
		for k := range v {
			corners[k] = pose.Undo(vec.From(d.exact.positions[v[k]]))
		}
		// Depth bends no more than on a ball, so most faces are far enough out to skip.
		size := max(corners[1].Sub(corners[0]).Len(), corners[2].Sub(corners[1]).Len(), corners[0].Sub(corners[2]).Len())
		if least := r.Core - max(depth(corners[0]), depth(corners[1]), depth(corners[2])); least*least-size*size/3 > r.Core*r.Core {
			continue
		}
		for k := range v {
			ends := [2]int32{min(v[k], v[(k+1)%3]), max(v[k], v[(k+1)%3])}
			a, b := corners[k], corners[(k+1)%3]
			deepest := a.Lerp(b, peak(func(along float64) float64 { return depth(a.Lerp(b, along)) }))
			touched = touched || depth(deepest) > 0
			if depth(deepest) > 0 && min(depth(a), depth(b)) < 0 && !seen[ends] {
				seen[ends], found = true, append(found, bvh.Crossing{Edge: ends, Point: pose.Apply(deepest).Vec3()})
			}
		}
		nearest := func(along float64) vec.V {
			p, _ := geo.Triangle{corners[0].Vec3(), corners[1].Vec3(), corners[2].Vec3()}.Closest(mgl32.Vec3{0, float32(half * (2*along - 1)), 0})
			return vec.From(p)
		}
		if p := nearest(peak(func(along float64) float64 { return -nearest(along).Sub(vec.V{Y: half * (2*along - 1)}).Len() })); !touched && depth(p) > 0 {
			found = append(found, bvh.Crossing{Triangle: t, Point: pose.Apply(p).Vec3()})
		}
	}
	return found
}

// peak returns where a concave function peaks between 0 and 1, by golden sections.
func peak(f func(float64) float64) float64 {
	low, high, inner := 0.0, 1.0, 1/math.Phi
	value := f(inner)
	for range 30 {
		other := low + high - inner
		otherValue := f(other)
		if otherValue > value {
			inner, other, value = other, inner, otherValue
		}
		if other < inner {
			low = other
		} else {
			high = other
		}
	}
	return inner
}

// exactSurface is a surface as the exact crossing test sees it.
type exactSurface struct {
	*bvh.Surface
	positions []mgl32.Vec3
}

// follow moves a surface to new positions. It makes one if there is none, or if seams have been welded since.
func (e *exactSurface) follow(vertices int, triangles [][3]int32, position func(int) vec.V) *exactSurface {
	if e == nil || len(e.positions) != vertices {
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
