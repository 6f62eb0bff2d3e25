package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// solidQuery finds the nearest point on the outside of a solid collider. The walls
// of a cavity, such as a character's mouth, are left out: they are no way out.
type solidQuery struct {
	*bvh.Surface
	positions []mgl32.Vec3
	outside
}

// outside is the part of a solid's surface that is not the wall of a cavity.
type outside struct {
	triangles [][3]int32
	exposed   []bool // per vertex: it is on one of those
}

func newSolidQuery(f *Surface) (q solidQuery) {
	for _, p := range f.Rest {
		q.positions = append(q.positions, p.V().Vec3())
	}
	f.shape.findOutside.Do(func() { f.shape.outside = outsideOf(f, bvh.NewSurface(q.positions, f.Triangles, bvh.Options{})) })
	q.outside = f.shape.outside
	q.Surface = bvh.NewSurface(q.positions, q.triangles, bvh.Options{})
	return q
}

func outsideOf(f *Surface, all *bvh.Surface) outside {
	o := outside{exposed: make([]bool, len(f.Rest))}
	for _, t := range f.Triangles {
		if seesOut(all, f.Rest[t[0]].V(), f.Rest[t[1]].V(), f.Rest[t[2]].V()) {
			o.triangles = append(o.triangles, t)
			o.exposed[t[0]], o.exposed[t[1]], o.exposed[t[2]] = true, true, true
		}
	}
	if len(o.triangles) == 0 {
		o.triangles = f.Triangles
	}
	return o
}

// seesOut reports whether at least two of a spiral of rays from a triangle's front meet nothing.
func seesOut(all *bvh.Surface, a, b, c vec.V) bool {
	const rays, goldenAngle = 24, 2.399963
	normal, tangent := b.Sub(a).Cross(c.Sub(a)).Unit(), b.Sub(a).Unit()
	from := a.Add(b).Add(c).Scale(1.0/3).Plus(0.01*b.Sub(a).Len(), normal)
	escaped := 0
	for i := 0; i < rays && escaped < 2; i++ {
		up := 1 - (float64(i)+0.5)/rays
		sin, cos := math.Sincos(goldenAngle * float64(i))
		direction := normal.Scale(up).Plus(math.Sqrt(1-up*up), tangent.Scale(cos).Plus(sin, normal.Cross(tangent)))
		if _, hit := all.Ray(geo.Ray{Origin: from.Vec3(), Direction: direction.Vec3()}, float32(math.Inf(1))); !hit {
			escaped++
		}
	}
	return escaped == 2
}

// inCavity reports whether any of a solid's vertices is on the wall of a cavity.
func (f *Surface) inCavity(vertices []int32) bool {
	for _, v := range vertices {
		if v >= f.first && f.solid.exposed != nil && !f.solid.exposed[v-f.first] {
			return true
		}
	}
	return false
}

// findContainers stops treating a closed mesh as solid if a whole body starts
// inside it, as washing does in a drum. It reports whether there was one.
func (s *Scene) findContainers() (found bool) {
	for _, f := range s.surfaces {
		if f.Kind != Deformable || slices.ContainsFunc(f.vertices, func(v int32) bool { return s.marks[v]&sunk == 0 }) {
			continue
		}
		w, _ := s.wayOut(f.vertices[0])
		solid := s.owner[w.vertices[1]]
		crosses := slices.ContainsFunc(s.Crossings, func(c Crossing) bool { return s.solidIn(c.Edge[0], c.Triangle[0]) == solid })
		if solid.MayBeHollow && solid.Solid && !crosses && w.depth > 0.01*f.Spacing {
			solid.Solid, found = false, true
		}
	}
	return found
}

// refitSolids brings the solids' queries to Start. Their trees are built at rest
// and never again, so that ties between triangles always fall the same way.
func (s *Scene) refitSolids() {
	for _, f := range s.surfaces {
		if !f.Solid {
			continue
		}
		q := &f.solid
		if q.Surface == nil {
			*q = newSolidQuery(f)
		}
		moved := false
		for i, p := range f.Of(s.Start) {
			now := mgl32.Vec3{p.X, p.Y, p.Z}
			moved, q.positions[i] = moved || now != q.positions[i], now
		}
		if moved {
			q.Refit(q.positions)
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

// way is the shortest way from a vertex to a solid's surface.
type way struct {
	vertices [4]int32
	weights  [4]float64
	normal   vec.V
	depth    float64 // m; negative outside
}

// wayOut returns the way out of the solid that a vertex is deepest in, or nearest to.
func (s *Scene) wayOut(vertex int32) (best way, found bool) {
	p := s.Start[vertex].V()
	for _, f := range s.surfaces {
		if !f.Solid || !f.solid.Tree.Nodes[0].Box.Grow(float32(s.owner[vertex].Spacing)).Contains(p.Vec3()) {
			continue
		}
		hit, ok := f.solid.Closest(p.Vec3(), float32(math.Inf(1)))
		if !ok {
			continue
		}
		w := way{vertices: [4]int32{vertex}, weights: [4]float64{1}}
		for k, v := range f.solid.triangles[hit.Triangle] {
			w.vertices[k+1], w.weights[k+1] = f.first+v, -float64(hit.Weights[k])
		}
		w.normal = s.outward(f, w.vertices[1:], w.weights[1:])
		away := p.Sub(vec.From(hit.Point))
		w.depth = -math.Copysign(away.Len(), away.Dot(w.normal))
		if away.Len() > 0.01*s.owner[vertex].Spacing {
			w.normal = away.Scale(-1 / w.depth)
		} else if w.depth <= 0 { // as good as on the surface, so it has no contact to hold it
			w.depth = 1e-3*s.owner[vertex].Spacing + w.depth
		}
		if !found || w.depth > best.depth {
			best, found = w, true
		}
	}
	return best, found
}
