package coarse

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/model"
)

// atlas lays parts of a sheet flat, by fitting charts together.
type atlas struct {
	first       *Level
	charts      []chart
	transitions [][]transition // per chart
	places      []place        // likewise

	serial int32 // of the layout in hand
	queue  []int32
}

// isometry takes z to turn z + shift.
type isometry struct{ turn, shift complex128 }

func (i isometry) of(z complex128) complex128 { return i.turn*z + i.shift }

// transition takes a neighbouring chart into a chart's plane.
type transition struct {
	isometry
	from  int32
	pivot complex128 // the middle of their overlap, in the neighbour
}

type place struct {
	isometry
	wanted, placed, finished int32 // by the last layout to do so
}

func newAtlas(m *model.Model, first *Level) *atlas {
	charts := chartsOf(m, first)
	a := &atlas{first: first, charts: charts, transitions: make([][]transition, len(charts)), places: make([]place, len(charts))}
	for i := range charts {
		a.transitions[i] = make([]transition, 0, len(charts[i].overlaps))
		for _, own := range charts[i].overlaps {
			theirs := charts[own.with].overlaps
			k := slices.IndexFunc(theirs, func(o overlap) bool { return o.with == int32(i) && o.edges == own.edges })
			if k < 0 {
				continue
			}
			if turn := -own.arrows * cmplx.Conj(theirs[k].arrows); turn != 0 {
				turn = times(1/math.Sqrt(vec.AbsSquared(turn)), turn)
				pivot := times(1/float64(own.edges), theirs[k].middles)
				a.transitions[i] = append(a.transitions[i], transition{isometry{turn, times(1/float64(own.edges), own.middles) - turn*pivot}, own.with, pivot})
			}
		}
	}
	return a
}

// want adds the charts of some of the first level's aggregates to the next layout.
func (a *atlas) want(aggregates []int32) {
	for _, aggregate := range aggregates {
		a.places[aggregate/2].wanted = a.serial + 1
	}
}

// layOut places the wanted charts, as far as they are joined to a first. It gives up if straight lines there cannot be trusted:
// if double curvature opens a tear wider than widestTear, or if there is a notch, across which one would leave the cloth.
func (a *atlas) layOut(first int32, widestTear float64) (sum grain, ok bool) {
	a.serial++
	a.queue, a.places[first] = append(a.queue[:0], first), place{isometry{turn: 1}, a.serial, a.serial, 0}
	notch, most := 0.0, widestTear*widestTear
	for done := 0; done < len(a.queue); done++ { // it grows meanwhile
		c, own := &a.charts[a.queue[done]], a.places[a.queue[done]].isometry
		notch += c.notch
		if notch >= mostNotch || !(c.tear < most) {
			return sum, false
		}
		sum.add(&c.grain, own.turn)
		a.places[a.queue[done]].finished = a.serial
		transitions := a.transitions[a.queue[done]]
		for i := range transitions {
			t := &transitions[i]
			switch next := &a.places[t.from]; {
			case next.wanted != a.serial || next.finished == a.serial: // that one has looked at this gap
			case next.placed != a.serial:
				next.turn, next.shift, next.placed, a.queue = own.turn*t.turn, own.of(t.shift), a.serial, append(a.queue, t.from)
			case !(vec.AbsSquared(own.of(t.of(t.pivot))-next.of(t.pivot)) < most):
				return sum, false
			}
		}
	}
	return sum, true
}

// center returns where an aggregate of the first level lies in the layout, and whether all of it was placed.
func (a *atlas) center(aggregate int32) (at complex128, whole bool) {
	c, p := &a.charts[aggregate/2], &a.places[aggregate/2]
	return p.of(c.centers[aggregate%2]), p.placed == a.serial && !c.missing[aggregate%2]
}
