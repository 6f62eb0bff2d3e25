package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// implicit is one backward Euler step in float64, as a cost to minimise over the
// new velocities v:
//
//	|v - coasting|^2 mass / 2  +  h / (h + damping) Energy(x + (h + damping) v)
//
// Damping is the material's, in seconds, and mass includes the drag.
type implicit struct {
	system *System
	h      float64

	start    []vec.V
	coasting []vec.V   // the velocities if there were no elasticity
	mass     []float64 // kg; 0 where fixed

	v, trial []vec.V
	gradient []vec.V // of the cost, in N s
	shape    []vec.V // where the energy was last taken

	evaluator
}

func (b *Body) ofWide(array []vec.V) []vec.V { return array[b.First:][:len(b.Model.Size)] }

// reach is how far ahead, in seconds, a body's energy is taken.
func (b *Body) reach(h float64) float64 { return h + min(b.Material.Damping, 10*longestDamping) }

// begin starts a substep, with room for some more unknowns after the vertices.
func (p *implicit) begin(h float64, more int) {
	s, n := p.system, len(p.system.X)
	p.h, p.mass = h, resize(p.mass, n+more)
	for _, array := range [...]*[]vec.V{&p.start, &p.coasting, &p.v, &p.trial, &p.gradient, &p.shape} {
		*array = resize(*array, n+more)
	}
	for _, d := range s.Driven {
		s.V[d.V] = d.Velocity
	}
	for i := range n {
		p.start[i], p.coasting[i] = s.X[i].V().Add(s.Fine[i].V()), s.Load[i].V()
	}
	for _, b := range s.Bodies {
		b.layOut()
		b.addPressure(b.ofWide(p.coasting), b.ofWide(p.start))
	}
	keep := s.keep(h)
	for i, load := range s.Load {
		force := p.coasting[i]
		p.mass[i], p.coasting[i] = 0, s.V[i].V()
		if load.W > 0 {
			p.mass[i] = 1 / (keep * float64(load.W))
			p.coasting[i] = p.coasting[i].Plus(h*float64(load.W), force).Scale(keep)
		}
	}
}

// addPressure holds the pressure's forces through a step. The tension that they
// cause is solved for, and is what keeps this stable.
func (b *Body) addPressure(forces, x []vec.V) {
	for i := 0; i < len(b.Model.Triangles) && b.Material.Pressure != 0; i++ {
		v := b.Model.Triangles[i].V
		normal := x[v[1]].Sub(x[v[0]]).Cross(x[v[2]].Sub(x[v[0]]))
		most := 2 * kernel.MostInflation * b.Model.Triangles[i].Area
		share := b.Material.Pressure / 6 * min(1, most*most/(normal.Dot(normal)+kernel.Tiny))
		for _, corner := range v {
			forces[corner] = forces[corner].Plus(share, normal)
		}
	}
}

// cost returns the cost of some velocities, in J, and sets its gradient.
func (p *implicit) cost(v, gradient []vec.V) (cost float64) {
	clear(gradient)
	for _, b := range p.system.Bodies {
		reach, start, own, shape := b.reach(p.h), b.ofWide(p.start), b.ofWide(v), b.ofWide(p.shape)
		for i := range own {
			shape[i] = start[i].Plus(reach, own[i])
		}
		cost += p.h / reach * p.addGradient(p.system, b, shape, b.ofWide(gradient))
	}
	for i, mass := range p.mass[:len(p.system.X)] {
		lag := v[i].Sub(p.coasting[i])
		cost += mass * lag.Dot(lag) / 2
		gradient[i] = gradient[i].Scale(p.h).Plus(mass, lag)
	}
	return cost
}

// finish stores the velocities, lets the constraints correct them, and moves the system.
func (p *implicit) finish(correct func(v []vec.Packed)) {
	s := p.system
	for i, v := range p.v[:len(s.V)] {
		s.V[i] = v.Pack()
	}
	correct(s.V)
	for i, v := range p.v[:len(s.V)] {
		if v.Pack() != s.V[i] {
			v = s.V[i].V()
		}
		x := p.start[i].Plus(p.h, v)
		s.X[i] = x.Pack()
		s.Fine[i] = x.Sub(s.X[i].V()).Pack()
	}
}
