package island

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/motion"
)

// repay takes from the island's motion the energy that stiffening has added to its strain. Only
// motion against its anchors pays or, with none, motion that is not rigid, so momentum is kept.
func (is *island) repay(seconds float64) {
	debt := 0.0
	for _, m := range is.members {
		debt += m.Debt
	}
	if debt == 0 {
		return
	}
	rest := is.restingMotion()
	kinetic := is.kineticAgainst(rest)
	paid := min(debt, -kinetic*math.Expm1(-seconds/repayingTime))
	if paid > 0 {
		keep := math.Sqrt(1 - paid/kinetic)
		is.eachMass(func(_ float64, x, v vec.V) vec.V { return rest.At(x).Lerp(v, keep) })
	}
	// A body that is stiffened at rest has to rise, and can never pay in full.
	for _, m := range is.members {
		m.Debt *= (1 - paid/debt) * math.Exp(-seconds/forgivingTime)
		if m.Debt < negligibleDebt*is.settings.Tolerance*integrate.EarthGravity*m.Model.Extent*m.TotalMass() {
			m.Debt = 0
		}
	}
}

func (is *island) kineticAgainst(rest motion.Twist) (energy float64) {
	is.eachMass(func(mass float64, x, v vec.V) vec.V {
		energy += mass * v.Sub(rest.At(x)).LenSquared() / 2
		return v
	})
	return energy
}

// affordableRate returns the highest whose stiffening half of the island's motion can pay for. At
// the bottom of a bounce that is no more than the body has, and its strain is about to fall anyway.
func (is *island) affordableRate(m *member, o estimate) float64 {
	if o.harmless == 0 || m.Rate >= m.most {
		return math.Inf(1)
	}
	return m.Rate * math.Sqrt(1+(is.kineticAgainst(is.restingMotion())/2+o.harmless)/m.Stored())
}

// restingMotion returns the mean motion of the pins and the scripted colliders that
// hold the island's bodies or, if none does, the rigid motion with their momentum.
func (is *island) restingMotion() motion.Twist {
	var sum vec.V
	anchors := 0.0
	for i, load := range is.system.Load {
		if load.W == 0 {
			sum, anchors = sum.Add(is.system.V[i].V()), anchors+1
		}
	}
	for i := range is.system.Contacts {
		c := &is.system.Contacts[i]
		if c.Force > 0 && c.Rigid == 0 && c.Anchored() {
			sum, anchors = sum.Sub(c.Drift.V()), anchors+1
		}
	}
	if anchors > 0 {
		return motion.Twist{Velocity: sum.Scale(1 / anchors)}
	}
	var momentum motion.Momentum
	is.eachMass(func(mass float64, x, v vec.V) vec.V {
		momentum.Add(mass, x, v)
		return v
	})
	return momentum.Twist()
}

// eachMass replaces the velocity of each free vertex and rigid body.
func (is *island) eachMass(replace func(mass float64, x, v vec.V) vec.V) {
	s := &is.system
	for i, load := range s.Load {
		if load.W > 0 {
			s.V[i] = replace(1/float64(load.W), s.X[i].V(), s.V[i].V()).Pack()
		}
	}
	for _, c := range is.colliders {
		if c.Free() {
			c.Motion.Velocity = replace(c.Mass, vec.From64(c.Motion.Center).Sub(s.Origin), vec.From64(c.Motion.Velocity)).Vec64()
		}
	}
}

// stored estimates the energy of the bodies' stretching, in joules.
func (is *island) stored() (energy float64) {
	for _, m := range is.members {
		energy += m.Stored()
	}
	return energy
}

// owing changes the body's moduli. If that stiffens it, the energy that it adds to its strain becomes a debt.
func (m *member) owing(stiffens bool, change func()) {
	if !stiffens {
		change()
		return
	}
	before := m.Stored()
	change()
	m.Debt += max(0, m.Stored()-before)
}
