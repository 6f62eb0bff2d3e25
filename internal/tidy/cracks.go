package tidy

import (
	"math"

	"github.com/drape/drape/internal/corner"
)

// closeCracks merges the vertices on open edges that lie within reach of each
// other, as the two sides of a seam do when they were rounded differently.
func (c *cleaner) closeCracks(reach float32) (joined int) {
	if !(reach > 0) {
		return 0
	}
	table, open := c.sides(), make([]bool, len(c.points))
	for i, other := range table.Radial {
		if side := corner.Corner(i); other == side {
			open[table.Vertex(side)], open[table.Vertex(side.Next())] = true, true
		}
	}
	cells := map[[3]int64][]int32{}
	for v := range int32(len(c.points)) {
		if !open[v] {
			continue
		}
		home, toward := c.cellOf(v, reach)
		for octant := 0; octant < 8 && c.merged[v] == v; octant++ {
			cell := home
			for k := range cell {
				cell[k] += toward[k] * int64(octant>>k&1)
			}
			for _, other := range cells[cell] {
				if c.points[other].Sub(c.points[v]).Len() <= reach {
					c.merged[v] = other
				}
			}
		}
		if c.merged[v] == v {
			cells[home] = append(cells[home], v)
		} else {
			joined++
		}
	}
	c.settle(joined)
	return joined
}

// cellOf returns a vertex's cell, twice the reach wide, and the side of it that the vertex is nearer to.
func (c *cleaner) cellOf(v int32, reach float32) (cell, toward [3]int64) {
	for k, x := range c.points[v] {
		scaled := float64(x) / (2 * float64(reach))
		nearest := math.Round(scaled)
		// Counting floats and not integers cannot overflow, however far out the vertex is.
		cell[k], toward[k] = int64(math.Float64bits(nearest+0x1.8p52)), int64(math.Copysign(1, scaled-nearest))
	}
	return cell, toward
}
