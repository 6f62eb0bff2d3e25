package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Closest returns the point of the surface nearest to p, if it is within a
// distance, which may be infinite.
func (s *Surface) Closest(p mgl32.Vec3, within float32) (hit Hit, found bool) {
	nodes := s.Tree.Nodes
	if len(nodes) == 0 || within < 0 {
		return hit, false
	}
	type pending struct {
		node    int32
		squared float64
	}
	var stack [MaxDepth + 1]pending
	stack[0].squared = squaredDistance(&nodes[0].Box, &p)
	best := min(float64(within)*float64(within), math.MaxFloat64)
	for top := 1; top > 0; {
		top--
		node := &nodes[stack[top].node]
		switch inReach := stack[top].squared <= best; {
		case !inReach:
		case node.Leaf():
			for slot := node.First; slot < node.First+node.Count; slot++ {
				point, weights := s.corners(slot).Closest(p)
				x, y, z := float64(point[0]-p[0]), float64(point[1]-p[1]), float64(point[2]-p[2])
				if squared := x*x + y*y + z*z; squared <= best {
					best, found = squared, true
					hit = Hit{int(s.Tree.Order[slot]), weights, point, float32(math.Sqrt(squared))}
				}
			}
		default:
			near := pending{node.First, squaredDistance(&nodes[node.First].Box, &p)}
			far := pending{node.First + 1, squaredDistance(&nodes[node.First+1].Box, &p)}
			if far.squared < near.squared {
				near, far = far, near
			}
			stack[top], stack[top+1] = far, near
			top += 2
		}
	}
	return hit, found
}
