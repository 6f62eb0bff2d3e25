package bvh

import (
	"math"
	"unsafe"

	"github.com/drape/drape/geo"
)

// Ray returns the first point at which a ray meets either side of the surface,
// if it is within a distance, which may be infinite.
func (s *Surface) Ray(ray geo.Ray, within float32) (hit Hit, found bool) {
	nodes := s.Tree.Nodes
	if len(nodes) == 0 {
		return hit, false
	}
	var walk rayWalk
	walk.start(ray, within)
	for leaf := walk.nextLeaf(nodes); leaf != nil; leaf = walk.nextLeaf(nodes) {
		for slot := leaf.First; slot < leaf.First+leaf.Count; slot++ {
			if distance, weights, ok := s.corners(slot).Intersect(ray); ok && distance <= within {
				hit.Triangle, hit.Weights, hit.Distance, found = int(slot), weights, distance, true
				within, walk.limit = distance, rank(distance)
			}
		}
	}
	if found {
		hit.Triangle, hit.Point = int(s.Tree.Order[hit.Triangle]), ray.At(hit.Distance)
	}
	return hit, found
}

// rank orders distances that are not negative as integers, and puts negative ones below them.
func rank(distance float32) int32 { return int32(math.Float32bits(distance)) }

// rankSlack widens a box by more ranks than rounding can narrow it.
const rankSlack = 8

// slab is what a ray needs to cut a box along one axis.
type slab struct {
	near, far             uint8 // which of a box's six numbers it meets first and last
	nearOrigin, farOrigin float32
	inverse               float32
}

// rayWalk visits the leaves along a ray, nearer children first.
type rayWalk struct {
	slabs [3]slab
	limit int32
	top   int
	stack [MaxDepth]struct{ node, entry int32 }
}

func (w *rayWalk) start(ray geo.Ray, within float32) {
	const inf = math.MaxFloat32
	for k, speed := range ray.Direction {
		origin := ray.Origin[k]
		s := slab{near: uint8(k), far: uint8(k + 3), nearOrigin: origin, farOrigin: origin, inverse: 1 / speed}
		if s.inverse > inf || s.inverse < -inf {
			// A ray that runs along a box's face is inside it, and must not meet 0 times infinity.
			s.inverse = float32(math.Inf(1))
			s.nearOrigin, s.farOrigin = math.Nextafter32(origin, inf), math.Nextafter32(origin, -inf)
		} else if speed < 0 {
			s.near, s.far = s.far, s.near
		}
		w.slabs[k] = s
	}
	w.limit, w.top = rank(min(max(within, 0), inf)), 1
}

// cut returns the ranks at which the ray enters and leaves the slab of a node.
func (s *slab) cut(node *Node) (entry, exit int32) {
	planes := (*[8]float32)(unsafe.Pointer(node))
	return rank((planes[s.near&7] - s.nearOrigin) * s.inverse), rank((planes[s.far&7]-s.farOrigin)*s.inverse + 0)
}

// enter returns the rank at which the ray enters a node, and whether it does so in reach.
func (w *rayWalk) enter(node *Node) (entry int32, met bool) {
	x0, x1 := w.slabs[0].cut(node)
	y0, y1 := w.slabs[1].cut(node)
	z0, z1 := w.slabs[2].cut(node)
	entry = max(x0, y0, z0, 0) - rankSlack
	return entry, entry <= min(x1, y1, z1, w.limit)
}

// nextLeaf returns the next leaf in reach, or nil.
func (w *rayWalk) nextLeaf(nodes []Node) *Node {
	for w.top > 0 {
		w.top--
		if w.stack[w.top].entry > w.limit {
			continue
		}
		if leaf := w.descend(nodes, &nodes[w.stack[w.top].node]); leaf != nil {
			return leaf
		}
	}
	return nil
}

func (w *rayWalk) descend(nodes []Node, node *Node) *Node {
	for !node.Leaf() {
		near, far := node.First, node.First+1
		nearEntry, metNear := w.enter(&nodes[near])
		farEntry, metFar := w.enter(&nodes[far])
		switch {
		case metNear && metFar:
			if farEntry < nearEntry {
				near, far, farEntry = far, near, nearEntry
			}
			w.stack[w.top].node, w.stack[w.top].entry = far, farEntry
			w.top++
		case metFar:
			near = far
		case !metNear:
			return nil
		}
		node = &nodes[near]
	}
	return node
}
