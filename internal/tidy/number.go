package tidy

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/pages"
)

// surface numbers what is left in an order that the file has no say in.
func (c *cleaner) surface() *Surface {
	s := &Surface{}
	numbers := c.numberVertices(s)
	c.numberFaces(s, numbers)
	c.mapPositions(s, numbers)
	return s
}

// numberVertices returns each welded vertex's number, or -1 if no face uses it.
func (c *cleaner) numberVertices(s *Surface) []int32 {
	type vertex struct {
		at mgl32.Vec3
		id int32
	}
	numbers := slices.Repeat([]int32{-1}, len(c.points))
	used := pages.Reserve[vertex](len(c.points))
	for i := range c.faces {
		v := &c.faces[i].vertices
		numbers[v[0]], numbers[v[1]], numbers[v[2]] = 0, 0, 0
	}
	for v, number := range numbers {
		if number == 0 {
			used = append(used, vertex{c.points[v], int32(v)})
		}
	}
	slices.SortFunc(used, func(a, b vertex) int {
		for k := 2; k > 0; k-- {
			if a.at[k] != b.at[k] {
				return cmp.Compare(a.at[k], b.at[k])
			}
		}
		return cmp.Compare(a.at[0], b.at[0])
	})
	s.Positions, s.Source = pages.Make[mgl32.Vec3](len(used)), make([]int32, len(used))
	for i, v := range used {
		numbers[v.id], s.Positions[i], s.Source[i] = int32(i), v.at, c.weld.Source[v.id]
	}
	return numbers
}

func (c *cleaner) numberFaces(s *Surface, numbers []int32) {
	keys := c.weld.Triangles[:0] // the faces have taken them over
	for i := range c.faces {
		f := &c.faces[i]
		a, b, c := numbers[f.vertices[0]], numbers[f.vertices[1]], numbers[f.vertices[2]]
		f.vertices = [3]int32{a, b, c}
		if least := min(a, b, c); least != a {
			f.turn(slices.Index(f.vertices[:], least))
		}
		keys = append(keys, f.vertices)
	}
	s.Triangles, s.Origins, s.Flipped = pages.Make[[3]int32](len(keys)), make([]int32, len(keys)), make([]bool, len(keys))
	if len(c.mesh.UVIndices) > 0 {
		s.UVs = pages.Make[[3]mgl32.Vec2](len(keys))
	}
	for i, from := range sortedOrder(keys, len(s.Positions)) {
		f := &c.faces[from]
		s.Triangles[i], s.Origins[i], s.Flipped[i] = f.vertices, f.origin, f.flipped
		if s.UVs != nil {
			s.UVs[i] = f.uvs
		}
	}
}

// mapPositions fills Index and the riders. A rider is indexed as the nearer end of its edge.
func (c *cleaner) mapPositions(s *Surface, numbers []int32) {
	rides := map[int32]int32{} // a welded rider to its place in s.riders
	for _, r := range slices.Backward(c.riders) {
		nearer := c.merged.Find(r.Edge[int(r.T+0.5)])
		if _, known := rides[r.Vertex]; known || numbers[r.Vertex] >= 0 || numbers[nearer] < 0 {
			continue
		}
		numbers[r.Vertex], rides[r.Vertex] = numbers[nearer], int32(len(s.riders))
		edge := [2]int32{c.weld.Source[c.merged.Find(r.Edge[0])], c.weld.Source[c.merged.Find(r.Edge[1])]}
		s.riders = append(s.riders, geo.Stitch{Vertex: c.weld.Source[r.Vertex], Edge: edge, T: r.T})
	}
	s.Index = slices.Clone(c.weld.Index)
	for position, v := range s.Index {
		if v < 0 {
			continue
		}
		v = c.merged.Find(v)
		s.Index[position] = numbers[v]
		if i, riding := rides[v]; riding && s.riders[i].Vertex != int32(position) {
			twin := s.riders[i]
			twin.Vertex = int32(position)
			s.riders = append(s.riders, twin)
		}
	}
}

// sortedOrder returns the stable order of keys whose first parts are below limit.
func sortedOrder(keys [][3]int32, limit int) []int32 {
	lists := buckets.Collect(limit, func(add func(bucket, item int32)) {
		for i, key := range keys {
			add(key[0], int32(i))
		}
	})
	for bucket := range int32(limit) {
		slices.SortFunc(lists.At(bucket), func(a, b int32) int {
			p, q := &keys[a], &keys[b]
			if p[1] != q[1] {
				return int(p[1] - q[1])
			}
			return cmp.Or(int(p[2]-q[2]), int(a-b))
		})
	}
	return lists.Items
}
