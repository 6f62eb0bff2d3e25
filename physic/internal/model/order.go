package model

import (
	"math"
	"math/bits"
	"slices"

	"github.com/drape/drape/internal/pages"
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

// Order lists the points so that each patch is a compact piece of the body, swept along its longest side.
func Order(points []vec.V) []int32 {
	// A key is a point's place along some axis, in bits that sort as it does, and then its number.
	keys, places := pages.Make[uint64](len(points)), pages.Make[[3]int32](len(points))
	for i, p := range points {
		keys[i], places[i] = uint64(i), [3]int32{ordered(p.X), ordered(p.Y), ordered(p.Z)}
	}
	Halve(0, len(points), kernel.Lanes, func(first, middle, end int) {
		keyAlongLongest(keys[first:end], places)
		partition(keys[first:end], middle-first)
	}, func(first, end int) {
		keyAlongLongest(keys[first:end], places)
		slices.Sort(keys[first:end])
	})
	order := make([]int32, len(points))
	for i, key := range keys {
		order[i] = int32(key)
	}
	return order
}

// ordered returns an integer that sorts as a float32 does.
func ordered(x float64) int32 { return mirror(int32(math.Float32bits(float32(x) + 0))) }

// mirror turns the order of negative numbers round, and is its own inverse.
func mirror(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }

func keyAlongLongest(keys []uint64, places [][3]int32) {
	var lowX, lowY, lowZ, highX, highY, highZ int32 = math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MinInt32, math.MinInt32, math.MinInt32
	for _, key := range keys {
		p := &places[uint32(key)]
		lowX, lowY, lowZ, highX, highY, highZ = min(lowX, p[0]), min(lowY, p[1]), min(lowZ, p[2]), max(highX, p[0]), max(highY, p[1]), max(highZ, p[2])
	}
	between := func(low, high int32) float64 {
		return float64(math.Float32frombits(uint32(mirror(high)))) - float64(math.Float32frombits(uint32(mirror(low))))
	}
	sides := []float64{between(lowX, highX), between(lowY, highY), between(lowZ, highZ)}
	longest := max(0, slices.Index(sides, slices.Max(sides)))
	for i, key := range keys {
		keys[i] = uint64(uint32(places[uint32(key)][longest])^1<<31)<<32 | key&math.MaxUint32
	}
}

// partition moves the n least to the front, in linear time on average.
func partition(keys []uint64, n int) {
	for pick := uint32(1); len(keys) > 1; {
		pick = pick*1664525 + 1013904223
		pivot, last := keys[int(pick>>8)%len(keys)], 0
		for i, key := range keys { // to swap each is quicker than a branch that cannot be predicted
			keys[i], keys[last] = keys[last], key
			_, less := bits.Sub64(key, pivot, 0)
			last += int(less)
		}
		switch {
		case last == n:
			return
		case last > n:
			keys = keys[:last]
		default:
			keys, n = keys[last:], n-last
		}
	}
}
