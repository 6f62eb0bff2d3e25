package island

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/model"
)

// control is how finely an island cuts time. It adapts from frame to frame.
type control struct {
	Rate float64 // substeps a second that the tolerance asks for; 0 before the first frame
	Load float64 // the added strain times the rate squared, which does not depend on the rate; averaged over time
	Step float64 // s between sweeps for contact; 0 for a whole frame
}

// estimate is a rough look at the state that a frame starts from.
type estimate struct {
	box      vec.Box
	crossing float64 // 1/s: the most edges that a vertex may pass, against something that it can hit
	airRate  float64 // 1/s
	resting  bool
}

func (is *island) estimateSpeeds(w *World) (o estimate) {
	const sampleEvery = 17
	o.box = vec.EmptyBox()
	speeds := vec.EmptyBox()
	if len(is.colliders) > 0 {
		speeds.Grow(vec.V{})
	}
	for _, c := range is.colliders {
		speeds.Grow(vec.From64(c.Motion.Velocity))
	}
	wind, spacing := w.Air.Wind, math.Inf(1)
	for _, d := range is.members {
		x, v := d.X(), d.V()
		flow := 0.0
		for i := 0; i < len(x); i += sampleEvery {
			o.box.Grow(x[i].V())
			speeds.Grow(v[i].V())
			flow = max(flow, wind.Sub(v[i].V()).Len())
		}
		o.airRate = max(o.airRate, d.AirRate(&w.Air, flow+w.Air.Turbulence*wind.Len()))
		spacing = min(spacing, d.Model.Spacing)
	}
	o.crossing = speeds.Size().Len() / spacing
	o.resting = speeds.Size().Len() < 0.02*is.extent()
	return o
}

// substeps picks the number for a frame, and hands the solver its settings.
func (is *island) substeps(settings *Settings, o estimate) int {
	asked, rate := settings, 0.0
	switch stepper := is.stepper.(type) {
	case *integrate.Classic:
		stepper.Iterations, stepper.StillGuess, stepper.Chebyshev = integrate.MaxClassicIterations, asked.StillGuess, asked.Chebyshev
		if asked.Iterations > 0 {
			stepper.Iterations = min(asked.Iterations, integrate.MaxClassicIterations)
		}
	case *integrate.Newton:
		stepper.Iterations, stepper.Tolerance = asked.Iterations, asked.Tolerance
		if asked.Iterations == 0 {
			stepper.Iterations = defaultNewtonIterations
		}
		rate = leastNewtonRate
		if slices.ContainsFunc(is.members, func(d *body.Deformable) bool { return !slices.Contains(d.Pins.Fixed, true) }) {
			rate = fallingRate
		}
		if len(is.system.Rigids) > 0 { // they answer a substep late
			rate = leastRate
		}
		if is.Step > 0 {
			rate = max(rate, 1/max(is.Step, o.shortestStep(), 1.0/600))
		}
	case *integrate.Diagonal:
		rate = is.diagonalRate(settings, o)
	}
	if asked.Substeps > 0 {
		return asked.Substeps
	}
	return int(max(1, min(math.Ceil(rate/settings.FPS-1e-9), MaxSubsteps)))
}

func (is *island) diagonalRate(settings *Settings, o estimate) float64 {
	var needs integrate.Rates
	var heaviest float64 // the Hanging rate, were a body to carry everything else
	var struck, total float64
	for _, d := range is.members {
		total += d.TotalMass()
	}
	for _, c := range is.colliders {
		total += c.Mass
	}
	for _, d := range is.members {
		// A body may be thrown about even where it has no weight.
		wind := settings.Air.Wind.Len()
		acceleration := max(settings.Gravity.Len(), 1)
		own := d.Rates(acceleration, settings.Tolerance)
		needs = integrate.Rates{
			Exact: max(needs.Exact, own.Exact), Bending: max(needs.Bending, own.Bending),
			Hanging: max(needs.Hanging, min(own.Hanging, own.Exact)), Coarse: max(needs.Coarse, min(own.Coarse, own.Exact)),
		}
		if len(d.Model.Tets) > 0 {
			// A solid cannot buckle out of a blow, and stiffening it afterwards would throw it back harder.
			struck = max(struck, min(own.Exact, o.crossing/(4*settings.Tolerance)))
		}
		acceleration = max(acceleration, 9.81)*total/d.TotalMass() + d.AirRate(&settings.Air, wind)*wind + d.Pushed()/d.TotalMass()
		heaviest = max(heaviest, d.Rates(acceleration, settings.Tolerance).Hanging)
	}
	if is.Rate == 0 {
		is.Rate = math.Sqrt(needs.Hanging * needs.Coarse)
		is.Load = is.Rate * is.Rate * settings.Tolerance
	}
	most := max(mostWork/float64(len(is.system.X)), mostWorkFloor)
	// Strain beyond what any of these loads explains is imposed, as by a body that is
	// too big for its shirt, and no stiffness would take it away.
	is.Rate = min(max(min(is.Rate, 3.5*heaviest), 0.6*needs.Coarse, struck), needs.Exact, most)
	// The error of the steps themselves, after a second, is about one step's length.
	return min(max(is.Rate, needs.Bending, leastRate, 1/settings.Tolerance, min(2*o.crossing, mostWorkFloor)), most)
}

// adaptRate steers the added strain, averaged over time, to just under the tolerance.
//
// The rate sets the stiffness. If it rose and fell with each swing of the load it
// would pump energy in, as a child on a swing does, so it is slow and has backlash. It
// does not fall while the bodies are at rest, since they would sag.
func (p *control) adaptRate(used float64, softening model.Softening, tolerance, seconds float64, resting bool) {
	const memory, riseTime = 0.5, 0.2 // s
	const backlash, worstExcess = 0.87, 4
	// Coarse levels do nothing for a load on one point, so the peak counts too, until the rate is about what it would be without them.
	const peakTolerances, mostForPeak = 40, 6
	load := max(softening.Strain, min(softening.Peak/peakTolerances, mostForPeak*softening.Strain)) * used * used
	p.Load = max(p.Load+(load-p.Load)*(1-math.Exp(-seconds/memory)), load/worstExcess)
	wanted := math.Sqrt(p.Load / tolerance)
	if wanted > p.Rate {
		p.Rate = min(wanted, max(p.Rate, used)*(1+seconds/riseTime))
	} else if !resting || wanted < p.Rate/2 {
		p.Rate = max(min(p.Rate, wanted/backlash), p.Rate*(1-min(seconds/riseTime, 0.5)))
	}
}

// shortestStep returns the least seconds between sweeps that the bodies' speeds
// call for. A few vertices caught in a knot must not slow the whole world.
func (o estimate) shortestStep() float64 { return min(1.0/240, wantedSlide/o.crossing) }

// share returns how many of the substeps that are left go in the next part, if
// no part may last more than some seconds. The parts come out even.
func share(left int, h, longest float64) int {
	parts := math.Ceil(float64(left) * h / longest * 0.9)
	return int(max(1, math.Ceil(float64(left)/max(parts, 1))))
}

// adaptStep picks the next step's length from what happened in the last.
func (p *control) adaptStep(seconds float64, outcome collide.Outcome, o estimate) {
	growth := min(2, wantedSlide/outcome.Slide)
	if outcome.Depth > deepestCollision/4 {
		growth = min(growth, 0.75)
	}
	if growth >= 1 {
		seconds = max(seconds, p.Step)
	}
	p.Step = min(max(seconds*growth, min(max(o.shortestStep(), 1.0/600), 2*seconds)), 1)
}
