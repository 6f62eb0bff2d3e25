package constraint

import (
	"container/heap"
	"math"
	"slices"

	"github.com/drape/drape/physic/internal/element"
)

// tether keeps a vertex within reach of the fixed vertex that is nearest along the cloth.
type tether struct {
	vertex, pin int32
	length      float64 // m
}

// tetherQueue is a heap of tethers, the shortest first.
type tetherQueue []tether

func (q *tetherQueue) Len() int           { return len(*q) }
func (q *tetherQueue) Less(i, j int) bool { return (*q)[i].length < (*q)[j].length }
func (q *tetherQueue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *tetherQueue) Push(t any)         { *q = append(*q, t.(tether)) }
func (q *tetherQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// Tethers is all of a cloth's.
type Tethers []tether

// NewTethers finds the tethers by Dijkstra's search over the triangles. Where it can, it
// unfolds a triangle and goes straight across, since a path along edges is up to
// 8% too long to hold anything.
func NewTethers(triangles []element.Triangle, fixed []bool) (tethers Tethers) {
	around := make([][]int32, len(fixed))
	for i, t := range triangles {
		for _, v := range t.V {
			around[v] = append(around[v], int32(i))
		}
	}
	var queue tetherQueue
	for v, fixed := range fixed {
		if fixed {
			queue = append(queue, tether{int32(v), int32(v), 0})
		}
	}
	done := make([]*tether, len(around))
	for len(queue) > 0 {
		from := heap.Pop(&queue).(tether)
		if done[from.vertex] != nil {
			continue
		}
		done[from.vertex] = &from
		if from.length > 0 {
			tethers = append(tethers, from)
		}
		for _, i := range around[from.vertex] {
			queue.extend(from, &triangles[i], done)
		}
	}
	return tethers
}

// extend offers tethers to a triangle's other corners, through one that is done.
func (q *tetherQueue) extend(from tether, t *element.Triangle, done []*tether) {
	a := slices.Index(t.V[:], from.vertex)
	for turn := 1; turn <= 2; turn++ {
		b, c := (a+turn)%3, (a+2*turn)%3
		if done[t.V[c]] != nil {
			continue
		}
		length := from.length + t.Side(b)
		if other := done[t.V[b]]; other != nil && other.pin == from.pin {
			length = min(length, acrossTriangle(from.length, other.length, t.Side(c), t.Side(b), t.Side(a)))
		}
		heap.Push(q, tether{t.V[c], from.pin, length})
	}
}

// acrossTriangle returns the distance to corner C from a source that is toA from
// A and toB from B, beyond side AB. It is infinite if the line misses that side.
func acrossTriangle(toA, toB, ab, ac, bc float64) float64 {
	apex := func(fromA, fromB float64) (along, off float64) {
		along = (fromA*fromA - fromB*fromB + ab*ab) / (2 * ab)
		return along, math.Sqrt(max(0, fromA*fromA-along*along))
	}
	sourceAlong, sourceOff := apex(toA, toB)
	cornerAlong, cornerOff := apex(ac, bc)
	if crossing := sourceAlong + (cornerAlong-sourceAlong)*sourceOff/(sourceOff+cornerOff); !(0 <= crossing && crossing <= ab) {
		return math.Inf(1)
	}
	return math.Hypot(cornerAlong-sourceAlong, sourceOff+cornerOff)
}

// Constrain adds the tethers to a set.
func (tethers Tethers) Constrain(b *Body, set *Set) {
	for _, t := range tethers {
		set.MaxDistances = append(set.MaxDistances, MaxDistance{
			Point:  Point{V: [4]int32{b.First + t.vertex, b.First + t.pin}, Weight: [4]float32{1, -1}, Count: 2},
			Length: float32(t.length * tetherSlack), MaxForce: Unlimited, Give: float32(tetherGive * b.Model.Spacing), Recovery: recoverySpeed,
		})
	}
}
