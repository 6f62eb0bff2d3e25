package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
)

// joinClusters finds each cluster's neighbours, and whether they are plain.
func (f *Surface) joinClusters(clusterOf []int32) {
	notches, uses := make([]float64, len(f.Rest)), make([]int32, len(f.Rest))
	for v := range notches {
		notches[v] = math.Inf(1)
		if len(f.shape.trianglesAt(int32(v))) <= mostTriangles {
			notches[v] = f.notchAt(int32(v), uses)
		}
	}
	clusters := f.shape.clusters
	counted, listed := make([]int, len(f.Rest)), make([]int, len(clusters))
	var near []int32
	for i := range clusters {
		c := &clusters[i]
		near = near[:0]
		for _, v := range c.vertices[:c.vertexCount] {
			around := f.shape.trianglesAt(v)
			for _, t := range around[:min(len(around), mostTriangles)] {
				if n := clusterOf[t] - 1; listed[n] <= i {
					near, listed[n] = append(near, n), i+1
				}
			}
		}
		slices.Sort(near)
		c.neighbours = slices.Clone(near)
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
// infinite where the surface is not a disc or half of one. It needs a zero for each vertex, to count in.
func (f *Surface) notchAt(vertex int32, uses []int32) float64 {
	angle, borders := 0.0, 0
	around := f.shape.trianglesAt(vertex)
	for _, t := range around {
		v := f.Triangles[t]
		k := slices.Index(v[:], vertex)
		angle += cornerAngle(f.Rest, v, k)
		uses[v[(k+1)%3]]++
		uses[v[(k+2)%3]]++
	}
	for _, t := range around {
		for _, end := range &f.Triangles[t] {
			if uses[end] == 1 {
				borders++
			} else if uses[end] > 2 {
				angle = math.Inf(1)
			}
			uses[end] = 0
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
