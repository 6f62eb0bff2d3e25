package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// evaluator finds a body's energy and its derivatives in float64, on a system's threads.
type evaluator struct {
	gradientJob, hessianJob, bendingJob, overstretchJob pool.Job
	room                                                []expansions // for each worker
	bendingEnergy                                       []float64    // J, for each task

	on     *System
	body   *Body
	colour []*chunk
	at     element.Evaluation
	expander
}

// aim picks a body, a shape and a multiple of the material, and returns the kernels for the body's elements.
func (e *evaluator) aim(s *System, b *Body, at element.Evaluation, scale float64) *kernel.Expansions {
	if e.gradientJob == nil {
		e.gradientJob, e.hessianJob, e.bendingJob, e.overstretchJob = e.chunkGradient, e.chunkHessian, e.bendRows, e.chunkOverstretch
	}
	e.on, e.body, e.at, e.room = s, b, at, resize(e.room, s.Pool.Threads())
	e.expander = expander{material: &b.Material, scale: scale, x: at.X}
	if len(b.Model.Tets) > 0 {
		return &s.Kernels.WideTets
	}
	return &s.Kernels.WideMembranes
}

func (e *evaluator) eachChunk(job pool.Job) {
	for _, e.colour = range e.body.hessian.colours {
		e.on.Pool.Run(len(e.colour), job)
	}
}

// addGradient adds that of a body's energy in a shape, and returns the energy. The gradient must start as zero.
func (e *evaluator) addGradient(s *System, b *Body, x, gradient []vec.V) (energy float64) {
	e.expand = e.aim(s, b, element.Evaluation{X: x, Gradient: gradient}, 1).Gradient
	if b.Material.Bend > 0 && b.hessian.quadratic {
		e.bendingEnergy = resize(e.bendingEnergy, (len(x)+taskRows-1)/taskRows)
		s.Pool.Run(len(e.bendingEnergy), e.bendingJob)
		for _, part := range e.bendingEnergy {
			energy += part
		}
	}
	e.eachChunk(e.gradientJob)
	for _, colour := range b.hessian.colours {
		for _, c := range colour {
			energy += c.energy
		}
	}
	return energy
}

func (e *evaluator) bendRows(task, _ int) {
	first, m, x := task*taskRows, &e.body.hessian.bending, e.at.X
	gradient := e.at.Gradient[first:min(first+taskRows, len(x))]
	e.on.Kernels.ScalarRows(gradient, m.starts[first:], m.columns, m.entries, x, x[first:], e.body.Material.Bend)
	energy := 0.0
	for i, g := range gradient {
		energy += g.Dot(x[first+i].Sub(x[0]))
	}
	e.bendingEnergy[task] = energy / 2
}

func (e *evaluator) chunkGradient(task, worker int) {
	if pool.Closed(e.on.Done) {
		return
	}
	c, m, material := e.colour[task], e.body.Model, &e.body.Material
	energy := e.addSimplices(c, worker)
	for _, spring := range c.springs {
		energy += m.Springs[spring].Energy(material.Spring, &e.at)
	}
	for _, ring := range c.rings {
		energy += m.Rings[ring].Energy(material.Bend, &e.at)
	}
	c.energy = energy
}

func (e *evaluator) addSimplices(c *chunk, worker int) (energy float64) {
	for i := range c.fabrics {
		energy += c.fabrics[i].addGradient(e.at.Gradient, &e.expander, &e.room[worker])
	}
	return energy
}

// addHessian adds a multiple of the Hessian of a body's stretching to the blocks below its diagonal.
func (e *evaluator) addHessian(s *System, b *Body, x []vec.V, scale float64) {
	e.expand = e.aim(s, b, element.Evaluation{X: x}, scale).Hessian
	e.eachChunk(e.hessianJob)
}

func (e *evaluator) chunkHessian(task, worker int) {
	if pool.Closed(e.on.Done) {
		return
	}
	c, b := e.colour[task], e.body
	blocks := b.hessian.stretch.entries
	slots := c.slots
	for i := range c.fabrics {
		slots = c.fabrics[i].addHessian(blocks, slots, &e.expander, &e.room[worker])
	}
	for i, spring := range c.springs {
		b.Model.Springs[spring].AddCoupling(e.scale*b.Material.Spring, e.at.X, &blocks[slots[i]])
	}
}

// addOverstretch adds a multiple of the gradient that some moves give a body by their squares.
func (e *evaluator) addOverstretch(s *System, b *Body, x, moves, gradient []vec.V, scale float64) {
	e.expand = e.aim(s, b, element.Evaluation{X: x, Gradient: gradient}, scale).Overstretch
	e.moves = moves
	e.eachChunk(e.overstretchJob)
}

func (e *evaluator) chunkOverstretch(task, worker int) {
	c, b, gradient := e.colour[task], e.body, e.at.Gradient
	e.addSimplices(c, worker)
	for _, spring := range c.springs {
		v := b.Model.Springs[spring].V
		edge, move := e.x[v[1]].Sub(e.x[v[0]]), e.moves[v[1]].Sub(e.moves[v[0]])
		pull := edge.Scale(e.scale * b.Material.Spring * move.LenSquared() / (2*edge.LenSquared() + kernel.Tiny))
		gradient[v[0]], gradient[v[1]] = gradient[v[0]].Sub(pull), gradient[v[1]].Add(pull)
	}
}
