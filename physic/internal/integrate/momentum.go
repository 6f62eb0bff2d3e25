package integrate

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// keepMomentum solves exactly for the system's moving as a whole, if nothing outside holds
// it. What the tolerance leaves unbalanced would otherwise be a thrust.
func (n *Newton) keepMomentum() {
	for i := range n.terms {
		if !n.terms[i].inner(n.mass) {
			return
		}
	}
	vertices := len(n.system.X)
	moves := func(node int) bool { return n.mass[node] > 0 && (node < vertices || (node-vertices)%2 == 0) }
	var gained vec.V
	total := math.SmallestNonzeroFloat64
	for node, mass := range n.mass {
		if moves(node) {
			gained, total = gained.Plus(mass, n.v[node].Sub(n.coasting[node])), total+mass
		} else if node < vertices {
			return
		}
	}
	for node := range n.mass {
		if moves(node) {
			n.v[node] = n.v[node].Plus(-1/total, gained)
		}
	}
}

// findLostSpin finds the angular momentum that backward Euler has taken from each free solid, or
// free sheet that touches nothing. Elastic forces have no couple where they are found, ahead of the
// substep, so they have one where they act. That would slow a spin w by (w h)^2 in every substep.
func (n *Newton) findLostSpin() {
	s := n.system
	n.lostSpin = resize(n.lostSpin, len(s.Bodies))
	clear(n.lostSpin)
	for i, b := range s.Bodies {
		v, start, old := b.ofWide(n.v), b.ofWide(n.start), b.Of(s.V)
		masses := n.mass[b.First:][:len(v)]
		if slices.Contains(masses, 0) || len(b.Model.Tets) == 0 && len(n.terms) > 0 {
			continue
		}
		var now motion.Momentum
		var couple, momentum, before vec.V
		var total float64
		for k, mass := range masses {
			now.Add(mass, start[k].Plus(n.h, v[k]), vec.V{})
			couple, momentum, before = couple.Plus(mass, old[k].V().Cross(v[k])), momentum.Plus(mass, v[k]), before.Plus(mass, old[k].V())
			total += mass
		}
		var lost vec.V
		if len(n.terms) > 0 {
			lost = couple.Plus(-1/total, before.Cross(momentum)).Scale(b.reach(n.h))
		} else { // nothing else acts, so what the tolerance leaves can be given back too
			for k, coasting := range b.ofWide(n.coasting) {
				lost = lost.Plus(masses[k], start[k].Sub(now.Center()).Cross(coasting.Sub(v[k])))
			}
		}
		n.lostSpin[i] = now.Spinning(lost)
	}
}

// restoreSpin gives it back, once the bodies have moved.
func (n *Newton) restoreSpin() {
	for i, b := range n.system.Bodies {
		if lost := &n.lostSpin[i]; lost.Spin != (vec.V{}) {
			x, v := b.Of(n.system.X), b.Of(n.system.V)
			for k := range v {
				v[k] = v[k].V().Add(lost.At(x[k].V())).Pack()
			}
		}
	}
}

// turnSolids gives each free solid the velocities that turn it rigidly at its present spin. Its own lead
// off along tangents, which stretches a stiff one so much that no spin at all would seem the better guess.
func (n *Newton) turnSolids(into []vec.V) {
	for _, b := range n.system.Bodies {
		if len(b.Model.Tets) == 0 || b.Pinned() {
			continue
		}
		start, v, reach := b.ofWide(n.start), b.ofWide(into), b.reach(n.h)
		var momentum motion.Momentum
		for k, old := range b.Of(n.system.V) {
			momentum.Add(b.Model.Size[k], start[k], old.V())
		}
		center, turn := momentum.Center(), motion.TurnBy(momentum.Twist().Spin.Scale(reach))
		for k := range v {
			arm := start[k].Sub(center)
			v[k] = turn.Apply(arm).Sub(arm).Scale(1 / reach)
		}
	}
}
