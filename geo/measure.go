package geo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
)

// Bounds returns the box of the positions that a triangle or a tetrahedron
// uses. Like the other measures, it ignores the mesh's transform.
func (m *Mesh) Bounds() AABB {
	box := vec.EmptyBox()
	for i, used := range m.InUse() {
		if p := vec.At(&m.Positions[i]); used && !box.Holds(p) {
			box.Grow(p)
		}
	}
	return AABB{box.Min.Vec3(), box.Max.Vec3()}
}

// Triangle returns the corners of the i-th triangle.
func (m *Mesh) Triangle(i int) Triangle {
	t := m.Triangles[i]
	return Triangle{m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]}
}

// Area returns the sum of the triangles' areas.
func (m *Mesh) Area() float64 {
	area := 0.0
	for i := range m.Triangles {
		area += m.Triangle(i).Area()
	}
	return area
}

// Volume returns the sum over the tetrahedra. Without any, it returns the volume
// that the triangles enclose: negative if they face inward, and meaningful only
// if the mesh is closed.
func (m *Mesh) Volume() float64 {
	volume, p := 0.0, m.Positions
	if len(m.Tetrahedra) > 0 {
		for _, t := range m.Tetrahedra {
			volume += math.Abs(signedVolume(p[t[0]], p[t[1]], p[t[2]], p[t[3]]))
		}
		return volume
	}
	for _, t := range m.Triangles {
		apex := p[m.Triangles[0][0]] // the origin may be far enough away to cost digits
		volume += signedVolume(apex, p[t[0]], p[t[1]], p[t[2]])
	}
	return volume
}

// Closed reports whether the mesh has triangles and, once welded, no edge that
// belongs to only one of them.
func (m *Mesh) Closed() bool {
	edges := EdgesOf(m.Weld().Triangles)
	uses := make([]int32, len(edges.Ends))
	for _, sides := range edges.OfTriangle {
		if min(sides[0], sides[1], sides[2]) < 0 {
			continue
		}
		for _, e := range sides {
			uses[e]++
		}
	}
	return !slices.Contains(uses, 1) && slices.ContainsFunc(uses, func(n int32) bool { return n > 1 })
}

func signedVolume(a, b, c, d mgl32.Vec3) float64 {
	origin := widen(a)
	return widen(b).Sub(origin).Cross(widen(c).Sub(origin)).Dot(widen(d).Sub(origin)) / 6
}

func widen(p mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
}

func narrow(p mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}
}

// unit returns v at length 1, or zero if it has no length.
func unit(v mgl64.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 0 {
		return narrow(v.Mul(1 / length))
	}
	return mgl32.Vec3{}
}
