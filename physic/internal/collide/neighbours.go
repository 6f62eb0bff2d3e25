package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/vec"
)

// join finds each cluster's neighbours, and whether they are plain.
func (t *topology) join(notches []float32) {
	at := buckets.Collect(len(notches), func(add func(int32, int32)) {
		for i := range t.clusters {
			for _, v := range t.clusters[i].vertices[:t.clusters[i].VertexCount] {
				add(v, int32(i))
			}
		}
	})
	notched, listed := make([]float32, len(t.clusters)), make([]int32, len(t.clusters))
	for i := range t.clusters {
		c := &t.clusters[i]
		for _, v := range c.vertices[:c.VertexCount] {
			if len(at.At(v)) > mostClusters {
				notches[v] = math.Pi
			}
			notched[i] += notches[v]
		}
	}
	t.neighbours = buckets.Reserve[int32](len(t.clusters), 10*len(t.clusters))
	var near []int32
	for i := range int32(len(t.clusters)) {
		c, notch := &t.clusters[i], float32(0)
		near = near[:0]
		for _, v := range c.vertices[:c.VertexCount] {
			around := at.At(v)
			for _, n := range around[:min(len(around), mostClusters)] {
				if listed[n] <= i {
					near, listed[n], notch = append(near, n), i+1, notch+notched[n]
				}
			}
		}
		slices.Sort(near)
		t.neighbours.Append(near)
		c.plain = notch < mostNotch || t.notchOf(near, notches) < mostNotch // the quick sum has some vertices twice
	}
}

// notchOf sums the notches of some clusters, with each vertex once.
func (t *topology) notchOf(clusters []int32, notches []float32) (sum float32) {
	var notched []int32
	for _, n := range clusters {
		for _, v := range t.clusters[n].vertices[:t.clusters[n].VertexCount] {
			if notches[v] > 0 && sum < mostNotch && !slices.Contains(notched, v) {
				notched, sum = append(notched, v), sum+notches[v]
			}
		}
	}
	return sum
}

// notchesOf returns each vertex's [corner.Notch].
func notchesOf(table *corner.Table, rest []vec.Packed) []float32 {
	notches := make([]float32, len(rest))
	for _, v := range table.Triangles {
		a, b, c := rest[v[1]].Sub(rest[v[0]]), rest[v[2]].Sub(rest[v[1]]), rest[v[0]].Sub(rest[v[2]])
		first, second := roughAngle(a, c.Scale(-1)), roughAngle(b, a.Scale(-1))
		notches[v[0]] += first
		notches[v[1]] += second
		notches[v[2]] += math.Pi - first - second
	}
	for v, borders := range table.Borders(len(rest)) {
		notches[v] = float32(corner.Notch(borders, float64(notches[v])))
	}
	return notches
}

// roughAngle returns that between two vectors, to 0.0001 (Abramowitz and Stegun, 4.4.45).
func roughAngle(a, b vec.Packed) float32 {
	cos := float64(a.Dot(b)) / math.Sqrt(float64(a.Dot(a))*float64(b.Dot(b))+math.SmallestNonzeroFloat64)
	x := math.Abs(cos)
	acute := math.Sqrt(math.Abs(1-x)) * (1.5707288 + x*(-0.2121144+x*(0.0742610-0.0187293*x)))
	return float32(math.Pi/2 - math.Copysign(math.Pi/2-acute, cos))
}
