package skin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
)

// surface is a body's mesh, as it lies when points are bound to it.
type surface struct {
	x         []mgl32.Vec3
	triangles [][3]int32
	nearest   *bvh.Surface
	graph     *Graph
	areas     []float64 // m2, per vertex
	size      float64   // m, the root of its area, which no pose changes
}

func newSurface(x []mgl32.Vec3, triangles [][3]int32) *surface {
	s := &surface{x: x, triangles: triangles, nearest: bvh.NewSurface(x, triangles, bvh.Options{}), areas: make([]float64, len(x))}
	for _, t := range triangles {
		area := areaNormal(t, x).Len() / 2
		s.size += area
		for _, v := range t {
			s.areas[v] += area / 3
		}
	}
	var edges []Edge
	for _, e := range geo.EdgesOf(triangles).Ends {
		edges = append(edges, Edge{e, vec.Between(x[e[0]], x[e[1]]).Len()})
	}
	s.size, s.graph = math.Sqrt(s.size), NewGraph(len(x), edges)
	return s
}

func areaNormal(t [3]int32, x []mgl32.Vec3) vec.V {
	return vec.Between(x[t[0]], x[t[1]]).Cross(vec.Between(x[t[0]], x[t[2]]))
}

// foot is the point of a surface that was nearest to another.
type foot struct {
	triangle [3]int32
	weights  [3]float64
}

func (s *surface) footOf(p vec.V) foot {
	hit, found := s.nearest.Closest(p.Vec3(), float32(math.Inf(1)))
	if !found { // the point is not finite
		return foot{s.triangles[0], [3]float64{1}}
	}
	u, v := float64(hit.Weights[1]), float64(hit.Weights[2])
	return foot{s.triangles[hit.Triangle], [3]float64{1 - u - v, u, v}}
}

func (f *foot) on(x []mgl32.Vec3) (p vec.V) {
	for k, v := range f.triangle {
		p = p.Plus(f.weights[k], vec.From(x[v]))
	}
	return p
}

// patch is a part of a surface, sampled to find how it has turned.
type patch []sample

type sample struct {
	vertex int32
	lever  vec.V // from the patch's centroid, times the vertex's area
}

// patchAround returns the surface within a radius of some vertices, measured along it.
func (s *surface) patchAround(radius float64, vertices []int32) (p patch) {
	found := s.graph.within(radius, vertices...)
	var centroid vec.V
	area := 0.0
	for i := 0; i < len(found); i += (len(found) + mostSamples - 1) / mostSamples {
		v := found[i].vertex
		p, centroid, area = append(p, sample{vertex: v}), centroid.Plus(s.areas[v], vec.From(s.x[v])), area+s.areas[v]
	}
	for i := 0; i < len(p) && area > 0; i++ {
		v := p[i].vertex
		p[i].lever = vec.From(s.x[v]).Plus(-1/area, centroid).Scale(s.areas[v])
	}
	return p
}

// rotation returns the one that best takes the patch to new positions.
func (p patch) rotation(x []mgl32.Vec3) vec.Mat {
	var u, v, w vec.V
	for _, s := range p {
		to := vec.Between(x[p[0].vertex], x[s.vertex])
		u, v, w = u.Plus(s.lever.X, to), v.Plus(s.lever.Y, to), w.Plus(s.lever.Z, to)
	}
	return polar(vec.Mat{X: u, Y: v, Z: w})
}

// polar returns a matrix's rotation, or none if its rank is under two. Adding the cofactor keeps
// the singular vectors and evens out the values, and unlike the inverse it exists for a flat patch.
func polar(m vec.Mat) vec.Mat {
	for i := 0; i < 40 && m.NormSquared() > 0; i++ {
		m = m.Scale(math.Sqrt(3 / m.NormSquared()))
		cofactor := m.Cofactor()
		if cofactor.Plus(-1, m).NormSquared() < 1e-9 {
			return m.Plus(1, cofactor).Scale(0.5)
		}
		m = m.Plus(1, cofactor)
	}
	return vec.Diagonal(1)
}
