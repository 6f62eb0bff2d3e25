package model

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Halve splits a range of vertices until each part can be a patch. Equal halves
// give a power of two of patches, which threads share evenly.
func Halve(first, end, most int, split func(first, middle, end int), done func(first, end int)) {
	if end-first <= most {
		done(first, end)
		return
	}
	middle := first + (end-first+kernel.Lanes)/(2*kernel.Lanes)*kernel.Lanes
	split(first, middle, end)
	Halve(first, middle, most, split, done)
	Halve(middle, end, most, split, done)
}

// keyed is a point, and where it is along some axis.
type keyed struct {
	key   float32
	point int32
}

func (a keyed) before(b keyed) bool { return a.key < b.key || a.key == b.key && a.point < b.point }

// Order lists the points so that each patch is a compact piece of the body, swept along its longest side.
func Order(points []vec.V) []int32 {
	sorted := make([]keyed, len(points))
	for i := range sorted {
		sorted[i].point = int32(i)
	}
	Halve(0, len(points), kernel.Lanes, func(first, middle, end int) {
		keyAlongLongest(sorted[first:end], points)
		partition(sorted[first:end], middle-first)
	}, func(first, end int) {
		keyAlongLongest(sorted[first:end], points)
		slices.SortFunc(sorted[first:end], func(a, b keyed) int { return cmp.Or(cmp.Compare(a.key, b.key), int(a.point-b.point)) })
	})
	order := make([]int32, len(points))
	for i, k := range sorted {
		order[i] = k.point
	}
	return order
}

func keyAlongLongest(part []keyed, points []vec.V) {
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
}

// partition moves the n least to the front, in linear time on average.
func partition(part []keyed, n int) {
	for pick := uint32(1); len(part) > 1; {
		pick = pick*1664525 + 1013904223
		pivot, last := part[int(pick>>8)%len(part)], 0
		for i, k := range part {
			if k.before(pivot) {
				part[i], part[last] = part[last], k
				last++
			}
		}
		switch {
		case last == n:
			return
		case last > n:
			part = part[:last]
		default:
			part, n = part[last:], n-last
		}
	}
}
