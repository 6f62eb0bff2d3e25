package main

import (
	"github.com/drape/drape/geo"
)

// skin is a closed triangle mesh on the surface of a field.
type skin struct {
	points    []vec3
	triangles [][3]int32
}

// contour meshes the solid between two corners. It puts a vertex in each lattice
// cell that the surface crosses and a quad across each edge that it crosses, and
// then evens the triangles out.
func contour(f field, low, high vec3, spacing float64) *skin {
	s, vertices := &skin{}, map[[3]int]int32{}
	at := func(node [3]int, shift float64) vec3 {
		return vec3{float64(node[0]) + shift, float64(node[1]) + shift, float64(node[2]) + shift}.Mul(spacing)
	}
	vertexIn := func(cell [3]int) int32 {
		if _, known := vertices[cell]; !known {
			vertices[cell], s.points = int32(len(s.points)), append(s.points, at(cell, 0.5))
		}
		return vertices[cell]
	}
	low, high = low.Mul(1/spacing), high.Mul(1/spacing)
	inside := map[[3]int]bool{}
	eachNode(low, high, func(node [3]int) {
		if f(at(node, 0)) < 0 {
			inside[node] = true
		}
	})
	for bridgeDiagonals(inside, low, high) > 0 {
		continue
	}
	eachNode(low, high, func(node [3]int) {
		for axis := range 3 {
			if inside[node] == inside[moved(node, axis, 1)] {
				continue
			}
			u, v := (axis+1)%3, (axis+2)%3
			if !inside[node] {
				u, v = v, u
			}
			a, b, c, d := vertexIn(node), vertexIn(moved(node, u, -1)), vertexIn(moved(moved(node, u, -1), v, -1)), vertexIn(moved(node, v, -1))
			s.triangles = append(s.triangles, [3]int32{a, b, c}, [3]int32{a, c, d})
		}
	})
	for round := range 16 {
		s.relax(f)
		if round > 1 {
			s.flipEdges()
		}
	}
	return s
}

// bridgeDiagonals fills a third corner of each lattice square that has only two
// opposite ones inside, where four faces would otherwise share an edge.
func bridgeDiagonals(inside map[[3]int]bool, low, high vec3) (filled int) {
	eachNode(low, high, func(node [3]int) {
		for axis := 0; axis < 3 && inside[node]; axis++ {
			for _, by := range [2]int{-1, 1} {
				beside, other := moved(node, axis, 1), (axis+1)%3
				if !inside[beside] && !inside[moved(node, other, by)] && inside[moved(beside, other, by)] {
					inside[beside], filled = true, filled+1
				}
			}
		}
	})
	return filled
}

func eachNode(low, high vec3, visit func([3]int)) {
	for y := int(low[1]) - 2; y < int(high[1])+2; y++ {
		for z := int(low[2]) - 2; z < int(high[2])+2; z++ {
			for x := int(low[0]) - 2; x < int(high[0])+2; x++ {
				visit([3]int{x, y, z})
			}
		}
	}
}

func moved(node [3]int, axis, by int) [3]int {
	node[axis] += by
	return node
}

// relax moves each vertex to the centre of area of its triangles, and back to the surface.
func (s *skin) relax(f field) {
	sums, areas := make([]vec3, len(s.points)), make([]float64, len(s.points))
	for _, t := range s.triangles {
		a, b, c := s.points[t[0]], s.points[t[1]], s.points[t[2]]
		area := b.Sub(a).Cross(c.Sub(a)).Len()
		for _, v := range t {
			sums[v], areas[v] = sums[v].Add(a.Add(b).Add(c).Mul(area/3)), areas[v]+area
		}
	}
	for v := range s.points {
		s.points[v] = f.project(f.project(sums[v].Mul(1 / areas[v])))
	}
}

// flipEdges swaps each edge whose two opposite angles add up to more than half a turn.
func (s *skin) flipEdges() {
	owners := map[[2]int32]int{}
	claim := func(i int) {
		t := s.triangles[i]
		owners[[2]int32{t[0], t[1]}], owners[[2]int32{t[1], t[2]}], owners[[2]int32{t[2], t[0]}] = i, i, i
	}
	for i := range s.triangles {
		claim(i)
	}
	for i := range s.triangles {
		for k := range 3 {
			t := s.triangles[i]
			a, b, c := t[k], t[(k+1)%3], t[(k+2)%3]
			j := owners[[2]int32{b, a}]
			d := s.triangles[j][0] + s.triangles[j][1] + s.triangles[j][2] - a - b
			if _, joined := owners[[2]int32{c, d}]; !joined && s.cosine(a, c, b)+s.cosine(a, d, b) < 0 {
				delete(owners, [2]int32{a, b})
				delete(owners, [2]int32{b, a})
				s.triangles[i], s.triangles[j] = [3]int32{a, d, c}, [3]int32{b, c, d}
				claim(i)
				claim(j)
			}
		}
	}
}

func (s *skin) cosine(a, corner, b int32) float64 {
	return s.points[a].Sub(s.points[corner]).Normalize().Dot(s.points[b].Sub(s.points[corner]).Normalize())
}

func (s *skin) mesh(name string) *geo.Mesh {
	mesh := &geo.Mesh{Name: name, Triangles: s.triangles}
	for _, p := range s.points {
		mesh.Positions = append(mesh.Positions, narrow(p))
	}
	return mesh
}
