package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
)

// joinClusters finds each cluster's neighbours, and whether they are plain.
func (f *Surface) joinClusters(clusterOf []int32) {
	notches := make([]float64, len(f.Rest))
	for v := range notches {
		notches[v] = math.Inf(1)
		if len(f.shape.trianglesAt(int32(v))) <= mostTriangles {
			notches[v] = f.notchAt(int32(v))
		}
	}
	clusters := f.shape.clusters
	counted := make([]int, len(f.Rest))
	var near []int32
	for i := range clusters {
		c := &clusters[i]
		near = near[:0]
		for _, v := range c.vertices[:c.vertexCount] {
			around := f.shape.trianglesAt(v)
			for _, t := range around[:min(len(around), mostTriangles)] {
				near = append(near, clusterOf[t]-1)
			}
		}
		slices.Sort(near)
		c.neighbours = slices.Clone(slices.Compact(near))
		notch := 0.0
		for _, n := range c.neighbours {
			for _, v := range clusters[n].vertices[:clusters[n].vertexCount] {
				if counted[v] <= i {
					counted[v], notch = i+1, notch+notches[v]
				}
			}
		}
		c.plain = notch < mostNotch
	}
}

// notchAt returns the angle by which the border turns inward at a vertex. It is
// infinite where the surface is not a disc or half of one.
func (f *Surface) notchAt(vertex int32) float64 {
	angle, borders := 0.0, 0
	sharing := make([]int32, 0, 4)
	for _, t := range f.shape.trianglesAt(vertex) {
		v := f.Triangles[t]
		k := slices.Index(v[:], vertex)
		angle += cornerAngle(f.Rest, v, k)
		for _, end := range [2]int32{v[(k+1)%3], v[(k+2)%3]} {
			switch len(f.onEdge(vertex, end, sharing)) {
			case 1:
				borders++
			case 2:
			default:
				return math.Inf(1)
			}
		}
	}
	switch {
	case borders == 2:
		return max(0, angle-math.Pi)
	case borders == 0 && angle < 3*math.Pi:
		return 0
	}
	return math.Inf(1)
}

func cornerAngle(x []vec.Packed, triangle [3]int32, k int) float64 {
	a, b := x[triangle[(k+1)%3]].Sub(x[triangle[k]]).V(), x[triangle[(k+2)%3]].Sub(x[triangle[k]]).V()
	return math.Atan2(a.Cross(b).Len(), a.Dot(b))
}
