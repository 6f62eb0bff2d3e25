package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/cholesky"
	"github.com/drape/drape/physic/internal/kernel"
)

// aggregates are the coarse space of the two-level preconditioner: groups of nodes, each of which
// moves rigidly. Two coarse nodes for each, its velocity and its spin, are numbered after the fine ones.
type aggregates struct {
	of    []int32 // per fine node, the first of its coarse nodes
	first []int32 // per aggregate its first fine node, and then the number of those
	arm   []vec.V // m, per fine node, from its aggregate's middle
	both  []vec.V // per node of either level
}

// group makes aggregates of the runs that [model.Order] keeps compact. Each node of a free body is one by itself.
func (a *aggregates) group(s *System, nodes int) {
	a.first = a.first[:0]
	for _, b := range s.Bodies {
		for v := 0; v < len(b.Model.Size); v += kernel.Lanes {
			a.first = append(a.first, b.First+int32(v))
		}
	}
	for node := len(s.X); node <= nodes; node++ {
		a.first = append(a.first, int32(node))
	}
	a.of, a.arm, a.both = resize(a.of, nodes), resize(a.arm, nodes), resize(a.both, nodes+2*(len(a.first)-1))
	for i, end := range a.first[1:] {
		for node := a.first[i]; node < end; node++ {
			a.of[node] = int32(nodes + 2*i)
		}
	}
}

// coarsen adds the coarse nodes to a graph, and moves the edges between aggregates to them.
func (a *aggregates) coarsen(used []bool, edges [][2]int32) ([]bool, [][2]int32) {
	for len(used) < len(a.both) {
		used = append(used, false)
	}
	for k, e := range edges {
		if i, j := a.of[e[0]], a.of[e[1]]; i != j {
			edges[k] = [2]int32{i, j}
			edges = append(edges, [2]int32{i + 1, j}, [2]int32{i, j + 1}, [2]int32{i + 1, j + 1})
		}
	}
	for node, coarse := range a.of {
		if used[node] && !used[coarse] {
			used[coarse], used[coarse+1], edges = true, true, append(edges, [2]int32{coarse, coarse + 1})
		}
	}
	return used, edges
}

// measure finds the arms in a shape.
func (a *aggregates) measure(x []vec.V) {
	for i, end := range a.first[1:] {
		own := x[a.first[i]:end]
		middle := vec.BoxOf(own).Center()
		for k, p := range own {
			a.arm[int(a.first[i])+k] = p.Sub(middle)
		}
	}
}

// turnRows returns a block whose forces are turned into torques about the other end of an arm.
func turnRows(m *vec.Mat, arm vec.V) vec.Mat {
	return vec.Mat{X: arm.Cross(m.X), Y: arm.Cross(m.Y), Z: arm.Cross(m.Z)}
}

// turnColumns returns a block that takes a spin about the other end of an arm, in place of a velocity.
func turnColumns(m *vec.Mat, arm vec.V) vec.Mat {
	return vec.Mat{X: m.Z.Scale(arm.Y).Plus(-arm.Z, m.Y), Y: m.X.Scale(arm.Z).Plus(-arm.X, m.Z), Z: m.Y.Scale(arm.X).Plus(-arm.Y, m.X)}
}

// members returns the range of fine nodes that a coarse node moves.
func (a *aggregates) members(coarse int32) (first, end int32) {
	i := coarse - int32(len(a.of))
	return a.first[i/2], a.first[i/2+1]
}

// project adds a fine block's part in a coarse row of the Galerkin product.
func (a *aggregates) project(r *cholesky.Row, row, column int32, block vec.Mat) {
	moves, turns := r.Holds(a.of[column]), r.Holds(a.of[column]+1)
	if r.Node > a.of[row] && (moves || turns) {
		block = turnRows(&block, a.arm[row])
	}
	if moves {
		r.Add(a.of[column], &block, 0)
	}
	if turns {
		block = turnColumns(&block, a.arm[column])
		r.Add(a.of[column]+1, &block, 0)
	}
}

// restrict returns some impulses, followed by their sums and torques on the aggregates.
func (a *aggregates) restrict(impulses []vec.V, free []bool) []vec.V {
	clear(a.both[copy(a.both, impulses):])
	for node, coarse := range a.of {
		if free[node] {
			a.both[coarse], a.both[coarse+1] = a.both[coarse].Add(impulses[node]), a.both[coarse+1].Add(a.arm[node].Cross(impulses[node]))
		}
	}
	return a.both
}

// prolong sums the velocities of both levels.
func (a *aggregates) prolong(v []vec.V, free []bool) {
	for node, coarse := range a.of {
		if free[node] {
			v[node] = a.both[node].Add(a.both[coarse]).Add(a.both[coarse+1].Cross(a.arm[node]))
		}
	}
}
