package island

import (
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
)

// fewChanged nodes are set against every other, which takes less time than building a tree.
const fewChanged = 6

// search finds the nodes that may meet one.
type search struct {
	changed []int32 // since the last grouping
	tree    bvh.Tree
	boxes   []geo.AABB
	planes  []int32
	found   []int32
}

// linking is what a node's links depend on, besides its edits.
type linking struct {
	reach   vec.Box
	scripts bool
}

func narrow(b vec.Box) geo.AABB { return geo.AABB{Min: b.Min.Vec3(), Max: b.Max.Vec3()} }

// beginSearch numbers the nodes, and finds those that have changed.
func (g *grouping) beginSearch() {
	g.changed = g.changed[:0]
	for i, n := range g.nodes {
		now := linking{n.reach, n.solid != nil && n.solid.Scripts()}
		n.number, n.unchanged = int32(i), now == n.linked && !n.edits.Stale && (!n.moves() || n.island != nil && !n.island.isStale())
		if !n.unchanged {
			n.linked, g.changed = now, append(g.changed, n.number)
		}
	}
	if len(g.changed) <= fewChanged {
		return
	}
	g.boxes, g.planes = g.boxes[:0], g.planes[:0]
	for _, n := range g.nodes {
		g.boxes = append(g.boxes, narrow(n.reach))
		if n.solid != nil && n.solid.Kind == collide.Plane {
			g.planes = append(g.planes, n.number)
		}
	}
	g.tree.Build(g.boxes, bvh.Options{})
}

// near returns the nodes that may meet one which physics moves, some of them twice.
func (g *grouping) near(n *node) []int32 {
	g.found = g.found[:0]
	switch {
	case len(g.changed) > fewChanged:
		g.found = append(g.tree.Near(narrow(n.reach.Padded(3*partShare*n.size())), g.found), g.planes...)
	case n.unchanged:
		for _, i := range g.changed {
			if !g.nodes[i].moves() { // one that does looks for itself
				g.found = append(g.found, i)
			}
		}
		for _, other := range n.island.nodes {
			g.found = append(g.found, other.number)
		}
	default:
		for i := range g.nodes {
			g.found = append(g.found, int32(i))
		}
	}
	return slices.DeleteFunc(g.found, func(i int32) bool { return i == n.number })
}
