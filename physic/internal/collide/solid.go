package collide

import (
	"iter"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/volume"
)

// inCavity reports whether any of a solid's vertices is hidden inside it.
func (f *Surface) inCavity(vertices []int32) bool {
	return slices.ContainsFunc(vertices, func(v int32) bool { return v >= f.first && f.Inside.Hidden(v-f.first) })
}

// yields reports whether a surface is a solid that deforms. Cloth is only pushed from it, and never swept against it.
func (f *Surface) yields() bool { return f.Solid && f.Deforms }

// findContainers stops treating a closed mesh as solid if a whole body starts
// inside it, as washing does in a drum. It reports whether there was one.
func (s *Scene) findContainers() (found bool) {
	for _, solid := range s.surfaces {
		for i := 0; solid.Solid && solid.MayBeHollow && s.surfaces[i].Kind == Deformable; i++ {
			f, inside := s.surfaces[i], s.fitVolume(solid, s.Start)
			outside := func(v int32) bool {
				h := volume.Miss
				inside.Nearest(&h, s.Start[v], float32(0.01*f.Spacing))
				return !inside.Inside(s.Start[v]) || h.Triangle >= 0 && h.Point.Sub(s.Start[v]).Len() < float32(0.01*f.Spacing)
			}
			if !f.ignores(solid) && !slices.ContainsFunc(f.vertices, outside) {
				solid.Solid, found = false, true
			}
		}
	}
	return found
}

// fitVolume brings a solid's volume to a step from Start.
func (s *Scene) fitVolume(f *Surface, end []vec.Packed) *volume.Volume {
	if f.volume == nil {
		f.volume = volume.New(f.Inside, s.kernels, f.Of(s.Start), f.Of(end))
	}
	f.volume.Fit(f.Of(s.Start), f.Of(end))
	return f.volume
}

// fitSolids brings the volumes of the solids that are swept to a step from Start.
func (s *Scene) fitSolids() {
	for _, f := range s.surfaces {
		if f.Solid && !f.Deforms {
			s.fitVolume(f, s.End)
		}
	}
}

// outward returns a solid's normal at a point of one of its features, at Start.
// On an edge or a vertex it blends the faces there by their angles.
func (s *Scene) outward(f *Surface, vertices []int32, weights []float64) vec.V {
	x := f.Of(s.Start)
	faceNormal := func(v [3]int32) vec.V { return x[v[1]].Sub(x[v[0]]).Cross(x[v[2]].Sub(x[v[0]])).V().Unit() }
	if len(vertices) == 3 && math.Abs(weights[0]*weights[1]*weights[2]) > 1e-9 {
		return faceNormal([3]int32{vertices[0] - f.first, vertices[1] - f.first, vertices[2] - f.first})
	}
	var sum vec.V
	for k, vertex := range vertices {
		for _, t := range f.shape.trianglesAt(vertex - f.first) {
			if v := f.Triangles[t]; weights[k] != 0 {
				sum = sum.Plus(math.Abs(weights[k])*cornerAngle(x, v, slices.Index(v[:], vertex-f.first)), faceNormal(v))
			}
		}
	}
	return sum.Unit()
}

// way is the shortest way from a point to a solid's surface.
type way struct {
	solid  *Surface
	hit    volume.Hit
	normal vec.Packed
	height float32 // m; negative inside
}

func (f *Surface) wayTo(h volume.Hit, p vec.Packed) way {
	w := way{solid: f, hit: h}
	w.normal, w.height = f.volume.Side(&w.hit, p)
	return w
}

// waysOut yields the way out of each swept solid that a vertex is in. One that is as good as on the
// surface counts as inside, since it has no contact to hold it.
func (s *Scene) waysOut(vertex int32) iter.Seq[way] {
	return func(yield func(way) bool) {
		least := float32(1e-3 * s.owner[vertex].Spacing)
		for _, f := range s.surfaces {
			if !f.Solid || f.Deforms || f.ignores(s.owner[vertex]) {
				continue
			}
			if w, found := f.wayFrom(s.Start[vertex], least); found && w.height < least && !yield(w) {
				return
			}
		}
	}
}

// wayFrom returns the way to a solid's surface from a point that is inside it, or within a reach.
func (f *Surface) wayFrom(p vec.Packed, reach float32) (w way, found bool) {
	h := volume.Miss
	if f.volume.Inside(p) {
		reach = math.MaxFloat32
	}
	f.volume.Nearest(&h, p, reach)
	if h.Triangle < 0 {
		return w, false
	}
	return f.wayTo(h, p), true
}

// setContact makes a new contact keep its point a gap outside the solid, in a step of some seconds.
func (w *way) setContact(c *constraint.Contact, gap, seconds float64) {
	f := w.solid
	c.Drift, c.Normal, c.Offset = f.volume.MoveAt(&w.hit).Scale(float32(-1/seconds)), w.normal, -w.normal.Dot(w.hit.Point)-float32(gap+f.Radius)
	c.Against, c.Rigid, c.Arm = f.first, f.Rigid, w.hit.Point.Sub(f.Center.Pack())
}

func vertexPoint(v int32) constraint.Point {
	return constraint.Point{V: [4]int32{v}, Weight: [4]float32{1}, Count: 1}
}

func cornerAngle(x []vec.Packed, triangle [3]int32, k int) float64 {
	a, b := x[triangle[(k+1)%3]].Sub(x[triangle[k]]).V(), x[triangle[(k+2)%3]].Sub(x[triangle[k]]).V()
	return math.Atan2(a.Cross(b).Len(), a.Dot(b))
}
