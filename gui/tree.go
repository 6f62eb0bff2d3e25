package gui

import (
	"fmt"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/drape/drape/geo/bvh"
)

func (p *Panel) treeTab() {
	show, tree := &p.model.Display.BVH, p.model.Status.Tree
	p.heading("Bounding volume hierarchy")
	p.check("Show boxes", &show.On, "Of the selected body. They follow it as it moves.")
	if tree == nil || len(tree.Nodes) == 0 {
		return
	}
	p.secondColumn()
	p.check("Levels above too", &show.Above, "Every level from the root down to this one, each in its own colour.")
	depth := tree.Depth()
	if level := min(int(show.Level), depth-1); p.whole("Level", &level, depth-1, "the root", "") {
		show.Level, show.On = int32(level), true
	}

	p.heading("Split")
	var names []string
	for _, split := range bvh.Splits() {
		names = append(names, split.String())
	}
	if i, picked := p.choose("Strategy", show.Split.String(), names, "How a node's triangles are divided between its children."); picked {
		show.Split, show.Node = bvh.Splits()[i], 0
	}
	p.fact("Triangles", strconv.Itoa(len(tree.Order)))
	p.fact("Nodes", fmt.Sprintf("%d, of which %d are leaves", len(tree.Nodes), (len(tree.Nodes)+1)/2))
	p.fact("Depth", fmt.Sprintf("%d levels", depth))
	p.fact("SAH cost", fmt.Sprintf("%.1f tests for a random ray", tree.Cost()))
	if p.button("Rebuild now", true) {
		show.Node = 0
		p.command(Command{Kind: RebuildTree})
	}
	p.tip("The boxes are refitted every frame, and the tree is rebuilt once motion has made it costly.")
	p.node(show, tree)
}

func (p *Panel) node(show *BVH, tree *bvh.Tree) {
	p.heading("Node")
	if show.Node >= len(tree.Nodes) {
		show.Node = 0
	}
	if p.check("Highlight its triangles", &show.Inspect, "The tree keeps its shape meanwhile. Click the body to go to the node under the pointer.") {
		show.On = show.On || show.Inspect
	}
	node := tree.Nodes[show.Node]
	for i, way := range []struct {
		label string
		to    int
		open  bool
	}{
		{"Parent", tree.Parent(show.Node), show.Node > 0},
		{"Left child", int(node.First), !node.Leaf()},
		{"Right child", int(node.First) + 1, !node.Leaf()},
	} {
		if i > 0 {
			imgui.SameLine()
		}
		if p.button(way.label, way.open) {
			show.On, show.Inspect, show.Node, show.Level = true, true, way.to, int32(tree.Level(way.to))
		}
	}
	size := node.Box.Size()
	p.fact("Node", fmt.Sprintf("%d, at level %d", show.Node, tree.Level(show.Node)))
	p.fact("Holds", fmt.Sprintf("%d triangles", len(tree.Primitives(show.Node))))
	p.fact("Size", fmt.Sprintf("%s × %s × %s m", short(size[0]), short(size[1]), short(size[2])))
}
