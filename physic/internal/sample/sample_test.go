package sample

import (
	"math"
	"testing"
)

func TestRectanglesAreCoveredOnce(t *testing.T) {
	for _, pattern := range []Pattern{Alternating, OneWay, Along, Across, Irregular} {
		for cells := 2; cells < 50; cells++ {
			b, area := builder{Mesh: *Rectangle(1, 0.8, cells, pattern)}, 0.0
			for _, v := range b.Triangles {
				turn := b.turn(v[0], v[1], v[2])
				if turn <= 0 {
					t.Fatalf("%s, %d cells: triangle %v faces down", pattern, cells, v)
				}
				area += float64(turn) / 2
			}
			if math.Abs(area-0.8) > 1e-5 {
				t.Errorf("%s, %d cells: the area is %g", pattern, cells, area)
			}
		}
	}
}
