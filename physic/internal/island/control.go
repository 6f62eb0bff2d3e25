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
	// Peaks are the most demand in the last PeakAge seconds, and in the spell before.
	Peaks   [2]float64
	PeakAge float64
	Debt    float64 // J; see [island.repay]
	Jumps   int64   // frames in a row in which its pins have jumped
}

// adapts reports whether the tolerance picks the substeps.
func (is *island) adapts() bool {
	return is.method == integrate.DiagonalMethod && is.settings.Substeps == 0
}

// plan hands the solver its settings, and gives each body its material for the start of a frame.
func (is *island) plan(o estimate, seconds float64) {
	is.choose(o)
	asked := is.settings
	switch stepper := is.stepper.(type) {
	case *integrate.Classic:
		stepper.Iterations = min(cmp.Or(asked.Iterations, integrate.MaxClassicIterations), integrate.MaxClassicIterations)
		stepper.StillGuess, stepper.Chebyshev = asked.StillGuess, asked.Chebyshev
	case *integrate.Newton:
		stepper.Iterations, stepper.Tolerance = cmp.Or(asked.Iterations, defaultNewtonIterations), asked.Tolerance
	}
	for _, m := range is.members {
		if m.Self && 2*m.Radius > m.Model.Spacing {
			m.warnings.raise(thinned)
		}
		m.Exact = asked.Exact && is.adapts()
		m.owing(m.Reached != m.Asked, func() { m.Stiffen(seconds) })
		switch {
		case is.adapts():
			is.bound(m, o)
			m.setRate(m.Rate)
		case is.method == integrate.DiagonalMethod:
			m.cutFor(seconds / float64(asked.Substeps))
		default:
			m.cutFor(0)
		}
	}
}

// bound finds the least and the most rate that a body may have.
func (is *island) bound(m *member, o estimate) {
	asked, vertices := is.settings, float64(len(m.Model.Size))
	// A body may be thrown about even where it has no weight.
	own := m.Rates(max(asked.Gravity.Len(), 1), asked.Tolerance)
	affordable := max(mostWork/float64(len(is.system.X)), mostWorkFloor)
	m.least = asked.accurateRate()
	if asked.Exact {
		affordable = aim * MaxSubsteps * asked.FPS
		m.least = min(max(m.least, own.Exact), affordable)
		m.most = m.least
		if own.Exact > affordable {
			m.warnings.raise(softened)
		}
		return
	}
	m.most = min(own.Exact/aim, affordable)
	foreseen := min(max(own.Bending, min(foreseenShare*own.Coarse, own.Exact)), affordable)
	wind, weight := asked.Air.Wind.Len(), max(asked.Gravity.Len(), integrate.EarthGravity)
	load := (weight*o.mass+m.Pushed()+o.kinetic/(4*asked.Tolerance*m.Model.Extent))/m.TotalMass() + m.AirRate(&asked.Air, wind)*wind
	loaded := m.Rates(load, asked.Tolerance).Hanging
	if len(m.Model.Tets) > 0 { // it cannot buckle out of a blow, so it must be ready for any
		foreseen = min(loadHeadroom*loaded, own.Exact, affordable)
	} else {
		// Strain beyond what any load explains is imposed, as by a body that is too
		// big for its shirt, and no stiffness would take it away.
		// Nor may a sheet cost more than so many even ones of a metre would, under the same load.
		even := integrate.EvenRate(vertices, asked.Tolerance)
		if vertices < smallSheet && (m.Pinned() || is.Held) {
			even *= math.Pow(smallSheet/vertices, 2.5)
		}
		pressed := load + math.Abs(m.Material.Pressure)/m.Material.Density
		m.most = min(m.most, loadHeadroom*min(loaded, even*math.Sqrt(pressed/integrate.EarthGravity)))
		if is.worn(m) {
			// Its strain is the fit's, until the strain limit cannot hold an edge: then it is being yanked.
			yank := min(1+yankGain*m.Surface.PastLimit(m.X()), loadHeadroom)
			m.most = min(m.most, yank*m.Rates(weight+m.Pushed()/m.TotalMass(), asked.Tolerance).Hanging)
		}
		allowed := loadHeadroom * even * own.Coarse / own.Hanging
		if foreseen > allowed && m.Clamped() && !is.worn(m) {
			allowed = max(allowed, clampedWork/vertices)
		}
		if foreseen > allowed*math.Sqrt(pressed/load) { // a pressure raises the rate by itself
			m.warnings.raise(softened)
		}
		foreseen = min(foreseen, allowed)
	}
	m.least = max(m.least, foreseen)
	m.most = max(m.most, m.least)
	if m.Rate == 0 {
		m.Rate = min(math.Sqrt(own.Hanging*own.Coarse), 2*m.least)
	}
}

// setRate changes the body's rate, as far as its bounds allow.
func (m *member) setRate(rate float64) {
	m.Rate = max(m.least, min(rate, max(m.Rate, m.most)))
	// In notches, since cutting the moduli anew takes time.
	const notches = 64
	m.cutFor(math.Exp2(-math.Ceil(notches*math.Log2(m.Rate)) / notches))
}

// cutFor cuts the body's moduli for substeps of up to h seconds, or not at all if that is 0.
func (m *member) cutFor(h float64) {
	m.owing(h < m.Longest, func() {
		if h > 0 {
			m.Supplied *= m.Longest * m.Longest / (h * h)
		}
		m.Longest = h
		m.Soften(h)
	})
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
			m.setRate(max(m.demand(is.settings.Tolerance), m.Rate/aim))
		}
	}
}

// delay returns the frames until stiffening tells, which is when a wave has crossed the body. Without
// coarse levels a wave passes one edge in a substep. Stiffening that comes too late has to be violent.
func (m *member) delay(fps float64) float64 {
	if m.Supplied > 0 {
		return 1
	}
	return max(1, m.Model.Extent/m.Model.Spacing*fps/m.Rate)
}

// adaptRates raises each rate at once if the strain is about to pass the tolerance, and otherwise lets it
// fall toward the recent peak. If it followed each swing of the load it would pump energy in, as a child on a swing does.
func (is *island) adaptRates(seconds float64, o estimate) {
	for i := 0; i < len(is.members) && is.adapts(); i++ {
		m := is.members[i]
		demand := m.demand(is.settings.Tolerance)
		rise := demand - max(m.Demand, m.Peaks[0], m.Peaks[1]) // a swing that only comes back to its last peak foretells nothing
		ahead := demand + m.delay(is.settings.FPS)*max(0, min(rise, demand/2))
		m.Demand, m.Peaks[0], m.PeakAge = demand, max(m.Peaks[0], demand), m.PeakAge+seconds
		goal := min(max(ahead, m.Peaks[0], m.Peaks[1]), m.most)
		if m.PeakAge >= softeningTime {
			m.Peaks, m.PeakAge = [2]float64{0, m.Peaks[0]}, 0
		}
		if goal < m.Rate {
			m.setRate(goal + (m.Rate-goal)*math.Exp(-seconds/softeningTime))
		} else if ahead*ahead*aim > m.Rate*m.Rate {
			m.setRate(min(ahead, is.affordableRate(m, o)))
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
	if is.asked != is.method {
		rate = is.settings.accurateRate()
	}
	return max(rate, 1/max(is.Step, o.shortestStep, 1.0/600))
}

// worn reports whether a body is a garment, whose strain comes mostly from its fit, its stitches and its wearer's moves.
func (is *island) worn(m *member) bool {
	return m.Pins.Skin != nil || m.Stitched() || m.Surface.Seam != nil && is.Held || len(is.contact.Pinches) > 0 ||
		slices.ContainsFunc(is.colliders, func(c collider) bool { return c.surface.Solid && c.surface.Deforms })
}
