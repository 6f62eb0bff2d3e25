// Package corner is the corner table of a triangle mesh (Rossignac, 2001), which says what lies across each edge.
package corner

import (
	"math"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/pages"
)

// Corner is three times a triangle's number, plus 0, 1 or 2. It also names the side from there to the next corner.
type Corner int32

// None is no corner.
const None Corner = -1

// Triangle returns the number of the corner's.
func (c Corner) Triangle() int32 { return int32(uint32(c) / 3) }

// Place returns 0, 1 or 2.
func (c Corner) Place() int { return int(uint32(c) % 3) }

// Next returns the corner after this one in its triangle.
func (c Corner) Next() Corner {
	if c.Place() == 2 {
		return c - 2
	}
	return c + 1
}

// Previous returns the one before.
func (c Corner) Previous() Corner {
	if c.Place() == 0 {
		return c + 2
	}
	return c - 1
}

// Table joins the sides of some triangles. The mesh need not be a manifold.
type Table struct {
	Triangles [][3]int32
	// Radial gives each side the next on the same edge, in a cycle. A side on a border has itself.
	Radial []Corner
}

// NewTable returns the table of triangles on some vertices, in linear time.
func NewTable(vertices int, triangles [][3]int32) Table {
	t := Table{triangles, pages.Make[Corner](3 * len(triangles))}
	// At first Radial links the sides that have the same lower vertex. Corners are kept plus one, so that zero is none.
	heads := pages.Make[Corner](vertices)
	for i, v := range triangles {
		for k, low := range [3]int32{min(v[0], v[1]), min(v[1], v[2]), min(v[2], v[0])} {
			t.Radial[3*i+k], heads[low] = heads[low], Corner(3*i+k+1)
		}
	}
	type edge struct {
		low   int32 // plus one
		first Corner
	}
	edges := pages.Make[edge](vertices) // by their higher vertex
	for low, head := range heads {
		for head != 0 {
			c := head - 1
			head = t.Radial[c]
			if e := &edges[max(t.Vertex(c), t.Vertex(c.Next()))]; int(e.low) == low+1 {
				t.Radial[c], t.Radial[e.first] = t.Radial[e.first], c
			} else {
				*e, t.Radial[c] = edge{int32(low + 1), c}, c
			}
		}
	}
	return t
}

// Vertex returns a corner's.
func (t *Table) Vertex(c Corner) int32 { return t.Triangles[uint32(c)/3][uint32(c)%3] }

// Opposite returns the side that runs the other way along a side's edge. It returns None if the edge has any more or fewer than those two.
func (t *Table) Opposite(c Corner) Corner {
	if other := t.Radial[c]; t.Radial[other] == c && t.Vertex(other) != t.Vertex(c) {
		return other
	}
	return None
}

// Borders counts the sides at each vertex that have no opposite, up to 3.
func (t *Table) Borders(vertices int) []uint8 {
	borders := make([]uint8, vertices)
	for c := range Corner(len(t.Radial)) {
		if t.Opposite(c) == None {
			from, to := t.Vertex(c), t.Vertex(c.Next())
			borders[from], borders[to] = min(borders[from]+1, 3), min(borders[to]+1, 3)
		}
	}
	return borders
}

// Notch returns the angle by which the border turns inward at a vertex, given its count of [Table.Borders] and the
// sum of its corners' angles. It is infinite where the surface is not a disc or half of one.
func Notch(borders uint8, angle float64) float64 {
	switch {
	case borders == 2:
		return max(0, angle-math.Pi)
	case borders == 0 && angle < 3*math.Pi:
		return 0
	}
	return math.Inf(1)
}

// TrianglesByVertex lists the triangles at each vertex.
func TrianglesByVertex(vertices int, triangles [][3]int32) buckets.Lists[int32] {
	return buckets.Collect(vertices, func(add func(int32, int32)) {
		for i, corners := range triangles {
			for _, v := range corners {
				add(v, int32(i))
			}
		}
	})
}

// ByVertex lists the corners at each vertex.
func ByVertex(vertices int, triangles [][3]int32) buckets.Lists[Corner] {
	return buckets.Collect(vertices, func(add func(int32, Corner)) {
		for i := range triangles {
			for k, v := range &triangles[i] {
				add(v, Corner(3*i+k))
			}
		}
	})
}
