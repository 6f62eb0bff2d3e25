package renderer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/unionfind"
)

// surface is a mesh as the GPU wants it: one vertex for each distinct position,
// UV and normal. Corners share a normal when they meet at one point with no
// hard edge between them, so a UV seam leaves no mark in the shading.
type surface struct {
	source    []int32 // for each vertex, its index in the mesh's Positions
	fan       []int32 // for each vertex, its index in sums
	uvs       []mgl32.Vec2
	triangles [][3]int32 // the mesh's, in its order, into the vertices
	fans      [][3]int32 // likewise, into sums

	sums     []mgl32.Vec3
	vertices []vertex
	bounds   geo.AABB
}

type vertex struct {
	position mgl32.Vec3
	normal   mgl32.Vec3 // of any length: the vertex shader normalises it
}

const (
	sameNormal  = 0.996 // cos 5 degrees: modelled normals this close are one
	creaseAngle = 0.64  // cos 50 degrees: with no modelled normals, a sharper edge is hard
	fanLookBack = 24    // corners compared at one point, to keep a huge fan linear
)

func newSurface(m *geo.Mesh) *surface {
	s := &surface{triangles: make([][3]int32, len(m.Triangles))}
	s.groupFans(m)

	type key struct{ uv, fan, next int32 }
	var keys []key
	last := make([]int32, len(m.Positions)) // 1 + the newest vertex made from each position
	for t, triangle := range m.Triangles {
		for k, p := range triangle {
			uv, fan := m.Corner(t, k).UV, s.fans[t][k]
			found := last[p]
			for n := 0; found > 0 && (keys[found-1].uv != uv || keys[found-1].fan != fan); n++ {
				found = keys[found-1].next
				if n == fanLookBack {
					found = 0
				}
			}
			if found == 0 {
				keys = append(keys, key{uv, fan, last[p]})
				s.addVertex(m, p, uv, fan)
				found = int32(len(keys))
				last[p] = found
			}
			s.triangles[t][k] = found - 1
		}
	}
	s.vertices = make([]vertex, len(keys))
	return s
}

func (s *surface) addVertex(m *geo.Mesh, position, uv, fan int32) {
	var at mgl32.Vec2
	if uv >= 0 {
		at = m.UVs[uv]
	}
	s.source, s.fan, s.uvs = append(s.source, position), append(s.fan, fan), append(s.uvs, at)
}

// groupFans joins the corners at each point into fans that share a normal.
func (s *surface) groupFans(m *geo.Mesh) {
	point := m.Weld().Index
	count := 3 * len(m.Triangles)
	normals := make([]mgl32.Vec3, count)
	previous := make([]int32, count) // 1 + the corner before this one at its point
	last := make([]int32, len(m.Positions))
	var fans unionfind.Sets
	fans.Reset(count)
	for c := range int32(count) {
		var limit float32
		normals[c], limit = cornerNormal(m, int(c/3), int(c%3))
		p := point[m.Triangles[c/3][c%3]]
		previous[c], last[p] = last[p], c+1
		for other, n := previous[c], 0; other > 0 && n < fanLookBack; other, n = previous[other-1], n+1 {
			if normals[c].Dot(normals[other-1]) > limit {
				fans.Join(c, other-1)
			}
		}
	}

	s.fans = make([][3]int32, len(m.Triangles))
	total := int32(0)
	for c := range int32(count) {
		if first := fans.Find(c); first != c {
			s.fans[c/3][c%3] = s.fans[first/3][first%3]
		} else {
			s.fans[c/3][c%3] = total
			total++
		}
	}
	s.sums = make([]mgl32.Vec3, total)
}

// cornerNormal returns a corner's unit normal, and the cosine above which
// another corner is smooth with it.
func cornerNormal(m *geo.Mesh, t, k int) (mgl32.Vec3, float32) {
	if n := m.Corner(t, k).Normal; n >= 0 && m.Normals[n].Len() > 0 {
		return m.Normals[n].Normalize(), sameNormal
	}
	return m.Triangle(t).Normal(), creaseAngle
}

// update takes new positions, and finds their area-weighted normals and bounds.
// It runs every frame, so the vector arithmetic is spelled out: Go keeps
// scalars in registers, but not arrays.
func (s *surface) update(m *geo.Mesh) {
	positions, sums, fans := m.Positions, s.sums, s.fans[:len(m.Triangles)]
	clear(sums)
	for t := range m.Triangles {
		triangle, fan := &m.Triangles[t], &fans[t]
		a, b, c := &positions[triangle[0]], &positions[triangle[1]], &positions[triangle[2]]
		ux, uy, uz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
		vx, vy, vz := c[0]-a[0], c[1]-a[1], c[2]-a[2]
		x, y, z := uy*vz-uz*vy, uz*vx-ux*vz, ux*vy-uy*vx
		accumulate(&sums[fan[0]], x, y, z)
		accumulate(&sums[fan[1]], x, y, z)
		accumulate(&sums[fan[2]], x, y, z)
	}

	const far = math.MaxFloat32
	box := geo.AABB{Min: mgl32.Vec3{far, far, far}, Max: mgl32.Vec3{-far, -far, -far}}
	for i, source := range s.source {
		p, v := &positions[source], &s.vertices[i]
		v.position, v.normal = *p, sums[s.fan[i]]
		widen(&box.Min[0], &box.Max[0], p[0])
		widen(&box.Min[1], &box.Max[1], p[1])
		widen(&box.Min[2], &box.Max[2], p[2])
	}
	s.bounds = box
}

func accumulate(sum *mgl32.Vec3, x, y, z float32) {
	sum[0] += x
	sum[1] += y
	sum[2] += z
}

func widen(low, high *float32, x float32) {
	if x < *low {
		*low = x
	}
	if x > *high {
		*high = x
	}
}
