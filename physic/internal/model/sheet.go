package model

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// Sheet describes a cloth at rest.
type Sheet struct {
	X         []vec.V
	Triangles [][3]int32      // none has zero area
	UVs       [][3]mgl32.Vec2 // at each triangle's corners; may be nil
	Flat      bool            // the rest shape has no curvature
	Pattern   bool            // rest lengths come from the UVs, where a triangle has them
	Cuts      []Cut           // per triangle; nil if all are of the body's own fabric

	// These are for a sheet whose seams are shut.
	Corners  [][3]vec.V        // per triangle, where they were in its panel, in place of X
	Seams    map[[2]int32]bool // edges, lower vertex first
	Gaping   []bool            // per vertex: it is flat at rest
	SeamBend float64           // the factor on bending across the seams
}

// Cut is what one triangle is made of, as factors on the body's fabric.
type Cut struct {
	Blend         *element.Blend
	Density, Bend float64
	Shrink        [2]float64 // on its rest lengths, along the warp and the weft; it keeps its mass
}

func (s *Sheet) cut(triangle int) Cut {
	if s.Cuts == nil {
		return Cut{Density: 1, Bend: 1, Shrink: [2]float64{1, 1}}
	}
	return s.Cuts[triangle]
}

func (s *Sheet) corner(triangle int32, k int) vec.V {
	if s.Corners != nil {
		return s.Corners[triangle][k]
	}
	return s.X[s.Triangles[triangle][k]]
}

// NewSheet returns the model of a cloth.
func NewSheet(s Sheet) *Model {
	m := &Model{Size: pages.Make[float64](len(s.X)), Extent: longestSide(s.X), Sides: corner.NewTable(len(s.X), s.Triangles)}
	shrunk := slices.ContainsFunc(s.Cuts, func(c Cut) bool { return c.Shrink != [2]float64{1, 1} })
	if !s.Pattern && !shrunk && !slices.Contains(s.Gaping, true) {
		m.Rest = pages.Make[vec.Packed](len(s.X))
		for v, p := range s.X {
			m.Rest[v] = p.Pack()
		}
	}
	m.addTriangles(&s)
	builder, corners := newRingBuilder(&s, m), corner.ByVertex(len(s.X), s.Triangles)
	m.Springs, m.Rings = pages.Reserve[element.Spring](len(s.X)+len(s.Triangles)), pages.Reserve[element.Ring](len(s.X))
	for vertex := range int32(len(s.X)) {
		builder.visit(vertex, corners.At(vertex))
		builder.addSprings()
		builder.addRings()
	}
	if shrunk {
		m.Unshrunk = m.unshrink(&s)
	}
	return m
}

func (m *Model) addTriangles(s *Sheet) {
	m.Triangles = pages.Make[element.Triangle](len(s.Triangles))
	area, scale := 0.0, s.patternScale()
	for i := range m.Triangles {
		t, cut := &m.Triangles[i], s.cut(i)
		first, second := s.layout(int32(i), scale)
		shrink := func(side complex128) complex128 { return complex(real(side)*cut.Shrink[0], imag(side)*cut.Shrink[1]) }
		t.V, t.Blend = s.Triangles[i], cut.Blend
		t.SetSides(shrink(first), shrink(second))
		size := t.Area * cut.Density / (cut.Shrink[0] * cut.Shrink[1])
		for _, v := range &t.V {
			m.Size[v] += size / 3
		}
		m.Blended, m.Total, area = m.Blended || cut.Blend != nil, m.Total+size, area+t.Area
	}
	m.Spacing = math.Sqrt(2 * area / float64(len(s.Triangles)))
}

// unshrink returns springs with the longest length that any of their triangles has, or had before it shrank.
func (m *Model) unshrink(s *Sheet) []element.Spring {
	springs := slices.Clone(m.Springs)
	for c := range corner.Corner(3 * len(s.Triangles)) {
		a, b, shrink := m.Sides.Vertex(c), m.Sides.Vertex(c.Next()), s.cut(int(c.Triangle())).Shrink
		i, _ := slices.BinarySearchFunc(springs, [2]int32{min(a, b), max(a, b)}, func(s element.Spring, v [2]int32) int { return slices.Compare(s.V[:], v[:]) })
		edge, _ := m.Triangles[c.Triangle()].Sides(c.Place())
		springs[i].Length = max(springs[i].Length, math.Hypot(real(edge)/min(shrink[0], 1), imag(edge)/min(shrink[1], 1)))
	}
	return springs
}

// sides returns a triangle's, from its first corner.
func (s *Sheet) sides(triangle int32) (first, second vec.V) {
	origin := s.corner(triangle, 0)
	return s.corner(triangle, 1).Sub(origin), s.corner(triangle, 2).Sub(origin)
}

// mapping returns the same in its UVs, and twice their area. That is 0 if it has none to speak of.
func (s *Sheet) mapping(triangle int32) (first, second vec.V, area float64) {
	if s.UVs == nil {
		return first, second, 0
	}
	uv := &s.UVs[triangle]
	side := func(k int) vec.V {
		return vec.V{X: float64(uv[k][0]) - float64(uv[0][0]), Y: float64(uv[k][1]) - float64(uv[0][1])}
	}
	first, second = side(1), side(2)
	if area := math.Abs(first.Cross(second).Z); area > 1e-6*(first.Dot(first)+second.Dot(second)) {
		return first, second, area
	}
	return first, second, 0
}

// patternScale returns the metres in a unit of UV, if rest lengths come from those.
func (s *Sheet) patternScale() float64 {
	var worldArea, patternArea float64
	for i := int32(0); s.Pattern && int(i) < len(s.Triangles); i++ {
		if _, _, area := s.mapping(i); area > 0 {
			first, second := s.sides(i)
			worldArea, patternArea = worldArea+first.Cross(second).Len(), patternArea+area
		}
	}
	return math.Sqrt(worldArea / patternArea)
}

// layout lays a triangle's sides in the complex plane, with the warp along the real axis.
func (s *Sheet) layout(triangle int32, patternScale float64) (first, second complex128) {
	d1, d2, area := s.mapping(triangle)
	if s.Pattern && area > 0 {
		return complex(patternScale*d1.X, patternScale*d1.Y), complex(patternScale*d2.X, patternScale*d2.Y)
	}
	e1, e2 := s.sides(triangle)
	normal, warp := e1.Cross(e2).Unit(), e1.Scale(d2.Y).Plus(-d1.Y, e2)
	if area == 0 {
		warp = vec.V{Y: 1}.Reject(normal)
		if warp.Len() < 0.3 {
			warp = vec.V{X: 1}.Reject(normal)
		}
	}
	warp = warp.Unit()
	weft := normal.Cross(warp)
	return complex(e1.Dot(warp), e1.Dot(weft)), complex(e2.Dot(warp), e2.Dot(weft))
}

// Border returns the vertices on a sheet's border, which have more edges than triangles.
func (m *Model) Border() (vertices []int32) {
	excess := make([]int, len(m.Size))
	for _, s := range m.Springs {
		excess[s.V[0]]++
		excess[s.V[1]]++
	}
	for _, t := range m.Triangles {
		for _, v := range t.V {
			excess[v]--
		}
	}
	for v := range excess {
		if excess[v] > 0 {
			vertices = append(vertices, int32(v))
		}
	}
	return vertices
}
