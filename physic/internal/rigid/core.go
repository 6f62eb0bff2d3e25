package rigid

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
)

// core is the convex middle of a shape: a point, a segment, a triangle or a polyhedron.
type core struct {
	vertices   []vec.V
	faces      []face
	facesAt    [][]int32 // for each vertex
	neighbours [][]int32 // for each vertex of a polyhedron
}

// face is a flat convex polygon, counter-clockwise from outside.
type face struct {
	normal vec.V
	loop   []int32
}

// support returns the vertex that is farthest in a direction.
func (c *core) support(direction vec.V) int32 {
	const fewEnoughToScan = 32
	if len(c.vertices) <= fewEnoughToScan {
		return farthestOf(c.vertices, direction)
	}
	// On a convex surface, climbing from a true corner ends at the top.
	best, reach := int32(0), c.vertices[0].Dot(direction)
	for from := int32(-1); from != best; {
		from = best
		for _, v := range c.neighbours[from] {
			if d := c.vertices[v].Dot(direction); d > reach {
				best, reach = v, d
			}
		}
	}
	return best
}

// facing returns the face that meets something arriving against a direction,
// or nil for a point or a segment.
func (c *core) facing(direction vec.V) *face {
	if len(c.faces) == 0 {
		return nil
	}
	var best *face
	for _, i := range c.facesAt[c.support(direction)] {
		if f := &c.faces[i]; best == nil || f.normal.Dot(direction) > best.normal.Dot(direction) {
			best = f
		}
	}
	return best
}

// newPolyhedron joins the coplanar triangles of a convex surface into faces.
func newPolyhedron(vertices []vec.V, triangles [][3]int32) core {
	c := core{vertices: vertices, facesAt: make([][]int32, len(vertices)), neighbours: make([][]int32, len(vertices))}
	normals, largestFirst := make([]vec.V, len(triangles)), make([]int, len(triangles))
	trianglesAt := make([][]int, len(vertices))
	for i, t := range triangles {
		normals[i] = vertices[t[1]].Sub(vertices[t[0]]).Cross(vertices[t[2]].Sub(vertices[t[0]]))
		largestFirst[i] = i
		for k, v := range t {
			c.neighbours[v] = append(c.neighbours[v], t[(k+1)%3])
			trianglesAt[v] = append(trianglesAt[v], i)
		}
	}
	slices.SortStableFunc(largestFirst, func(i, j int) int { return cmp.Compare(normals[j].LenSquared(), normals[i].LenSquared()) })

	box := vec.BoxOf(vertices)
	flatness := box.Max.Sub(box.Min).Len() * latticeNoise / latticeSize
	taken := make([]bool, len(triangles))
	for _, first := range largestFirst {
		if taken[first] {
			continue
		}
		normal, anchor, id := normals[first].Unit(), vertices[triangles[first][0]], int32(len(c.faces))
		isOff := func(v int32) bool { return anchor.Sub(vertices[v]).Dot(normal) > flatness }
		var members []int32
		take := func(t int) {
			taken[t] = true
			for _, v := range triangles[t] {
				if at := c.facesAt[v]; len(at) == 0 || at[len(at)-1] != id {
					c.facesAt[v], members = append(at, id), append(members, v)
				}
			}
		}
		take(first)
		for i := 0; i < len(members); i++ { //nolint:intrange // members grows
			for _, t := range trianglesAt[members[i]] {
				if !taken[t] && normals[t].Unit().Dot(normal) > 0.9 && !slices.ContainsFunc(triangles[t][:], isOff) {
					take(t)
				}
			}
		}
		c.faces = append(c.faces, face{normal, outline(vertices, members, normal)})
	}
	return c
}

// outline returns the convex polygon around some coplanar vertices, by Andrew's monotone chain.
func outline(vertices []vec.V, members []int32, normal vec.V) []int32 {
	u, v := tangents(normal)
	slices.SortFunc(members, func(i, j int32) int {
		a, b := vertices[i], vertices[j]
		return cmp.Or(cmp.Compare(a.Dot(u), b.Dot(u)), cmp.Compare(a.Dot(v), b.Dot(v)))
	})
	var loop []int32
	for range 2 {
		start := len(loop)
		for _, next := range members {
			for n := len(loop); n >= start+2; n-- {
				a, b := vertices[loop[n-2]], vertices[loop[n-1]]
				if b.Sub(a).Cross(vertices[next].Sub(a)).Dot(normal) > 0 {
					break
				}
				loop = loop[:n-1]
			}
			loop = append(loop, next)
		}
		loop = loop[:len(loop)-1]
		slices.Reverse(members)
	}
	return loop
}

// newTriangle returns a two-sided triangle, for setTriangle to place.
func newTriangle() core {
	both := []int32{0, 1}
	return core{
		vertices: make([]vec.V, 3),
		faces:    []face{{loop: []int32{0, 1, 2}}, {loop: []int32{2, 1, 0}}},
		facesAt:  [][]int32{both, both, both},
	}
}

func (c *core) setTriangle(p, q, r vec.V) {
	c.vertices[0], c.vertices[1], c.vertices[2] = p, q, r
	c.faces[0].normal = q.Sub(p).Cross(r.Sub(p)).Unit()
	c.faces[1].normal = c.faces[0].normal.Neg()
}
