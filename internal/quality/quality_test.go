package quality

import (
	"testing"

	"github.com/drape/drape/physic"
)

func TestTooSoftGoesByTheToleranceInForce(t *testing.T) {
	for _, c := range []struct {
		quality                        physic.Quality
		tolerance, residual, stiffness float64
		want                           bool
	}{
		{"", 0, 0.003, 0.5, false},
		{"", 0, 0.005, 0.5, true},
		{"", 0, 0.005, 1, false},
		{physic.Draft, 0, 0.035, 0.5, false},
		{physic.Draft, 0, 0.045, 0.5, true},
		{physic.Draft, 0.004, 0.015, 0.5, true},
		{physic.Exact, 0, 0, 0.9, true},
		{physic.Exact, 0, 0, 0.995, false},
		{physic.Exact, 0.004, 0.003, 0.5, false},
	} {
		s := physic.Solver{Quality: c.quality}
		SetTolerance(&s, c.tolerance)
		if TooSoft(s, c.residual, c.stiffness) != c.want || Tolerance(s) != c.tolerance {
			t.Errorf("%+v: the solver is %+v", c, s)
		}
	}
}
