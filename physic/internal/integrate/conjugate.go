package integrate

import "github.com/drape/drape/internal/vec"

// conjugate is the state of a conjugate gradient solve.
type conjugate struct {
	step, residual, direction, product []vec.V
	preconditioner                     []vec.Mat
	chunks                             []rowChunk
}

// rowChunk is one thread's task in a product.
type rowChunk struct {
	body       *Body
	first, end int
}

func (n *Newton) precondition() {
	n.preconditioner, n.chunks = resize(n.preconditioner, len(n.v)), n.chunks[:0]
	for _, b := range n.system.Bodies {
		b.pattern.mirror()
		for i := range b.pattern.rows {
			n.preconditioner[int(b.First)+i] = vec.Diagonal(n.mass[int(b.First)+i]).Plus(n.h*b.reach(n.h), *b.pattern.rows[i].block(int32(i)))
			if i%rowsPerChunk == 0 {
				n.chunks = append(n.chunks, rowChunk{b, i, min(i+rowsPerChunk, len(b.pattern.rows))})
			}
		}
	}
	for _, t := range n.terms {
		for k, v := range t.V[:t.Count] {
			n.preconditioner[v] = n.preconditioner[v].Plus(float64(t.Weight[k]*t.Weight[k]), t.block)
		}
	}
	for i, mass := range n.mass {
		n.preconditioner[i] = n.preconditioner[i].Inverse()
		if mass == 0 {
			n.preconditioner[i] = vec.Mat{}
		}
	}
}

func (n *Newton) multiplyRows(task, _ int) {
	c := n.chunks[task]
	b := c.body
	direction, product, mass := b.ofWide(n.direction), b.ofWide(n.product), n.mass[b.First:]
	scale := n.h * b.reach(n.h)
	for i := c.first; i < c.end; i++ {
		r := &b.pattern.rows[i]
		var sum vec.V
		sum.X, sum.Y, sum.Z = n.system.Kernels.RowTimes(r.columns, r.blocks, direction)
		product[i] = direction[i].Scale(mass[i]).Plus(scale, sum)
	}
}

// multiply sets product to the Hessian times direction, and returns their dot product.
func (n *Newton) multiply() (curvature float64) {
	n.system.Pool.Run(len(n.chunks), n.multiplyJob)
	for i := range n.terms {
		t := &n.terms[i]
		spread(t.Point, n.product, t.block.Apply(sumAt(t.Point, n.direction)))
	}
	for i, d := range n.direction {
		curvature += d.Dot(n.product[i])
	}
	return curvature
}

// solveLinear sets step to the Newton step, until the speed of what is left is under a goal.
func (n *Newton) solveLinear(goal float64) {
	for _, array := range [...]*[]vec.V{&n.step, &n.residual, &n.direction, &n.product} {
		*array = resize(*array, len(n.v))
		clear(*array)
	}
	n.precondition()
	for i, g := range n.gradient {
		n.residual[i] = g.Scale(-1)
	}
	previous := 1.0
	for iteration := range maxConjugates {
		if iteration%4 == 0 && !(n.speedOf(n.residual) > goal) {
			return
		}
		progress := 0.0
		for i, r := range n.residual {
			m := &n.preconditioner[i]
			n.product[i] = m.X.Scale(r.X).Plus(r.Y, m.Y).Plus(r.Z, m.Z)
			progress += r.Dot(n.product[i])
		}
		for i, z := range n.product {
			n.direction[i] = z.Plus(progress/previous, n.direction[i])
		}
		previous = progress
		curvature := n.multiply()
		if !(curvature > 0) {
			return
		}
		length := progress / curvature
		for i, d := range n.direction {
			n.step[i], n.residual[i] = n.step[i].Plus(length, d), n.residual[i].Plus(-length, n.product[i])
		}
	}
}
