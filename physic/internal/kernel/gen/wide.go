package main

import (
	"unsafe"

	"github.com/drape/drape/physic/internal/kernel"
)

// expansion addresses the lanes in hand of a float64 element kernel.
type expansion struct {
	*emitter
	out, batch field
	moduli
}

type moduli struct{ warp, weft, shear, coupling, mu, lambda value }

// expand emits such a kernel.
func (e *emitter) expand(name string, body func(x expansion)) {
	e.begin(name, "out []Expansion, batches []Simplices, m *Moduli")
	e.double, e.params = true, e.pointer("m")
	var m kernel.Moduli
	all := moduli{
		e.param(unsafe.Offsetof(m.Warp)), e.param(unsafe.Offsetof(m.Weft)), e.param(unsafe.Offsetof(m.Shear)),
		e.param(unsafe.Offsetof(m.Coupling)), e.param(unsafe.Offsetof(m.Mu)), e.param(unsafe.Offsetof(m.Lambda)),
	}
	out := e.sliceBase("out")
	e.eachBatch(unsafe.Sizeof(kernel.Simplices{}), func(batch word) {
		e.eachPart(func() { body(expansion{e, e.lanesOf(out, 0), e.lanesOf(batch, 0), all}) }, out, batch)
		e.advanceBy(int(unsafe.Sizeof(kernel.Expansion{})), out)
	})
}

// nth returns vector number i of a field.
func (at field) nth(offset uintptr, i int) vector { return at.vector(offset + uintptr(3*i*array)) }

func (x expansion) edge(i int) vector {
	return x.out.nth(unsafe.Offsetof(kernel.Expansion{}.Edges), i)
}
func (x expansion) move(i int) vector {
	return x.out.nth(unsafe.Offsetof(kernel.Expansion{}.Moves), i)
}

func (x expansion) grad(i int) vector {
	return x.batch.nth(unsafe.Offsetof(kernel.Simplices{}.Grad), i)
}
func (x expansion) size() value { return x.batch(unsafe.Offsetof(kernel.Simplices{}.Size), 0) }

func (x expansion) setEnergy(density value) {
	x.store(x.mul(density, x.size()), x.out(unsafe.Offsetof(kernel.Expansion{}.Energy), 0))
}

func (x expansion) setGradient(corner int, g vector) {
	for k, to := range x.out.nth(unsafe.Offsetof(kernel.Expansion{}.Gradient), corner-1) {
		x.store(g[k], to.(memory))
	}
}

// setBlock sets a block to s I + a b^T + c d^T.
func (x expansion) setBlock(row, column int, s value, a, b, c, d vector) {
	for j := range 3 {
		sum := x.combine([]value{b[j], d[j]}, a, c)
		sum[j] = x.add(sum[j], s)
		for k, to := range x.out.nth(unsafe.Offsetof(kernel.Expansion{}.Blocks), 3*(row*(row-1)/2+column)+j) {
			x.store(sum[k], to.(memory))
		}
	}
}

// membrane is as in the Go twin. All but the energy is parked.
type membrane struct {
	u, v               vector
	overU, overV       value
	uu, uv, vv, energy value
}

func (x expansion) threads(edge func(int) vector) (u, v vector) {
	thread := func(k int) vector { return x.combine([]value{x.grad(1)[k], x.grad(2)[k]}, edge(0), edge(1)) }
	return thread(0), thread(1)
}

func (x expansion) strain(withEnergy bool) (s membrane) {
	one, half, tiny := x.constant(1), x.constant(0.5), x.constant(kernel.Tiny)
	u, v := x.threads(x.edge)
	uu, uv, vv := x.plusDot(tiny, u, u), x.dot(u, v), x.plusDot(tiny, v, v)
	s.u, s.v = x.parkVector(u), x.parkVector(v)
	area := x.sqrt(x.max(x.minus(x.mul(uu, vv), uv, uv), x.constant(kernel.FlatArea)))
	lengthU, lengthV := x.sqrt(uu), x.sqrt(vv)
	uu, vv = x.add(uu, area), x.add(vv, area)
	overTrace := x.div(one, x.sqrt(x.add(uu, vv)))
	s.overU, s.overV = x.park(x.div(one, lengthU)), x.park(x.div(one, lengthV))
	eu, ev, twiceShear := x.sub(lengthU, one), x.sub(lengthV, one), x.add(x.shear, x.shear)
	tensionU := x.plus(x.mul(x.sub(x.warp, twiceShear), eu), x.coupling, ev)
	tensionV := x.plus(x.mul(x.sub(x.weft, twiceShear), ev), x.coupling, eu)
	if withEnergy {
		s.energy = x.mul(half, x.plus(x.mul(tensionU, eu), tensionV, ev))
		suu, suv, svv := x.plus(x.constant(-1), uu, overTrace), x.mul(uv, overTrace), x.plus(x.constant(-1), vv, overTrace)
		s.energy = x.plus(s.energy, x.shear, x.plus(x.plus(x.mul(suu, suu), svv, svv), x.add(suv, suv), suv))
	}
	turn := x.div(x.mul(twiceShear, overTrace), area)
	s.uu = x.park(x.plus(x.minus(x.load(twiceShear), turn, vv), tensionU, s.overU))
	s.vv = x.park(x.plus(x.minus(twiceShear, turn, uu), tensionV, s.overV))
	s.uv = x.park(x.mul(turn, uv))
	return s
}

func (x expansion) membraneGradient() {
	s := x.strain(true)
	x.setEnergy(s.energy)
	x.pull(s)
}

func (x expansion) membraneOverstretch() {
	var s membrane
	du, dv := x.threads(x.move)
	eu, ev := x.mul(x.dot(du, du), x.constant(0.5)), x.mul(x.dot(dv, dv), x.constant(0.5))
	s.uu, s.uv, s.vv = x.plus(x.mul(x.warp, eu), x.coupling, ev), x.mul(x.shear, x.dot(du, dv)), x.plus(x.mul(x.weft, ev), x.coupling, eu)
	s.u, s.v = x.threads(x.edge)
	x.pull(s)
}

func (x expansion) pull(s membrane) {
	byU, byV := x.combine([]value{s.uu, s.uv}, s.u, s.v), x.combine([]value{s.uv, s.vv}, s.u, s.v)
	for corner := 1; corner < 3; corner++ {
		g := x.grad(corner)
		x.setGradient(corner, x.combine([]value{x.mul(g[0], x.size()), x.mul(g[1], x.size())}, byU, byV))
	}
}

func (x expansion) membraneHessian() {
	s := x.strain(false)
	mean, half := x.mul(x.add(s.uu, s.vv), x.constant(0.5)), x.mul(x.sub(s.uu, s.vv), x.constant(0.5))
	radius := x.sqrt(x.plus(x.plus(x.constant(kernel.Tiny), half, half), s.uv, s.uv))
	larger, smaller := x.max(x.add(mean, radius), x.constant(0)), x.max(x.sub(mean, radius), x.constant(0))
	kept := x.div(x.sub(larger, smaller), x.add(radius, radius))
	uu, uv := x.park(x.plus(x.load(smaller), kept, x.add(radius, half))), x.park(x.mul(kept, s.uv))
	vv := x.park(x.plus(smaller, kept, x.sub(radius, half)))
	warp, weft := x.parkVector(x.scale(s.overU, s.u)), x.parkVector(x.scale(s.overV, s.v))
	for row := 1; row < 3; row++ {
		for column := range row {
			ax, ay, b := x.mul(x.grad(row)[0], x.size()), x.mul(x.grad(row)[1], x.size()), x.grad(column)
			xx, xy, yx, yy := x.mul(ax, b[0]), x.mul(ax, b[1]), x.mul(ay, b[0]), x.mul(ay, b[1])
			tension := x.plus(x.plus(x.mul(uu, xx), uv, x.add(xy, yx)), vv, yy)
			byWarp := x.combine([]value{x.plus(x.mul(x.warp, xx), x.shear, yy), x.plus(x.mul(x.coupling, xy), x.shear, yx)}, warp, weft)
			byWeft := x.combine([]value{x.plus(x.mul(x.weft, yy), x.shear, xx), x.plus(x.mul(x.coupling, yx), x.shear, xy)}, weft, warp)
			x.setBlock(row, column, tension, warp, byWarp, weft, byWeft)
		}
	}
}

// axes returns the images of the three axes, given those of the edges.
func (x expansion) axes(edge func(int) vector) (f [3]vector) {
	for axis := range f {
		f[axis] = x.combine([]value{x.grad(1)[axis], x.grad(2)[axis], x.grad(3)[axis]}, edge(0), edge(1), edge(2))
	}
	return f
}

// deformation returns F and its cofactor, by columns and parked.
func (x expansion) deformation() (f, cofactor [3]vector) {
	f = x.axes(x.edge)
	for axis := range f {
		cofactor[axis] = x.parkVector(x.cross(f[(axis+1)%3], f[(axis+2)%3]))
	}
	for axis := range f {
		f[axis] = x.parkVector(f[axis])
	}
	return f, cofactor
}

func (x expansion) times(m [3]vector, v vector) vector { return x.combine(v[:], m[:]...) }

func (x expansion) tetGradient() {
	f, cofactor := x.deformation()
	swelling, squared := x.plusDot(x.constant(-1), f[0], cofactor[0]), x.constant(-3)
	for _, column := range f {
		squared = x.plusDot(squared, column, column)
	}
	pressure := x.mul(x.add(x.lambda, x.mu), swelling)
	x.setEnergy(x.minus(x.mul(x.plus(x.mul(x.mu, squared), pressure, swelling), x.constant(0.5)), x.mu, swelling))
	weights := []value{x.mul(x.size(), x.mu), x.mul(x.size(), x.sub(pressure, x.mu))}
	var stress [3]vector
	for axis := range stress {
		stress[axis] = x.combine(weights, f[axis], cofactor[axis])
	}
	for corner := 1; corner < 4; corner++ {
		x.setGradient(corner, x.times(stress, x.grad(corner)))
	}
}

func (x expansion) tetOverstretch() {
	move := x.axes(x.move)
	squares := x.plusDot(x.plusDot(x.dot(move[0], move[0]), move[1], move[1]), move[2], move[2])
	shear, pressure := x.mul(x.size(), x.mu), x.mul(x.mul(x.mul(x.size(), x.lambda), x.constant(0.5)), squares)
	var stress [3]vector
	for i := range 3 {
		for j := range i + 1 {
			entry := x.mul(shear, x.dot(move[i], move[j]))
			if i == j {
				entry = x.add(entry, pressure)
			}
			stress[i][j] = x.park(entry)
			stress[j][i] = stress[i][j]
		}
	}
	f := x.axes(x.edge)
	for corner := 1; corner < 4; corner++ {
		x.setGradient(corner, x.times(f, x.times(stress, x.grad(corner))))
	}
}

func (x expansion) tetHessian() {
	f, cofactor := x.deformation()
	sum := func(axis int) vector { return x.sum(f[axis], cofactor[axis]) }
	unit := func(v vector) vector {
		return x.scale(x.inverseRoot(x.plusDot(x.constant(kernel.Tiny), v, v)), v)
	}
	first, second := unit(sum(0)), sum(1)
	second = unit(x.push(second, x.negate(x.dot(first, second)), first))
	turn := [3]vector{first, second, x.cross(first, second)}
	var turned, swelling [4]vector
	for corner := range turned {
		turned[corner] = x.parkVector(x.times(turn, x.grad(corner)))
		swelling[corner] = x.parkVector(x.times(cofactor, x.grad(corner)))
	}
	shear := x.mul(x.size(), x.mu)
	for row := 1; row < 4; row++ {
		byTurned, bySwelling := x.scale(shear, turned[row]), x.scale(x.mul(x.size(), x.lambda), swelling[row])
		for column := range row {
			x.setBlock(row, column, x.mul(shear, x.dot(x.grad(row), x.grad(column))), turned[column], byTurned, bySwelling, swelling[column])
		}
	}
}
