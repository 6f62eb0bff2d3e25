package main

import (
	"fmt"
	"math"
)

// goal is the quality that an engine must reach.
type goal struct {
	mean, p99 float64 // stretch; 0 leaves the 99th percentile free
}

// The mean stretches at which engines are compared.
const (
	loose     = 0.01
	tight     = 0.002
	unchanged = 0 // whatever the scene's own settings give
)

// excess returns how many times too stretched a run is. At 1 or less it meets the goal.
func (g goal) excess(q quality) float64 {
	excess := q.mean / g.mean
	if g.p99 > 0 {
		excess = max(excess, q.p99/g.p99)
	}
	return excess
}

// field returns each engine's cheapest setting for a mean stretch.
func (s *session) field(w work, mean float64, engines ...engine) (entries []entry, err error) {
	for _, en := range engines {
		e, err := s.cheapest(en, w, goal{mean: mean})
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// cheapest returns the least work with which an engine meets a goal on one
// thread. Peers do not change, so theirs is taken from the settings file unless
// a search is asked for; the timed run then shows whether it still holds.
func (s *session) cheapest(en engine, w work, g goal) (entry, error) {
	if g.mean == unchanged {
		return asWritten(w).by(en), nil
	}
	task := fmt.Sprintf(": %s at %s", w.name, percent(g.mean)) + unless(g.p99 == 0, " and Jolt's p99")
	key := en.name + task
	known, isKnown := s.known[key]
	if !isKnown && !en.peer { // another commit most likely needs what this one does
		known, isKnown = s.known[drapeEngine().name+task]
	}
	best := entry{engine: en, work: w, setting: known, threads: 1}
	if !s.has(en) || isKnown && en.peer && !s.search {
		return best, nil
	}
	guess := 30
	if isKnown {
		guess = known.substeps
	}
	if isKnown && !s.search && !en.peer {
		// The same stretch as last time means the same solver, and so the same answer.
		if q, err := s.try(best); err != nil || g.excess(q) <= 1 && math.Abs(q.mean/known.gives.mean-1) < 1e-5 {
			s.known[key] = known
			return best, err
		}
	}
	best.substeps = 0
	for _, tuning := range en.tunings {
		trial := best
		trial.setting = setting{tuning: tuning}
		gave := map[int]goal{}
		found, err := fewestSubsteps(guess, func(substeps int) (float64, error) {
			trial.substeps = substeps
			q, err := s.try(trial)
			gave[substeps] = goal{q.mean, q.p99}
			return g.excess(q), err
		})
		if err != nil {
			return best, err
		}
		if found > 0 && (best.substeps == 0 || found < best.substeps) {
			best.setting, guess = setting{found, tuning, gave[found]}, found
		}
	}
	if best.substeps == 0 {
		return best, fmt.Errorf("no setting was found for %s", key)
	}
	s.known[key] = best.setting
	return best, nil
}

// try returns an entry's quality.
func (s *session) try(e entry) (quality, error) {
	r := &result{entry: e}
	if err := s.round([]*result{r}); err != nil {
		return quality{}, err
	}
	fmt.Println("   trying", r)
	return r.quality, nil
}

// fewestSubsteps finds, to 3%, the least count whose excess is 1 or less, or 0
// if it gives up. Each guess takes excess to fall as the square of the count.
func fewestSubsteps(guess int, excessAt func(int) (float64, error)) (int, error) {
	const mostTrials, mostSubsteps = 10, 2000
	failing, passing := 0, mostSubsteps+1
	for range mostTrials {
		excess, err := excessAt(guess)
		if err != nil {
			return 0, err
		}
		if excess <= 1 {
			passing = guess
		} else {
			failing = guess
		}
		margin := max(1, guess*3/100)
		if passing-failing <= margin || failing == mostSubsteps {
			break
		}
		factor := 2.0
		if !math.IsNaN(excess) {
			factor = min(max(math.Sqrt(excess), 0.5), 3)
		}
		guess = int(math.Ceil(float64(guess) * factor))
		guess = min(max(min(guess, passing-margin), failing+margin), passing-1)
	}
	if passing > mostSubsteps {
		return 0, nil
	}
	return passing, nil
}
