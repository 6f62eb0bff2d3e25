package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/pool"
)

// conjugate is the state of a conjugate gradient solve.
type conjugate struct {
	step, residual, direction, product, preconditioned []vec.V

	tasks                  []rowTask
	finishJob, multiplyJob pool.Job
}

// rowTask is some rows of a body's Hessian, for one thread.
type rowTask struct {
	body       *Body
	first, end int32
}

func (n *Newton) listRowTasks() {
	n.tasks = n.tasks[:0]
	for _, b := range n.system.Bodies {
		for first, rows := 0, len(b.Model.Size); first < rows; first += taskRows {
			n.tasks = append(n.tasks, rowTask{b, int32(first), int32(min(first+taskRows, rows))})
		}
	}
}

// assemble finds the bodies' Hessians where the cost was last taken.
func (n *Newton) assemble() {
	for _, b := range n.system.Bodies {
		clear(b.hessian.stretch.entries)
		n.addHessian(n.system, b, b.ofWide(n.shape), n.h*b.reach(n.h))
	}
	n.system.Pool.Run(len(n.tasks), n.finishJob)
}

func (n *Newton) finishRows(task, _ int) {
	t := n.tasks[task]
	t.body.hessian.finish(t.first, t.end, n.mass[t.body.First:])
}

func (n *Newton) multiplyRows(task, _ int) {
	t, k := n.tasks[task], n.system.Kernels
	b, h := t.body, t.body.hessian
	direction, product := b.ofWide(n.direction), b.ofWide(n.product)[t.first:t.end]
	k.BlockRows(product, h.stretch.starts[t.first:], h.stretch.columns, h.stretch.entries, direction)
	if b.Material.Bend > 0 {
		k.ScalarRows(product, h.bending.starts[t.first:], h.bending.columns, h.bending.entries, direction, direction[t.first:], n.h*b.reach(n.h)*b.Material.Bend)
	}
}

// multiply sets product to the Hessian times direction.
func (n *Newton) multiply() {
	n.system.Pool.Run(len(n.tasks), n.multiplyJob)
	for i := range n.inertias {
		node := len(n.system.X) + i
		n.product[node] = n.inertias[i].Times(n.direction[node])
	}
	for i := range n.terms {
		t := &n.terms[i]
		t.spread(n.product, t.block.Times(t.at(n.direction)))
	}
}

func dot(a, b []vec.V) (sum float64) {
	b = b[:len(a)]
	for i := range a {
		sum += a[i].Dot(b[i])
	}
	return sum
}

// startLinear starts the search for a Newton step from zero.
func (n *Newton) startLinear() {
	for _, array := range [...]*[]vec.V{&n.step, &n.residual, &n.direction, &n.product, &n.preconditioned} {
		*array = resize(*array, len(n.v))
		clear(*array)
	}
	for i, g := range n.gradient {
		n.residual[i] = g.Neg()
	}
}

// solveLinear improves the step for some iterations, and reports whether the speed of what is left came under a goal.
func (n *Newton) solveLinear(goal float64, iterations int) bool {
	previous := 0.0
	for iteration := 0; iteration < iterations && !pool.Closed(n.system.Done); iteration++ {
		n.precondition(n.preconditioned, n.residual)
		progress, kept := dot(n.residual, n.preconditioned), 0.0
		if iteration > 0 {
			kept = progress / previous
		}
		for i, z := range n.preconditioned {
			n.direction[i] = z.Plus(kept, n.direction[i])
		}
		n.multiply()
		curvature := dot(n.direction, n.product)
		if !(curvature > 0) {
			return false
		}
		length := progress / curvature
		for i, d := range n.direction {
			n.step[i], n.residual[i] = n.step[i].Plus(length, d), n.residual[i].Plus(-length, n.product[i])
		}
		if n.speedOf(n.residual) <= goal {
			return true
		}
		previous = progress
	}
	return false
}
