package integrate

import (
	"cmp"
	"math"

	"github.com/drape/drape/internal/vec"
)

// speedOf returns the RMS change of velocity that some impulses would cause in the vertices, or a free body's if that is more.
func (n *Newton) speedOf(impulses []vec.V) float64 {
	var sum, total float64
	vertices := len(n.system.X)
	for i, mass := range n.mass[:vertices] {
		if mass > 0 {
			sum, total = sum+impulses[i].LenSquared()/mass, total+mass
		}
	}
	sum /= max(total, math.SmallestNonzeroFloat64)
	for i := vertices; i < len(n.mass); i += 2 {
		if mass := n.mass[i]; mass > 0 {
			sum = max(sum, (impulses[i].LenSquared()/mass+impulses[i+1].LenSquared()/cmp.Or(n.mass[i+1], math.Inf(1)))/mass)
		}
	}
	return math.Sqrt(sum)
}

// decrement returns the error that the step in hand removes, as an RMS speed with the same energy, and
// whether that is slight in every body. Unbalanced forces overstate it: a micrometre of stretch outweighs gravity.
//
// An error is slight if it is under a goal, or if its energy is under the tolerance times what backward
// Euler itself dissipates in the substep, which is the kinetic energy of the change in velocity.
func (n *Newton) decrement(goal float64) (speed float64, slight bool) {
	s := n.system
	slight = true
	judge := func(decrement, mass, dissipated float64) {
		if mass > 0 {
			speed, slight = max(speed, math.Sqrt(decrement/mass)), slight && decrement <= mass*goal*goal+n.Tolerance*dissipated
		}
	}
	for _, b := range s.Bodies {
		var total, dissipated float64
		v, old := b.ofWide(n.v), b.Of(s.V)
		for i, mass := range n.mass[b.First:][:len(v)] {
			total, dissipated = total+mass, dissipated+mass*v[i].Sub(old[i].V()).LenSquared()
		}
		judge(math.Abs(dot(b.ofWide(n.step), b.ofWide(n.gradient))), total, dissipated)
	}
	for i := range s.Rigids {
		r, node := &s.Rigids[i], len(s.X)+2*i
		norm := func(v, spin vec.V) float64 { return n.mass[node]*v.LenSquared() + n.mass[node+1]*spin.LenSquared() }
		judge(norm(n.step[node], n.step[node+1]), n.mass[node], norm(n.v[node].Sub(r.Velocity), n.v[node+1].Sub(r.Spin)))
	}
	return speed, slight
}
