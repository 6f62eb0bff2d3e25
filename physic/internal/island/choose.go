package island

import (
	"math"
	"slices"

	"github.com/drape/drape/physic/internal/integrate"
)

// choose picks the method for a frame. The diagonal method's substeps grow with
// stiffness and with the fineness of the finest elements, and Newton's do not.
func (is *island) choose(o estimate) {
	method := is.asked
	if method == integrate.DiagonalMethod && is.settings.Substeps == 0 && is.newtonIsCheaper(o) {
		method = integrate.NewtonMethod
	}
	if method != is.method {
		is.method, is.stepper = method, integrate.NewStepper(method, &is.system)
	}
	if method == integrate.DiagonalMethod && is.implicit() {
		clear(is.system.Fine)
	}
}

// implicit reports whether any body was last solved with its moduli whole, and so may have a fine part to its positions.
func (is *island) implicit() bool {
	return slices.ContainsFunc(is.members, func(m *member) bool { return m.Longest == 0 })
}

// newtonIsCheaper compares the two methods' work, in substeps of the diagonal one a second.
//
// Newton's keeps every modulus, so it is held against the rate at which the other would. But where
// the tolerance lets a body be far softer, and so far cheaper, that price is not worth paying.
func (is *island) newtonIsCheaper(o estimate) bool {
	if slices.ContainsFunc(is.members, func(m *member) bool { return m.OwnMethod }) {
		return false
	}
	vertices, work := float64(len(is.system.X)), 0.0
	for _, m := range is.members {
		each := float64(sheetStepWork)
		if len(m.Model.Tets) > 0 {
			each = solidStepWork
		}
		work += each * float64(len(m.Model.Size)) / vertices
	}
	work *= is.settings.accurateRate() * math.Sqrt(max(1, vertices/stepWorkVertices))
	return slices.ContainsFunc(is.members, func(m *member) bool {
		if m.Rates(1, is.settings.Tolerance).Exact < newtonMargin*work {
			return false
		}
		raised := m.warnings // they are the diagonal method's, which may not run
		is.bound(m, o)
		m.warnings, m.Rate = raised, max(m.Rate, m.least)
		return stiffnessPrice*min(m.Rate, m.most) > work
	})
}

// accurateRate is the fewest substeps a second. The error of the steps themselves, after a second, is about one step's length.
func (s *Settings) accurateRate() float64 {
	return max(leastRate, min(1/s.Tolerance, mostWorkFloor/4))
}
