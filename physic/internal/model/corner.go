package model

import (
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/vec"
)

// Corner is three times a triangle's number, plus 0, 1 or 2.
type Corner int32

// Next returns the corner after this one in its triangle.
func (c Corner) Next() Corner {
	if uint32(c)%3 == 2 {
		return c - 2
	}
	return c + 1
}

// Vertex returns the corner's vertex.
func (c Corner) Vertex(triangles [][3]int32) int32 { return triangles[uint32(c)/3][uint32(c)%3] }

func (c Corner) in(layouts [][3]vec.V) vec.V { return layouts[uint32(c)/3][uint32(c)%3] }

// CornersByVertex lists the corners at each vertex.
func CornersByVertex(vertices int, triangles [][3]int32) buckets.Lists[Corner] {
	return buckets.Collect(vertices, func(add func(int32, Corner)) {
		for c := range Corner(3 * len(triangles)) {
			add(c.Vertex(triangles), c)
		}
	})
}
