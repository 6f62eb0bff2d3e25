package bvh

import "math"

const maxBins = 16

type bin struct {
	cell
	count int32
	_     int32
}

// binning sorts items into slabs along each axis.
type binning [3][maxBins]bin

// sampleStride says how few of a node's items need be looked at to place its plane.
// It is odd, so as not to keep step with the two triangles of each quad.
func sampleStride(count int) int { return min(count/32, 30) | 1 }

// cheapestPlane returns the plane between two slabs that gives the least sum of
// area times count. The centres must not all be one point.
func (b *binning) cheapestPlane(items []item, stride int, centers *cell) (axis int, plane int32) {
	bins := min(maxBins, 4+len(items)/8)
	longest := centers.extent(centers.longestAxis())
	best := math.Inf(1)
	for k := range 3 {
		if centers.extent(k) <= longest/2 { // across a slim node, a cut hardly ever wins
			continue
		}
		scale := uint64(bins) << 32 / (uint64(centers.extent(k)) + 1)
		fill(&b[k], bins, items, stride, k, centers.lo[k], scale)
		if cut, cost := cheapestCut(b[k][:bins]); cost < best {
			best, axis, plane = cost, k, centers.lo[k]+int32((uint64(cut)<<32+scale-1)/scale)
		}
	}
	return axis, plane
}

// fill puts every stride-th item in the bin (centre - origin) scale / 2^32.
func fill(row *[maxBins]bin, bins int, items []item, stride, axis int, origin int32, scale uint64) {
	for i := range row[:bins] {
		row[i] = bin{cell: emptyCell()}
	}
	for i := 0; i < len(items); i += stride {
		it := &items[i]
		into := &row[uint64(it.center(axis)-origin)*scale>>32%maxBins]
		into.add(&it.cell)
		into.count++
	}
}

// cheapestCut returns how many bins go left. The first bin always has items.
func cheapestCut(row []bin) (cut int, cost float64) {
	var rightCost [maxBins]float64
	box, count := emptyCell(), int32(0)
	for i := len(row) - 1; i > 0; i-- {
		box.add(&row[i].cell)
		count += row[i].count
		rightCost[i] = math.Inf(1)
		if count > 0 {
			rightCost[i] = float64(box.halfArea()+1) * float64(count)
		}
	}
	box, count, cost = emptyCell(), 0, math.Inf(1)
	for i := 1; i < len(row); i++ {
		box.add(&row[i-1].cell)
		count += row[i-1].count
		if sum := float64(box.halfArea()+1)*float64(count) + rightCost[i]; sum < cost {
			cut, cost = i, sum
		}
	}
	return cut, cost
}
