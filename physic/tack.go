package physic

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
)

// Tack joins some of a cloth's vertices to a body, as a button or a belt loop does. They
// are drawn together as a seam is, and then turn freely about each other.
type Tack struct {
	Vertices []int32
	To       Body // nil means the cloth itself
	// ToVertices has one for each of Vertices, or one for all: of a cloth's Mesh, a soft body's Volume or a
	// rigid body's Mesh. Nil means the nearest points of the surface; on the cloth itself, of another layer of it.
	ToVertices []int32
}

func (t *Tack) check(vertices int) error {
	if n := len(t.ToVertices); n > 1 && n != len(t.Vertices) {
		return fmt.Errorf("a tack has %d vertices, and %d to join them to", len(t.Vertices), n)
	}
	return checkVertices("a tack", t.Vertices, vertices)
}

// target returns the k-th vertex's partner, or -1 for the nearest point.
func (t *Tack) target(k int) int32 {
	if len(t.ToVertices) == 0 {
		return -1
	}
	return t.ToVertices[min(k, len(t.ToVertices)-1)]
}

// thin keeps, of the positions that one vertex of a proxy stands for, only the nearest. Their threads would fight.
func (t *Tack) thin(d *deformable) {
	kept, seen := Tack{To: t.To}, map[int32]bool{}
	for _, k := range d.nearestFirst(t.Vertices) {
		if position := t.Vertices[k]; d.proxy == nil || !seen[d.simulated(position)] {
			seen[d.simulated(position)], kept.Vertices = true, append(kept.Vertices, position)
			if len(t.ToVertices) > 0 {
				kept.ToVertices = append(kept.ToVertices, t.target(k))
			}
		}
	}
	*t = kept
}

// tack joins the body to the others, once they are all in their first places.
func (d *deformable) tack(w *World) error {
	for ; len(d.tacks) > 0; d.tacks = d.tacks[1:] {
		t := &d.tacks[0]
		to := cmp.Or(t.To, d.source)
		t.thin(d)
		joined, threads := body.Tack{}, make([]body.Thread, len(t.Vertices))
		for k, position := range t.Vertices {
			threads[k].Vertex = d.FormOf(false).Index[d.simulated(position)]
			if threads[k].Vertex < 0 {
				return fmt.Errorf("a tack names vertex %d, which is not simulated", position)
			}
		}
		var err error
		switch other := w.members[to]; {
		case other.rigid != nil:
			joined.Rigid, err = &other.rigid.Rigid, other.rigid.endThreads(threads, t, d)
		case other.deformable != nil:
			joined.Soft, err = other.deformable.Deformable, other.deformable.endThreads(threads, t, d)
		default:
			err = errAbsent
		}
		if err != nil {
			return fmt.Errorf("a tack to %q: %w", to.label(), err)
		}
		joined.Threads = threads
		d.AddTack(joined)
	}
	return nil
}

func pointOn(corners [3]int32, weights mgl32.Vec3) constraint.Point {
	return constraint.Point{V: [4]int32{corners[0], corners[1], corners[2]}, Weight: [4]float32{weights[0], weights[1], weights[2]}, Count: 3}
}

// endThreads gives a cloth's threads their ends on the body.
func (d *deformable) endThreads(threads []body.Thread, t *Tack, from *deformable) error {
	if err := checkVertices("it", t.ToVertices, d.count); err != nil {
		return err
	}
	open, index, triangles := d.Open(), d.FormOf(false).Index, d.FormOf(false).Surface.Triangles
	x := make([]mgl32.Vec3, len(open.Model.Size))
	for v := range x {
		x[v] = open.Position(int32(v)).Vec3()
	}
	surface := bvh.NewSurface(x, triangles, bvh.Options{})
	for k := range threads {
		thread, found := &threads[k], true
		switch target := t.target(k); {
		case target >= 0:
			corners, weights := [3]int32{target, target, target}, mgl32.Vec3{1}
			if d.proxy != nil {
				corners, weights = d.proxy.Down.Foot(target)
			}
			thread.To = pointOn([3]int32(renumber(corners[:], index)), weights)
			if slices.Min(thread.To.V[:]) < 0 {
				return fmt.Errorf("its vertex %d is not simulated", target)
			}
		case d == from:
			thread.To, found = otherLayer(x, triangles, thread.Vertex)
		default:
			hit, _ := surface.Closest(from.Position(from.Present(thread.Vertex)).Vec3(), float32(math.Inf(1)))
			thread.To = pointOn(triangles[hit.Triangle], hit.Weights)
		}
		if !found {
			return fmt.Errorf("no other layer of it lies near vertex %d; list the vertices to join", t.Vertices[k])
		}
	}
	return nil
}

// otherLayer returns the point nearest to a vertex that the surface reaches only by going well further away first.
func otherLayer(x []mgl32.Vec3, triangles [][3]int32, vertex int32) (point constraint.Point, found bool) {
	const detour = 2
	type near struct {
		corners [3]int32
		weights mgl32.Vec3
		least   float32 // m from the vertex
	}
	faces := make([]near, len(triangles))
	for i, v := range triangles {
		on, weights := geo.Triangle{x[v[0]], x[v[1]], x[v[2]]}.Closest(x[vertex])
		faces[i] = near{corners: v, weights: weights, least: on.Sub(x[vertex]).Len()}
	}
	slices.SortStableFunc(faces, func(a, b near) int { return cmp.Compare(a.least, b.least) })
	var reached unionfind.Sets
	reached.Reset(len(x))
	joined := 0
	for _, f := range faces {
		for ; joined < len(faces) && faces[joined].least <= detour*f.least; joined++ {
			reached.Join(faces[joined].corners[:]...)
		}
		if reached.Find(f.corners[0]) != reached.Find(vertex) {
			return pointOn(f.corners, f.weights), true
		}
	}
	return point, false
}

// endThreads gives a cloth's threads their ends on the body.
func (r *rigidBody) endThreads(threads []body.Thread, t *Tack, from *deformable) error {
	var listed []mgl32.Vec3
	if mesh := cmp.Or(r.source.Mesh, r.source.Shape.Mesh); mesh != nil {
		listed = mesh.Positions
	}
	if r.Animated != nil {
		listed = r.Animated.Sampled
	}
	if err := checkVertices("it", t.ToVertices, len(listed)); err != nil {
		return err
	}
	var surface *bvh.Surface
	if r.Kind == collide.Mesh {
		surface = bvh.NewSurface(r.To, r.Triangles, bvh.Options{})
	}
	for k := range threads {
		thread := &threads[k]
		at := r.Pose().Undo(from.Position(from.Present(thread.Vertex)))
		if target := t.target(k); target >= 0 {
			at = vec.From(listed[target])
		}
		switch r.Kind {
		case collide.Plane:
			thread.Place = vec.V{X: at.X, Z: at.Z}
		case collide.Round:
			core := vec.V{Y: max(float64(r.To[0].Y()), min(at.Y, -float64(r.To[0].Y())))}
			thread.Place = core.Plus(r.Core, cmp.Or(at.Sub(core).Unit(), vec.V{X: 1}))
		default:
			hit, _ := surface.Closest(at.Vec3(), float32(math.Inf(1)))
			thread.Place = vec.From(hit.Point)
			if r.Animated != nil {
				thread.To = pointOn(r.Triangles[hit.Triangle], hit.Weights)
			}
		}
	}
	return nil
}
