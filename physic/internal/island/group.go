package island

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/internal/unionfind"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/rigid"
)

// node is a body, as grouping sees it. Bodies that physics moves are each in one island. A
// scripted body joins every island that it may meet, and ties none of them together.
type node struct {
	member *member // one or the other
	solid  *solid
	edits  *body.Edits

	number int32   // its place in the world's list
	island *island // nil if it is scripted, or new
	box    vec.Box // round it between frames
	reach  vec.Box // round all that it may touch in this frame

	linked    linking // at the last grouping
	unchanged bool    // since then
	resting   bool    // its reach is that of a body asleep
}

// grouping is the world's bodies as a graph, and scratch space for finding its parts.
type grouping struct {
	nodes []*node // the deformable ones first

	sets  unionfind.Sets
	links []link
	search
	group []*node
	spare []*island
}

// link puts a node in the island of a root.
type link struct{ root, node int32 }

func (n *node) moves() bool { return n.member != nil || n.solid.Free() }

func (n *node) filter() *rigid.Filter {
	if n.member != nil {
		return &n.member.Surface.Filter
	}
	return &n.solid.Motion.Filter
}

// size is the body's, in m.
func (n *node) size() float64 {
	if n.member != nil {
		return n.member.Model.Extent
	}
	return n.solid.Size()
}

// measure finds the box round a body that physics moves, with the gap that it keeps.
func (n *node) measure() {
	if n.member != nil {
		n.enclose(n.member.Box())
	} else {
		n.box = n.solid.Box()
	}
}

// enclose sets a member's box from the box round its vertices.
func (n *node) enclose(vertices vec.Box) { n.box = vertices.Padded(2 * n.member.Radius) }

// predict guesses what a body may reach in a frame.
func (n *node) predict(frame motion.Interval, gravity vec.V) {
	if n.solid != nil {
		n.reach = n.solid.Swept(frame, gravity)
	} else {
		rested := n.resting
		n.resting = n.edits.Rested && !n.edits.Stale && !n.edits.Disturbed && n.island.Quiet > 0
		if rested && n.resting {
			return
		}
		if n.island == nil || n.edits.Stale || n.edits.Disturbed {
			n.measure()
		}
		speeds, fall := n.member.speeds(), gravity.Scale(frame.Length)
		n.reach = n.box.Union(vec.Box{Min: n.box.Min.Plus(frame.Length, speeds.Min.Add(fall)), Max: n.box.Max.Plus(frame.Length, speeds.Max.Add(fall))})
	}
	if n.moves() {
		n.reach = n.reach.Padded(joinShare * n.size())
	}
}

// extendReach takes in wherever bodies went beyond their reach, and reports whether any did.
func (w *World) extendReach() (extended bool) {
	for _, n := range w.nodes {
		if whole := n.reach.Union(n.box); n.moves() && n.island.advanced && whole != n.reach {
			n.reach, extended = whole, true
		}
	}
	return extended && len(w.nodes) > 1
}

// meets reports whether a body that physics moves belongs in one island with another. Bodies that are in one
// already must part by some way, so that islands are seldom made again. A still body does no harm, and joins early.
func (n *node) meets(other *node) bool {
	if other.moves() && n.island != other.island && !n.reach.Overlaps(other.reach) || n.filter().Excludes(other.filter()) {
		return false
	}
	margin := 0.0
	if n.island != nil && (n.island == other.island || !other.moves() && slices.Contains(n.island.scripted, other)) {
		margin += partShare * n.size()
	}
	if !other.moves() && !other.solid.Scripts() {
		margin += partShare * n.size()
	}
	reach := n.reach.Padded(margin)
	if other.solid == nil || other.solid.Kind != collide.Plane {
		return reach.Overlaps(other.reach)
	}
	poses := other.solid.Step
	return min(poses[0].Inverse().Enclose(reach).Min.Y, poses[1].Inverse().Enclose(reach).Min.Y) <= other.solid.Margin
}

// link lists each island's nodes, in order.
func (g *grouping) link(solids map[constraint.Carrier]*solid) {
	g.sets.Reset(len(g.nodes))
	g.links = g.links[:0]
	g.beginSearch()
	for _, n := range g.nodes {
		if !n.moves() {
			n.island = nil
			continue
		}
		g.links = append(g.links, link{n.number, n.number})
		for _, i := range g.near(n) {
			switch other := g.nodes[i]; {
			case !n.meets(other):
			case other.moves():
				g.sets.Join(n.number, i)
			default:
				g.links = append(g.links, link{n.number, i})
			}
		}
		if n.member != nil {
			n.member.Pins.Carriers(func(c constraint.Carrier) {
				if s := solids[c]; s.Free() {
					g.sets.Join(n.number, s.number)
				}
			})
			g.joinTacks(n, solids)
		}
	}
	for i := range g.links {
		g.links[i].root = g.sets.Find(g.links[i].root)
	}
	slices.SortFunc(g.links, func(a, b link) int { return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.node, b.node)) })
	g.links = slices.Compact(g.links)
}

// joinTacks puts a cloth in one island with whatever moves and is tacked to it.
func (g *grouping) joinTacks(n *node, solids map[constraint.Carrier]*solid) {
	for _, t := range n.member.Tacks {
		switch {
		case !t.Holds():
		case t.Soft != nil:
			g.sets.Join(n.number, int32(slices.IndexFunc(g.nodes, func(other *node) bool { return other.member.Deformable == t.Soft })))
		case t.Rigid.Free():
			g.sets.Join(n.number, solids[t.Rigid].number)
		}
	}
}

// regroup brings the islands up to date with what each body may reach. An island
// that is broken up after it has been through this frame goes back to its start.
func (w *World) regroup() {
	w.link(w.solids)
	old := w.islands
	w.islands, w.spare = w.spare[:0], old
	for links := w.links; len(links) > 0; {
		w.group = w.group[:0]
		root := links[0].root
		for ; len(links) > 0 && links[0].root == root; links = links[1:] {
			w.group = append(w.group, w.nodes[links[0].node])
		}
		is := w.nodes[root].island
		if is == nil || is.isStale() || !slices.Equal(is.nodes, w.group) {
			is = w.merge(slices.Clone(w.group))
		}
		w.islands = append(w.islands, is)
	}
	clear(old)
	for _, n := range w.nodes {
		n.edits.Stale = false
	}
}

func (is *island) isStale() bool {
	return is.stale || slices.ContainsFunc(is.nodes, func(n *node) bool { return n.edits.Stale })
}

// merge makes an island of some bodies, with what it can keep of those that they were in.
func (w *World) merge(nodes []*node) *island {
	var worlds []*rigid.World
	var legacies []collide.Legacy
	step, held, seen := math.Inf(1), false, map[*island]bool{nil: true}
	for _, n := range nodes {
		if from := n.island; !seen[from] {
			from.dissolve()
			seen[from], step, held = true, min(step, from.Step), held || from.Held
			worlds, legacies = append(worlds, &from.rigids.World), append(legacies, from.legacy)
		}
	}
	is := w.assemble(nodes)
	is.rigids.World.Inherit(worlds)
	is.Step, is.Held, is.inherited = min(step, is.Step), held, legacies
	return is
}

// dissolve takes an island back to the frame's start, and keeps its contacts for those that take its bodies.
func (is *island) dissolve() {
	if is.dissolved {
		return
	}
	is.rewind()
	if is.placed && !is.isStale() {
		is.legacy = is.contact.Legacy()
	}
	is.stale, is.dissolved = true, true
}
