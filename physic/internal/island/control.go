package island

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/physic/internal/integrate"
)

// control is how stiff the diagonal method lets a body be. Each body has its own, so
// the shorter substeps that a neighbour or a collision asks for do not change its material.
type control struct {
	Rate    float64 // substeps a second that the tolerance asks for
	Longest float64 // s: the substep that its moduli are cut for, or 0 if they are whole
	Demand  float64 // the rate that its strain called for after the last step
	Debt    float64 // J; see [island.repay]
	Jumps   int64   // frames in a row in which its pins have jumped
}

// adapts reports whether the tolerance picks the substeps.
func (is *island) adapts() bool {
	return is.method == integrate.DiagonalMethod && is.settings.Substeps == 0
}

// plan hands the solver its settings, and gives each body its material for the start of a frame.
func (is *island) plan(o estimate, seconds float64) {
	asked := is.settings
	switch stepper := is.stepper.(type) {
	case *integrate.Classic:
		stepper.Iterations = min(cmp.Or(asked.Iterations, integrate.MaxClassicIterations), integrate.MaxClassicIterations)
		stepper.StillGuess, stepper.Chebyshev = asked.StillGuess, asked.Chebyshev
	case *integrate.Newton:
		stepper.Iterations, stepper.Tolerance = cmp.Or(asked.Iterations, defaultNewtonIterations), asked.Tolerance
	}
	mass := 0.0
	for _, m := range is.members {
		mass += m.TotalMass()
	}
	for _, c := range is.colliders {
		mass += c.Mass
	}
	for _, m := range is.members {
		switch {
		case is.adapts():
			is.bound(m, mass, o.kinetic)
			m.setRate(m.Rate, seconds)
		case is.method == integrate.DiagonalMethod:
			m.cutFor(seconds/float64(asked.Substeps), seconds)
		default:
			m.cutFor(0, seconds)
		}
	}
}

// bound finds the least and the most rate that a body may have, in an island of some mass and kinetic energy.
func (is *island) bound(m *member, mass, kinetic float64) {
	asked, vertices := is.settings, float64(len(m.Model.Size))
	// A body may be thrown about even where it has no weight.
	own := m.Rates(max(asked.Gravity.Len(), 1), asked.Tolerance)
	affordable := max(mostWork/float64(len(is.system.X)), mostWorkFloor)
	// The error of the steps themselves, after a second, is about one step's length.
	m.least = max(leastRate, min(1/asked.Tolerance, mostWorkFloor/4))
	if asked.Exact {
		m.least = min(max(m.least, own.Exact), affordable)
		m.most = m.least
		if own.Exact > affordable {
			m.warnings.raise(softened)
		}
		return
	}
	// Strain beyond what any load explains is imposed, as by a body that is too
	// big for its shirt, and no stiffness would take it away.
	wind, weight := asked.Air.Wind.Len(), max(asked.Gravity.Len(), integrate.EarthGravity)
	load := (weight*mass+m.Pushed()+kinetic/(4*asked.Tolerance*m.Model.Extent))/m.TotalMass() + m.AirRate(&asked.Air, wind)*wind
	m.most = min(loadHeadroom*m.Rates(load, asked.Tolerance).Hanging, own.Exact, affordable)
	foreseen := min(max(own.Bending, min(foreseenShare*own.Coarse, own.Exact)), affordable)
	if len(m.Model.Tets) == 0 {
		// A sheet may cost only so many times what an even one of a metre does.
		even := sheetHeadroom * integrate.EvenRate(max(vertices, smallSheet), asked.Tolerance) * max(1, smallSheet/vertices)
		if allowed := even * own.Coarse / own.Hanging; foreseen > allowed {
			foreseen = allowed
			m.warnings.raise(softened)
		}
		m.most = min(m.most, even*math.Sqrt(max(1, load/integrate.EarthGravity)))
	}
	m.least = max(m.least, foreseen)
	m.most = max(m.most, m.least)
	if m.Rate == 0 {
		m.Rate = min(math.Sqrt(own.Hanging*own.Coarse), 2*m.least)
	}
}

// setRate changes the body's rate, as far as its bounds allow. Its material also has some seconds to stiffen.
func (m *member) setRate(rate, seconds float64) {
	m.Rate = max(m.least, min(rate, max(m.Rate, m.most)))
	// In notches, since cutting the moduli anew takes time.
	const notches = 64
	m.cutFor(math.Exp2(-math.Ceil(notches*math.Log2(m.Rate))/notches), seconds)
}

// cutFor cuts the body's moduli for substeps of up to h seconds. The energy that this adds to its strain becomes a debt.
func (m *member) cutFor(h, seconds float64) {
	stiffer := h < m.Longest || seconds > 0 && m.Reached != m.Asked
	var before float64
	if stiffer {
		before = m.Stored()
	}
	if h > 0 {
		m.Supplied *= m.Longest * m.Longest / (h * h)
	}
	m.Longest = h
	m.Stiffen(seconds)
	m.Soften(h)
	if stiffer {
		m.Debt += max(0, m.Stored()-before)
	}
}

// demand returns the rate that would bring the body's added strain to its aim.
func (m *member) demand(tolerance float64) float64 {
	// Coarse levels do nothing for a load on one point, so the peak counts too, until the rate is about what it would be without them.
	strain := max(m.softening.Strain, min(m.softening.Peak/peakTolerances, mostForPeak*m.softening.Strain))
	return math.Sqrt(strain/(aim*tolerance)) / m.Longest
}

func (is *island) overstrained(m *member) bool {
	return m.softening.Strain > is.settings.Tolerance && m.Rate < m.most
}

func (is *island) stiffenOverstrained() {
	for _, m := range is.members {
		if is.overstrained(m) {
			m.setRate(max(m.demand(is.settings.Tolerance), m.Rate/aim), 0)
		}
	}
}

// adaptRates raises each rate at once if the strain is about to pass the tolerance, and otherwise lets it fall slowly.
func (is *island) adaptRates(seconds float64) {
	for i := 0; i < len(is.members) && is.adapts(); i++ {
		m := is.members[i]
		demand := m.demand(is.settings.Tolerance)
		ahead := demand + max(0, min(demand-m.Demand, demand/2))
		m.Demand = demand
		if goal := min(ahead, m.most); goal < m.Rate {
			m.setRate(goal+(m.Rate-goal)*math.Exp(-seconds/softeningTime), 0)
		} else if ahead*ahead*aim > m.Rate*m.Rate {
			m.setRate(ahead, 0)
		}
	}
}

// substeps returns how many to take in what is left of a frame of some seconds.
func (is *island) substeps(o estimate, seconds, part float64) int {
	if is.settings.Substeps > 0 {
		return int(math.Round(part * float64(is.settings.Substeps)))
	}
	rate := 0.0
	switch is.method {
	case integrate.DiagonalMethod:
		rate = min(2*o.crossing, 2*wantedSlide/o.shortestStep, mostWorkFloor)
		for _, m := range is.members {
			rate = max(rate, 1/m.Longest)
		}
	case integrate.NewtonMethod:
		rate = is.newtonRate(o)
	}
	return int(max(1, min(math.Ceil(part*rate*seconds-1e-9), MaxSubsteps)))
}

func (is *island) newtonRate(o estimate) float64 {
	rate := float64(leastNewtonRate)
	if len(is.system.Rigids) > 0 || slices.ContainsFunc(is.members, func(m *member) bool { return !slices.Contains(m.Pins.Fixed, true) }) {
		rate = fallingRate
	}
	return max(rate, 1/max(is.Step, o.shortestStep, 1.0/600))
}
