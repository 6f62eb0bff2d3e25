package demo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/gui"
)

// showsTree reports whether an actor's hierarchy is among those drawn.
func (s *stage) showsTree(a *actor) bool {
	if s.focus != nil {
		return a == s.focus
	}
	return a.deforms() || !a.plane && !slices.ContainsFunc(s.actors, (*actor).deforms)
}

// treeDepth returns the levels in the deepest hierarchy on show.
func (s *stage) treeDepth(show gui.BVH) (depth int) {
	for _, a := range s.actors {
		if show.On && s.showsTree(a) {
			depth = max(depth, a.tree(show.Split, show.Inspect).Tree.Depth())
		}
	}
	return depth
}

func (s *stage) showTree(a *actor, show gui.BVH) {
	var marked []int32
	if show.On && s.showsTree(a) {
		tree := &a.tree(show.Split, show.Inspect).Tree
		addLevels(&s.lines, tree, a.mesh.Transform(), show)
		if show.Inspect && show.Node < len(tree.Nodes) {
			marked = tree.Primitives(show.Node)
			addBox(&s.lines, tree.Nodes[show.Node].Box, a.mesh.Transform(), mgl32.Vec3{0.05, 0.05, 0.05})
		}
	}
	a.drawn.Highlight(marked)
}

// addLevels includes leaves above the level, so that the boxes always cover the mesh.
func addLevels(lines *geo.DebugLines, tree *bvh.Tree, pose geo.Transform, show gui.BVH) {
	tree.Walk(func(node, level int) bool {
		if show.Above || level == int(show.Level) || tree.Nodes[node].Leaf() {
			addBox(lines, tree.Nodes[node].Box, pose, gui.LevelColor(level))
		}
		return level < int(show.Level)
	})
}

func addBox(lines *geo.DebugLines, box geo.AABB, pose geo.Transform, color mgl32.Vec3) {
	if pose == (geo.Transform{}) {
		lines.Box(box, color)
		return
	}
	pose.Translation = pose.Apply(box.Center())
	lines.OrientedBox(box.Size(), pose, color)
}

// addNormals draws a hair on each triangle, or on an even share of very many.
func addNormals(lines *geo.DebugLines, mesh *geo.Mesh) {
	const mostHairs = 20000
	length := float32(1.5 * math.Sqrt(mesh.Area()/float64(min(len(mesh.Triangles), mostHairs))))
	pose := mesh.Transform()
	for i := 0; i < len(mesh.Triangles); i += 1 + len(mesh.Triangles)/mostHairs {
		t := mesh.Triangle(i)
		middle := t.At(mgl32.Vec3{1, 1, 1}.Mul(1.0 / 3))
		lines.Line(pose.Apply(middle), pose.Apply(middle.Add(t.Normal().Mul(length))), mgl32.Vec3{0.1, 0.35, 0.95})
	}
}
