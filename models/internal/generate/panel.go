package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
)

type (
	vec2 = mgl64.Vec2
	vec3 = mgl64.Vec3
)

// panel is a flat piece of fabric. Its outline's points come first, counter-clockwise.
type panel struct {
	points    []vec2
	triangles [][3]int32
	sides     [][]int32 // the vertices along each side, both ends included
}

// side is a Bézier curve of any degree, cut into equal lengths.
type side struct {
	controls []vec2
	segments int // 0 picks the count nearest to the spacing
}

func curve(controls ...vec2) side { return side{controls: controls} }

func (s side) at(t float64) vec2 {
	points := slices.Clone(s.controls)
	for n := len(points) - 1; n > 0; n-- {
		for i := range n {
			points[i] = points[i].Mul(1 - t).Add(points[i+1].Mul(t))
		}
	}
	return points[0]
}

// lengths returns the distance along the side at each of many equal steps of its parameter.
func (s side) lengths() []float64 {
	const steps = 1000
	lengths := make([]float64, steps+1)
	for i := range steps {
		lengths[i+1] = lengths[i] + s.at(float64(i+1)/steps).Sub(s.at(float64(i)/steps)).Len()
	}
	return lengths
}

func (s side) length() float64 { return slices.Max(s.lengths()) }

func (s side) count(spacing float64) int {
	if s.segments > 0 {
		return s.segments
	}
	return max(1, int(math.Round(s.length()/spacing)))
}

// cut returns the start of each segment.
func (s side) cut(spacing float64) []vec2 {
	lengths, points := s.lengths(), make([]vec2, s.count(spacing))
	for i := range points {
		want := lengths[len(lengths)-1] * float64(i) / float64(len(points))
		step, _ := slices.BinarySearch(lengths[1:], want)
		within := (want - lengths[step]) / (lengths[step+1] - lengths[step])
		points[i] = s.at((float64(step) + within) / float64(len(lengths)-1))
	}
	return points
}

// newPanel fills an outline with an irregular mesh of nearly equilateral triangles.
func newPanel(spacing float64, sides ...side) *panel {
	p := &panel{}
	for _, s := range sides {
		var vertices []int32
		for _, point := range s.cut(spacing) {
			vertices, p.points = append(vertices, int32(len(p.points))), append(p.points, point)
		}
		p.sides = append(p.sides, append(vertices, int32(len(p.points))))
	}
	last := p.sides[len(sides)-1]
	last[len(last)-1] = 0
	outline := slices.Clone(p.points)
	p.scatter(outline, spacing)
	for range 6 {
		p.triangulate(outline)
		for range 8 {
			p.relax(len(outline))
		}
	}
	p.triangulate(outline)
	return p
}

// scatter throws points at the panel, and keeps those that land clear of the others.
func (p *panel) scatter(outline []vec2, spacing float64) {
	low, high := outline[0], outline[0]
	for _, q := range outline {
		low, high = vec2{min(low[0], q[0]), min(low[1], q[1])}, vec2{max(high[0], q[0]), max(high[1], q[1])}
	}
	size, random := high.Sub(low), rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the mesh must be the same each time
	for range int(40 * size[0] * size[1] / (spacing * spacing)) {
		q := low.Add(vec2{size[0] * random.Float64(), size[1] * random.Float64()})
		crowds := func(other vec2) bool { return other.Sub(q).LenSqr() < 0.54*spacing*spacing }
		if !slices.ContainsFunc(p.points, crowds) && encloses(outline, q) {
			p.points = append(p.points, q)
		}
	}
}

func (p *panel) triangulate(outline []vec2) {
	p.triangles = slices.DeleteFunc(delaunay(p.points), func(t [3]int32) bool {
		a, b, c := p.points[t[0]], p.points[t[1]], p.points[t[2]]
		return twiceArea(a, b, c) < 1e-3*b.Sub(a).LenSqr() || !encloses(outline, a.Add(b).Add(c).Mul(1.0/3))
	})
}

// relax moves each inner point to the centre of area of its triangles.
func (p *panel) relax(fixed int) {
	sums, areas := make([]vec2, len(p.points)), make([]float64, len(p.points))
	for _, t := range p.triangles {
		a, b, c := p.points[t[0]], p.points[t[1]], p.points[t[2]]
		area := twiceArea(a, b, c)
		for _, v := range t {
			sums[v], areas[v] = sums[v].Add(a.Add(b).Add(c).Mul(area/3)), areas[v]+area
		}
	}
	for v := fixed; v < len(p.points); v++ {
		p.points[v] = sums[v].Mul(1 / areas[v])
	}
}

// mesh places the panel in space. Its UVs are the pattern, moved by an offset.
func (p *panel) mesh(place func(vec2) vec3, offset vec2) *geo.Mesh {
	mesh := &geo.Mesh{Triangles: slices.Clone(p.triangles), UVIndices: slices.Clone(p.triangles)}
	for _, point := range p.points {
		uv := point.Add(offset)
		mesh.Positions = append(mesh.Positions, narrow(place(point)))
		mesh.UVs = append(mesh.UVs, mgl32.Vec2{float32(uv[0]), float32(uv[1])})
	}
	return mesh
}

func narrow(p vec3) mgl32.Vec3 { return mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])} }
