package geo

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/pages"
)

// Weld is a mesh with its coincident positions merged, as physics sees it.
type Weld struct {
	Index     []int32    // per mesh position, its welded vertex; -1 if no triangle or tetrahedron uses it
	Source    []int32    // per welded vertex, the first mesh position in use there
	Triangles [][3]int32 // per mesh triangle, its welded vertices; two may be the same
}

// Weld merges the positions that are exactly equal, in linear time. Welded
// vertices are in the order of their first position.
func (m *Mesh) Weld() Weld {
	w := Weld{Index: make([]int32, len(m.Positions)), Source: make([]int32, 0, len(m.Positions))}
	table := newPointTable(m.Positions)
	for i, used := range m.InUse() {
		if !used {
			w.Index[i] = -1
		} else if first := table.first(int32(i)); int(first) < i {
			w.Index[i] = w.Index[first]
		} else {
			w.Index[i] = int32(len(w.Source))
			w.Source = append(w.Source, first)
		}
	}
	w.Triangles = pages.Make[[3]int32](len(m.Triangles))
	for i, t := range m.Triangles {
		w.Triangles[i] = [3]int32{w.Index[t[0]], w.Index[t[1]], w.Index[t[2]]}
	}
	return w
}

// InUse marks the positions that a triangle or a tetrahedron names.
func (m *Mesh) InUse() []bool {
	used := make([]bool, len(m.Positions))
	for _, t := range m.Triangles {
		used[t[0]], used[t[1]], used[t[2]] = true, true, true
	}
	for _, t := range m.Tetrahedra {
		used[t[0]], used[t[1]], used[t[2]], used[t[3]] = true, true, true, true
	}
	return used
}

// pointTable is a hash set of indices into points. It takes a fifth of the
// memory of a map, which matters at millions of vertices.
type pointTable struct {
	points []mgl32.Vec3
	slots  []int32 // an index plus one; 0 is empty
}

func newPointTable(points []mgl32.Vec3) pointTable {
	return pointTable{points, pages.Make[int32](2 << bits.Len(uint(len(points))))}
}

// first returns the earliest index entered that has the same point as i.
func (t pointTable) first(i int32) int32 {
	key := keyOf(&t.points[i])
	hash := uint64(0)
	for _, word := range [...]uint32{key.x, key.y, key.z} {
		hash = (hash ^ uint64(word)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	for mask := uint64(len(t.slots) - 1); ; hash++ {
		slot := &t.slots[hash&mask]
		if *slot == 0 {
			*slot = i + 1
			return i
		}
		if keyOf(&t.points[*slot-1]) == key {
			return *slot - 1
		}
	}
}

type pointKey struct{ x, y, z uint32 }

// keyOf adds zero, so that -0 and 0 are one place.
func keyOf(p *mgl32.Vec3) pointKey {
	return pointKey{math.Float32bits(p[0] + 0), math.Float32bits(p[1] + 0), math.Float32bits(p[2] + 0)}
}
