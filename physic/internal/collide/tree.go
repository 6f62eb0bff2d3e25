package collide

import (
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// tree is a hierarchy over the groups of a surface's leaves: geo/bvh's shape, with volumes of our own.
type tree struct {
	firstLeaf int32
	active    bool // it has leaves in the scene
	nodes     []node
	groups    []kernel.Sweep

	hierarchy   bvh.Tree
	boxes       []geo.AABB // rough ones, which only shape it
	builtCost   float64
	fits        int  // since its cost was last looked at
	settled     bool // its volumes stand from the last sweep
	fittedStill bool // it was still in that sweep
}

type node struct {
	kernel.Sweep
	child int32 // the first of two, or 0 for a leaf
	last  int32 // the first leaf of the last group under it
}

func (s *Scene) leavesOf(f *Surface) []leaf { return s.leaves[f.firstLeaf:][:len(f.shape.clusters)] }

// searches reports whether any pair of surfaces can collide.
func (s *Scene) searches() (needed bool) {
	for _, a := range s.surfaces {
		for _, b := range s.surfaces {
			needed = needed || a.Kind == Deformable && s.collide(a, b)
		}
	}
	return needed
}

// activate gives leaves to the surfaces, the first time that they need them.
func (s *Scene) activate() {
	if s.leaves != nil || !s.searches() {
		return
	}
	leaves := 0
	for _, f := range s.surfaces {
		if f.swept() {
			leaves += len(f.topology().clusters)
		}
	}
	s.leaves = pages.Reserve[leaf](leaves)
	for _, f := range s.surfaces {
		if !f.swept() {
			continue
		}
		f.active, f.firstLeaf = true, int32(len(s.leaves))
		f.groups = make([]kernel.Sweep, (len(f.shape.clusters)+leavesPerGroup-1)/leavesPerGroup)
		s.addLeaves(f)
		for first := f.firstLeaf; f.Kind == Deformable && first < int32(len(s.leaves)); first += leavesPerChunk {
			s.chunks = append(s.chunks, chunk{first: first, end: min(first+leavesPerChunk, int32(len(s.leaves)))})
		}
	}
	s.bounds, s.cones, s.flat = pages.Make[kernel.Bounds](len(s.leaves)), make([]kernel.Cone, len(s.leaves)), make([]bool, len(s.leaves))
	s.motion.Before, s.motion.After = pages.Make[kernel.Volume](len(s.Start)), pages.Make[kernel.Volume](len(s.Start))
}

// review builds a surface's tree if it has none, or if motion has spoiled it.
func (s *Scene) review(f *Surface) {
	f.fits++
	if f.nodes != nil && f.fits < reviewEvery {
		return
	}
	f.fits, f.boxes = 0, f.boxes[:0]
	for group := range slices.Chunk(s.leavesOf(f), leavesPerGroup) {
		box := vec.EmptyBox()
		for i := range group {
			box.Grow(s.End[vertexAt(group[i].Slot[0])].V())
			box.Grow(s.End[vertexAt(group[i].Slot[group[i].VertexCount-1])].V())
		}
		f.boxes = append(f.boxes, geo.AABB{Min: box.Min.Vec3(), Max: box.Max.Vec3()})
	}
	if f.nodes != nil {
		f.hierarchy.Refit(f.boxes)
		if f.hierarchy.Cost() <= worstGrowth*f.builtCost {
			return
		}
	}
	f.hierarchy.Build(f.boxes, bvh.Options{LeafSize: 1})
	f.builtCost, f.nodes = f.hierarchy.Cost(), slices.Grow(f.nodes[:0], len(f.hierarchy.Nodes))
	for _, n := range f.hierarchy.Nodes {
		if n.Leaf() {
			f.nodes = append(f.nodes, node{last: f.firstLeaf + leavesPerGroup*f.hierarchy.Order[n.First]})
		} else {
			f.nodes = append(f.nodes, node{child: n.First})
		}
	}
}

func (s *Scene) fitTree(task, _ int) {
	f := s.surfaces[task]
	if !f.active || f.settled {
		return
	}
	s.review(f)
	for i := len(f.nodes) - 1; i >= 0; i-- {
		n := &f.nodes[i]
		if n.child == 0 {
			n.Sweep = f.groups[(n.last-f.firstLeaf)/leavesPerGroup]
			continue
		}
		left, right := &f.nodes[n.child], &f.nodes[n.child+1]
		n.Start, n.End, n.last = left.Start.Union(right.Start), left.End.Union(right.End), max(left.last, right.last)
	}
}

func (f *Surface) groupEnd(first int32) int32 {
	return min(first+leavesPerGroup, f.firstLeaf+int32(len(f.shape.clusters)))
}

// around returns the sweep of some leaves.
func around(leaves []kernel.Bounds) (all kernel.Sweep) {
	for i := range leaves {
		all = kernel.Sweep{Start: all.Start.Union(leaves[i].Start), End: all.End.Union(leaves[i].End)}
	}
	return all
}

// overlapping appends the first leaf of each of a surface's groups, from a least one up, that a grown sweep meets.
func (f *Surface) overlapping(query *kernel.Sweep, least int32, found []int32) []int32 {
	var stack [bvh.MaxDepth + 2]int32
	for depth := 1; depth > 0; {
		depth--
		n := &f.nodes[stack[depth]]
		switch {
		case n.last < least || !query.Meets(&n.Sweep):
		case n.child == 0:
			found = append(found, n.last)
		default:
			stack[depth], stack[depth+1] = n.child+1, n.child
			depth += 2
		}
	}
	return found
}
