package delaunay

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// clearance is how near to the outline a point of the lattice may be, in edges.
const clearance = 0.6

// node is a point of a lattice of equilateral triangles.
type node struct{ row, column int }

func rowHeight(edge float64) float64 { return edge * math.Sqrt(3) / 2 }

func (n node) at(edge float64) Point {
	return Point{(float64(n.column) + float64(n.row&1)/2) * edge, float64(n.row) * rowHeight(edge)}
}

// lattice returns the points that are well inside a polygon. The coarser grids come first, so that inserting each flips few edges.
func lattice(polygon []Point, edge float64) []Point {
	crossings, near := map[int][]float64{}, map[node]bool{}
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		for row := int(min(a[1], b[1])/rowHeight(edge)) - 2; float64(row-2)*rowHeight(edge) <= max(a[1], b[1]); row++ {
			if y := float64(row) * rowHeight(edge); a[1] <= y != (b[1] <= y) {
				crossings[row] = append(crossings[row], a[0]+(b[0]-a[0])*(y-a[1])/(b[1]-a[1]))
			}
			for n := (node{row, int(min(a[0], b[0])/edge) - 3}); float64(n.column-2)*edge <= max(a[0], b[0]); n.column++ {
				if _, distance := Foot(n.at(edge), a, b); distance < clearance*max(edge, b.Sub(a).Len()) {
					near[n] = true
				}
			}
		}
	}
	var nodes []node
	for row, xs := range crossings {
		slices.Sort(xs)
		for span := range slices.Chunk(xs, 2) {
			for n := (node{row, int(span[0]/edge) - 2}); n.at(edge)[0] < span[1]; n.column++ {
				if n.at(edge)[0] > span[0] && !near[n] {
					nodes = append(nodes, n)
				}
			}
		}
	}
	level := func(n node) int { return bits.TrailingZeros(uint(n.row | n.column)) }
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Or(level(b)-level(a), a.row-b.row, a.column-b.column) })
	points := make([]Point, len(nodes))
	for i, n := range nodes {
		points[i] = n.at(edge)
	}
	return points
}
