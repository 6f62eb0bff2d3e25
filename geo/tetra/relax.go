package tetra

import "github.com/drape/drape/internal/vec"

// A tetrahedron's energy is s^3 + 3 l, where s is its sum of 1 / height^2 and l
// its sum of squared edges, both relative to the lattice's. The first is what
// bounds a solver's time step. The lattice is at the minimum.
const (
	latticeSharpness = 8
	latticeEdges     = 5
)

const (
	airWeight = 0.005 // air resists by s alone, and only enough never to turn inside out
	maxStep   = 0.15  // cells
	maxShrink = 0.3   // of a volume, in one step
	restStep  = 0.01  // cells; a shorter move wakes no neighbour
)

// quadratic is an energy to second order in one vertex's move.
type quadratic struct {
	gradient vec.V
	hessian  symmetric
}

// relax gives one vertex a Newton step, cut short so that no tetrahedron collapses.
func (f *fitter) relax(v int32) {
	var energy quadratic
	var slopes [starSize]vec.V
	star := f.star.At(v)
	if len(star) < starSize { // the rim of the air stays put
		return
	}
	for i, corner := range star {
		slopes[i] = f.addShape(&energy, corner/4, corner%4)
	}
	step := f.stepWithFit(&energy, v)
	excess := max(1, step.Len()/maxStep)
	for _, slope := range slopes {
		if shrink := -slope.Dot(step) / maxShrink; shrink > excess {
			excess = shrink
		}
	}
	f.awake[v] = false
	step = step.Scale(1 / excess)
	if !(step.Len() > restStep/10) {
		return
	}
	f.points[v] = f.points[v].Add(step)
	if step.Len() > restStep {
		for _, corner := range star {
			t := &f.tetrahedra[corner/4]
			f.awake[t[0]], f.awake[t[1]], f.awake[t[2]], f.awake[t[3]] = true, true, true, true
		}
	}
}

// addShape adds a tetrahedron's energy, and returns the gradient of its log volume.
func (f *fitter) addShape(energy *quadratic, tetrahedron, corner int32) vec.V {
	t := &f.tetrahedra[tetrahedron]
	p := f.points[t[corner&3]]
	a, b, c := f.points[t[(corner+1)&3]].Sub(p), f.points[t[(corner+2)&3]].Sub(p), f.points[t[(corner+3)&3]].Sub(p)
	// The gradients of the corners' weights, whose lengths are 1 / height.
	ga := b.Cross(c)
	scale := 1 / a.Dot(ga)
	ga, gb, gc := ga.Scale(scale), c.Cross(a).Scale(scale), a.Cross(b).Scale(scale)
	g := ga.Add(gb).Add(gc).Scale(-1)
	var m symmetric
	m.addOuter(ga, 1)
	m.addOuter(gb, 1)
	m.addOuter(gc, 1)
	m.addOuter(g, 1)
	mg, gg := m.apply(g), g.Dot(g)
	slope, weight := mg.Scale(-2.0/latticeSharpness), airWeight // the gradient of s, and of the energy in s
	if f.solid[tetrahedron] {
		s := (m.xx + m.yy + m.zz) / latticeSharpness
		weight = 3 * s * s
		energy.hessian.addOuter(slope, 6*s)
		energy.gradient = energy.gradient.Sub(a.Add(b).Add(c).Scale(3 * 2.0 / latticeEdges))
		energy.hessian.addIdentity(3 * 6.0 / latticeEdges)
	}
	energy.gradient = energy.gradient.Add(slope.Scale(weight))
	// The curvature of s, with its one indefinite term projected on g.
	energy.hessian.addScaled(&m, weight*2*gg/latticeSharpness)
	energy.hessian.addOuter(g, weight*4*g.Dot(mg)/(gg*latticeSharpness))
	return g
}

// stepWithFit minimises a vertex's energy plus the pull of the target and the
// push of the samples. A sample pushes only if the step would end too close to
// it, so they join one at a time, the hardest pressed first.
func (f *fitter) stepWithFit(energy *quadratic, v int32) vec.V {
	if !f.onSkin[v] {
		return energy.minimum()
	}
	pull := f.pulls[v]
	energy.add(spring{pull.normal, f.points[v].Sub(pull.at).Dot(pull.normal), pullStiffness})
	f.idle = f.idle[:0]
	for _, share := range f.pushesOn.At(v) {
		p := &f.pushes[share.push]
		f.idle = append(f.idle, spring{p.normal.Scale(float64(share.weight)), f.gap(p), pushStiffness})
	}
	for {
		step, hardest, force := energy.minimum(), -1, 0.0
		for i, s := range f.idle {
			if pressed := -s.stiffness * (s.stretch + s.slope.Dot(step)); pressed > force {
				hardest, force = i, pressed
			}
		}
		if hardest < 0 {
			return step
		}
		energy.add(f.idle[hardest])
		f.idle[hardest].stiffness = 0
	}
}

// gap returns how much more than its clearance a sample has.
func (f *fitter) gap(p *push) float64 {
	gap := -clearance - p.at.Dot(p.normal)
	for k, corner := range p.face {
		gap += float64(p.weights[k]) * f.points[corner].Dot(p.normal)
	}
	return gap
}

// spring has the energy stiffness (stretch + slope . move)^2 / 2.
type spring struct {
	slope              vec.V
	stretch, stiffness float64
}

func (q *quadratic) add(s spring) {
	q.gradient = q.gradient.Add(s.slope.Scale(s.stiffness * s.stretch))
	q.hessian.addOuter(s.slope, s.stiffness)
}

func (q *quadratic) minimum() vec.V { return q.hessian.solve(q.gradient).Scale(-1) }
