package model

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// Sheet describes a cloth at rest.
type Sheet struct {
	X         []vec.V
	Triangles [][3]int32 // none has zero area
	UVs       [][3]vec.V // at each triangle's corners, with Z = 0; may be nil
	Flat      bool       // the rest shape has no curvature
	Pattern   bool       // rest lengths come from the UVs, where a triangle has them
	Cuts      []Cut      // per triangle; nil if all are of the body's own fabric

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

func (s *Sheet) corner(c Corner) vec.V {
	if s.Corners != nil {
		return c.in(s.Corners)
	}
	return s.X[c.Vertex(s.Triangles)]
}

// NewSheet returns the model of a cloth.
func NewSheet(s Sheet) *Model {
	m := &Model{Size: make([]float64, len(s.X)), Extent: longestSide(s.X), Triangles: make([]element.Triangle, len(s.Triangles))}
	layouts := s.layouts()
	shrunk := slices.ContainsFunc(s.Cuts, func(c Cut) bool { return c.Shrink != [2]float64{1, 1} })
	if !s.Pattern && !shrunk && !slices.Contains(s.Gaping, true) {
		m.Rest = make([]vec.Packed, len(s.X))
		for v, p := range s.X {
			m.Rest[v] = p.Pack()
		}
	}
	area := 0.0
	for i, v := range s.Triangles {
		t, cut := newTriangle(v, layouts[i]), s.cut(i)
		size := t.Area * cut.Density / (cut.Shrink[0] * cut.Shrink[1])
		for _, corner := range v {
			m.Size[corner] += size / 3
		}
		t.Blend, m.Blended = cut.Blend, m.Blended || cut.Blend != nil
		m.Triangles[i], m.Total, area = t, m.Total+size, area+t.Area
	}
	m.Spacing = math.Sqrt(2 * area / float64(len(s.Triangles)))

	corners := CornersByVertex(len(s.X), s.Triangles)
	builder := ringBuilder{sheet: &s, layouts: layouts, rim: make([]rimVertex, len(s.X)), spokes: make([]element.Spoke, 0, 3*len(s.Triangles)+len(s.X)/8)}
	m.Springs, m.Rings = make([]element.Spring, 0, len(s.X)+len(s.Triangles)), make([]element.Ring, 0, len(s.X))
	joined := make([]int32, len(s.X)) // one more than the last vertex to reach each with a spring
	for vertex := range int32(len(s.X)) {
		first := len(m.Springs)
		for _, c := range corners.At(vertex) {
			for _, other := range [2]Corner{c.Next(), c.Next().Next()} {
				if end := other.Vertex(s.Triangles); end > vertex && joined[end] <= vertex {
					joined[end] = vertex + 1
					m.Springs = append(m.Springs, element.Spring{V: [2]int32{vertex, end}, Length: other.in(layouts).Sub(c.in(layouts)).Len()})
				}
			}
		}
		slices.SortFunc(m.Springs[first:], func(a, b element.Spring) int { return int(a.V[1] - b.V[1]) })
		builder.addRings(m, vertex, corners.At(vertex))
	}
	if shrunk {
		m.Unshrunk = s.unshrink(m.Springs, layouts)
	}
	return m
}

// unshrink returns springs with the longest length that any of their triangles has, or had before it shrank.
func (s *Sheet) unshrink(springs []element.Spring, layouts [][3]vec.V) []element.Spring {
	springs = slices.Clone(springs)
	for c := range Corner(3 * len(s.Triangles)) {
		a, b, shrink := c.Vertex(s.Triangles), c.Next().Vertex(s.Triangles), s.cut(int(c/3)).Shrink
		i, _ := slices.BinarySearchFunc(springs, [2]int32{min(a, b), max(a, b)}, func(s element.Spring, v [2]int32) int { return slices.Compare(s.V[:], v[:]) })
		edge := c.Next().in(layouts).Sub(c.in(layouts))
		springs[i].Length = max(springs[i].Length, math.Hypot(edge.X/min(shrink[0], 1), edge.Y/min(shrink[1], 1)))
	}
	return springs
}

// layouts lays each triangle flat, with the warp along X.
func (s *Sheet) layouts() [][3]vec.V {
	layouts := make([][3]vec.V, len(s.Triangles))
	mapped := make([]bool, len(s.Triangles))
	var worldArea, patternArea float64
	for i := range s.Triangles {
		c := Corner(3 * i)
		e1, e2 := s.corner(c+1).Sub(s.corner(c)), s.corner(c+2).Sub(s.corner(c))
		normal := e1.Cross(e2).Unit()
		warp := vec.V{Y: 1}.Reject(normal)
		if warp.Len() < 0.3 {
			warp = vec.V{X: 1}.Reject(normal)
		}
		if s.UVs != nil {
			d1, d2 := s.UVs[i][1].Sub(s.UVs[i][0]), s.UVs[i][2].Sub(s.UVs[i][0])
			if area := d1.Cross(d2).Len(); area > 1e-6*(d1.Dot(d1)+d2.Dot(d2)) {
				warp, mapped[i] = e1.Scale(d2.Y).Plus(-d1.Y, e2), true
				worldArea, patternArea = worldArea+e1.Cross(e2).Len(), patternArea+area
			}
		}
		warp = warp.Unit()
		weft := normal.Cross(warp)
		layouts[i] = [3]vec.V{{}, {X: e1.Dot(warp), Y: e1.Dot(weft)}, {X: e2.Dot(warp), Y: e2.Dot(weft)}}
	}
	for i := range layouts {
		for k := 0; k < 3 && s.Pattern && mapped[i]; k++ {
			layouts[i][k] = s.UVs[i][k].Scale(math.Sqrt(worldArea / patternArea))
		}
		for k, p := range layouts[i] {
			layouts[i][k] = vec.V{X: p.X * s.cut(i).Shrink[0], Y: p.Y * s.cut(i).Shrink[1]}
		}
	}
	return layouts
}

func newTriangle(v [3]int32, layout [3]vec.V) element.Triangle {
	twiceArea := layout[1].Sub(layout[0]).Cross(layout[2].Sub(layout[0])).Z
	t := element.Triangle{V: v, Area: math.Abs(twiceArea) / 2}
	for k := range 3 {
		opposite := layout[(k+2)%3].Sub(layout[(k+1)%3])
		t.Grad[k] = [2]float64{-opposite.Y / twiceArea, opposite.X / twiceArea}
	}
	return t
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
