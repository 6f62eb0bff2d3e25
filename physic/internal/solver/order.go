package solver

import (
	"cmp"
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/vec"
)

// patchVertices is the most vertices that a patch owns. Their positions and
// forces then fit in a core's first cache.
const patchVertices = 640

// halve splits a range of vertices until each part can be a patch. Equal halves
// give a power of two of patches, which threads share evenly.
func halve(first, end int, split func(first, middle, end int), done func(first, end int)) {
	if end-first <= patchVertices {
		done(first, end)
		return
	}
	middle := (first + end) / 2 / kernel.Lanes * kernel.Lanes
	split(first, middle, end)
	halve(first, middle, split, done)
	halve(middle, end, split, done)
}

// Order lists the points so that each patch is a compact piece of the body.
func Order(points []vec.V) []int32 {
	type keyed struct {
		key   float32
		point int32
	}
	sorted := make([]keyed, len(points))
	for i := range sorted {
		sorted[i].point = int32(i)
	}
	sortAlongLongest := func(part []keyed) {
		box := vec.EmptyBox()
		for _, k := range part {
			box.Grow(points[k.point])
		}
		longest := 0
		for axis := range 3 {
			if box.Size().Axis(axis) > box.Size().Axis(longest) {
				longest = axis
			}
		}
		for i := range part {
			part[i].key = float32(points[part[i].point].Axis(longest))
		}
		slices.SortFunc(part, func(a, b keyed) int {
			if a.key != b.key {
				return cmp.Compare(a.key, b.key)
			}
			return int(a.point - b.point)
		})
	}
	halve(0, len(points), func(first, _, end int) { sortAlongLongest(sorted[first:end]) }, func(int, int) {})
	order := make([]int32, len(points))
	for i, k := range sorted {
		order[i] = k.point
	}
	return order
}
