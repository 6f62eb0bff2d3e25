package island

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/motion"
)

// estimate is a rough look at the motion that a frame starts from.
type estimate struct {
	crossing     float64 // 1/s: the most edges that a vertex may pass, against something that it can hit
	shortestStep float64 // s between sweeps: a few vertices caught in a knot must not slow a whole island
	airRate      float64 // 1/s
	harmless     float64 // J that collisions may add in a step; 0 if that is not counted
	mass         float64 // kg, of all that is free
	kinetic      float64 // J that may turn to strain, and that no script supplies
}

// speeds returns a box round a sample of the body's velocities.
func (m *member) speeds() vec.Box {
	const sampleEvery = 17
	speeds, v := vec.EmptyBox(), m.V()
	for i := 0; i < len(v); i += sampleEvery {
		speeds.Grow(v[i].V())
	}
	return speeds
}

func (is *island) estimateSpeeds(frame motion.Interval, driven bool) (o estimate) {
	speeds, spacing, mass, around := vec.Box{}, math.Inf(1), 0.0, &is.settings.Air
	// The ground counts, near or not, so that a still collider changes nothing until it is touched.
	for _, c := range is.colliders {
		speeds.Grow(c.MeanVelocity(frame))
		speed := c.Motion.Velocity.Len() + is.settings.Gravity.Len()*frame.Length
		o.mass, o.kinetic = o.mass+c.Mass, o.kinetic+c.Mass*speed*speed/2
	}
	for _, m := range is.members {
		own := m.speeds()
		flow := own.Min.Sub(around.Wind).Abs().Max(own.Max.Sub(around.Wind).Abs()).Len()
		o.airRate = max(o.airRate, m.AirRate(around, flow+around.Turbulence*around.Wind.Len()))
		speeds, spacing, mass = speeds.Union(own), min(spacing, m.Model.Spacing), mass+m.TotalMass()
	}
	o.mass += mass
	if !driven {
		o.kinetic += mass * speeds.Size().LenSquared() / 2
	}
	if !driven || is.rigids.AnyFree {
		o.harmless = is.settings.Tolerance / 4 * (o.kinetic + o.mass*integrate.EarthGravity*is.box().Size().Len())
	}
	o.crossing = speeds.Size().Len() / spacing
	o.shortestStep = min(1.0/leastRate, wantedSlide/o.crossing)
	if !is.settings.Exact {
		o.shortestStep = max(o.shortestStep, 1.0/mostSweeps)
		if slices.ContainsFunc(is.members, is.worn) {
			o.shortestStep = 1.0 / leastRate
		}
	}
	return o
}

// share returns how many of the substeps that are left go in the next part, if
// no part may last more than some seconds. The parts come out even.
func share(left int, h, longest float64) int {
	parts := math.Ceil(float64(left) * h / longest * 0.9)
	return int(max(1, math.Ceil(float64(left)/max(parts, 1))))
}

// adaptStep picks the next step's length from what happened in the last.
func (is *island) adaptStep(seconds float64, outcome collide.Outcome, harm float64, o estimate) {
	growth := min(2, wantedSlide/outcome.Slide, max(0.5, 1/math.Sqrt(harm)))
	if outcome.Depth > 0 && !is.system.Wedged { // stitches pull layers as far into each other in a step of any length
		growth = min(growth, max(0.5, wantedDepth/outcome.Depth))
	}
	if growth >= 1 {
		seconds = max(seconds, is.Step)
	}
	is.Step = min(max(seconds*growth, min(max(o.shortestStep, 1.0/600), 2*seconds)), longestStep)
	if crushing := is.crushing(outcome); crushing > 0 { // collisions grow at least as the square of the step
		is.Step = min(is.Step, max(seconds/math.Sqrt(2*crushing), 1/crushingRate))
	}
}
