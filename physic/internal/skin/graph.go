package skin

import (
	"container/heap"
	"math"
	"slices"

	"github.com/drape/drape/internal/buckets"
)

// Edge joins two vertices of a [Graph].
type Edge struct {
	V      [2]int32
	Length float64 // m
}

// Graph measures distances along a mesh, so that parts which only lie near each other are far apart.
type Graph struct {
	neighbours buckets.Lists[visit]
	best       []float64 // per vertex; infinite between searches
}

type visit struct {
	vertex   int32
	distance float64 // m
}

// NewGraph returns the graph of some edges, which may repeat.
func NewGraph(vertices int, edges []Edge) *Graph {
	return &Graph{buckets.Collect(vertices, func(add func(int32, visit)) {
		for _, e := range edges {
			add(e.V[0], visit{e.V[1], e.Length})
			add(e.V[1], visit{e.V[0], e.Length})
		}
	}), slices.Repeat([]float64{math.Inf(1)}, vertices)}
}

// within returns the sources and the vertices less than a radius from them, the nearest first, by Dijkstra's search.
func (g *Graph) within(radius float64, sources ...int32) (found []visit) {
	var queue visitQueue
	offer := func(v visit) {
		if v.distance < g.best[v.vertex] {
			g.best[v.vertex] = v.distance
			heap.Push(&queue, v)
		}
	}
	for _, v := range sources {
		offer(visit{v, 0})
	}
	for len(queue) > 0 {
		from := heap.Pop(&queue).(visit)
		if from.distance > g.best[from.vertex] {
			continue
		}
		found = append(found, from)
		for _, to := range g.neighbours.At(from.vertex) {
			if distance := from.distance + to.distance; distance < radius {
				offer(visit{to.vertex, distance})
			}
		}
	}
	for _, v := range found {
		g.best[v.vertex] = math.Inf(1)
	}
	return found
}

// visitQueue is a heap, the nearest first.
type visitQueue []visit

func (q *visitQueue) Len() int           { return len(*q) }
func (q *visitQueue) Less(i, j int) bool { return (*q)[i].distance < (*q)[j].distance }
func (q *visitQueue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *visitQueue) Push(v any)         { *q = append(*q, v.(visit)) }
func (q *visitQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
