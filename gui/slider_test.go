package gui

import (
	"math"
	"strings"
	"testing"

	"github.com/drape/drape/physic"
)

func TestLogSliderGivesEachDecadeTheSameRoom(t *testing.T) {
	s := span{low: 1e-8, high: 1, log: true, zero: true}
	for decade := 1; decade <= 8; decade++ {
		place, want := float32(decade)/8, math.Pow(10, float64(decade-8))
		if got := s.at(place); math.Abs(got/want-1) > 1e-9 || math.Abs(float64(s.place(want)-place)) > 1e-6 {
			t.Errorf("at %g it gives %g, not %g", place, got, want)
		}
	}
	if s.at(0) != 0 || s.place(0) != 0 || s.place(1e9) != 1 {
		t.Error("the ends are wrong")
	}
}

func TestTypedNumbers(t *testing.T) {
	s := span{low: 1, high: 1e8, unit: "N/m"}
	for typed, want := range map[string]float64{"2500": 2500, "2,5 N/m": 2.5, "1e3": 1000, "-4": 1, "inf": 1e8, "nan": 0, "soft": 0, "": 0} {
		if got, ok := s.read(typed); got != want || ok != (want != 0) {
			t.Errorf("%q reads as %g, %t; want %g", typed, got, ok, want)
		}
	}
}

func TestShortNumbers(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 0.104: "0.104", 999.7: "1000", 2800: "2800", 1.2e-5: "1.2e-5", 3e7: "3e7"} {
		if got := short(value); got != want {
			t.Errorf("%g is written %q, not %q", value, got, want)
		}
	}
}

func TestSoftnessSaysByHowMuch(t *testing.T) {
	m := &Model{Settings: physic.DefaultSettings(), Status: Status{Stats: physic.Stats{Substeps: 2, Stiffness: 0.03, Residual: 0.2}}}
	if got := softness(m); got != "" {
		t.Errorf("with automatic substeps it says %q", got)
	}
	m.Settings.Solver.Substeps = 2
	if got := softness(m); !strings.Contains(got, "3% of the stiffness") || !strings.Contains(got, "20% of strain") {
		t.Errorf("it says %q", got)
	}
}
