// Package coarse gives a fine sheet coarse levels: aggregates of vertices, with
// long-range springs between their centres. A force crosses one edge in a substep,
// so a fine sheet alone would need very many. docs/solver.md describes them.
package coarse

import (
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// Hierarchy is a sheet's coarse levels. The zero value has none.
type Hierarchy struct {
	Levels []Level // from fine to coarse

	model      *model.Model
	aggregates []kernel.AggregateBatch // of the first level
}

// Build gives a sheet a level over each list of runs. Each run must be compact, and
// be made of whole runs of the list before. Call it after [model.Model.Pin].
func Build(m *model.Model, runs [][]int32, edgeSprings bool, fixed []bool) Hierarchy {
	h := Hierarchy{model: m}
	if len(runs) == 0 {
		return h
	}
	h.Levels = make([]Level, len(runs))
	aggregates := newGatherer(m, fixed)
	for i, starts := range runs {
		h.Levels[i].Starts = starts
		aggregates.gather(&h.Levels[i])
	}
	flat, rates := newAtlas(m, &h.Levels[0]), ratesOf(m)
	for i := range h.Levels {
		h.Levels[i].Springs = newBuilder(m, &h.Levels[i], flat).springs(rates)
	}
	h.layOut()
	h.calibrate(edgeSprings, fixed)
	m.PlaceProbes()
	return h
}

// RunsFor returns the starts of each level's runs, for a sheet of some vertices.
func RunsFor(vertices int) (runs [][]int32) {
	for size := model.PatchVertices / 2; vertices >= leastVertices; size *= 8 {
		if runs == nil {
			runs = append(runs, startsOf(vertices, kernel.Lanes))
		}
		starts := startsOf(vertices, size)
		if len(starts) <= leastRuns {
			break
		}
		runs = append(runs, starts)
	}
	return runs
}

func startsOf(vertices, most int) []int32 {
	starts := []int32{0}
	model.Halve(0, vertices, most, func(int, int, int) {}, func(_, end int) { starts = append(starts, int32(end)) })
	return starts
}
