package main

import (
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
)

// goal is the quality that an engine must reach.
type goal struct {
	mean, p99 float64 // stretch; 0 leaves the 99th percentile free
}

// The mean stretches at which engines are compared.
const (
	loose = 0.01
	tight = 0.002
)

// excess returns how many times too stretched a run is. At 1 or less it meets the goal.
func (g goal) excess(q quality) float64 {
	excess := q.mean / g.mean
	if g.p99 > 0 {
		excess = max(excess, q.p99/g.p99)
	}
	return excess
}

// cheapest returns the least work with which an engine meets a goal on one
// thread. Peers do not change, so theirs is taken from the settings file unless
// a search is asked for; the timed run then shows whether it still holds.
func (s *session) cheapest(en engine, w work, g goal) (entry, error) {
	key := fmt.Sprintf("%s: %s at %s", en.name, w.name, percent(g.mean))
	if g.p99 > 0 {
		key += " and Jolt's p99"
	}
	known, isKnown := s.known[key]
	best := entry{engine: en, work: w, setting: known, threads: 1}
	if !s.has(en) || isKnown && en.program != "" && !s.search {
		return best, nil
	}
	guess := 30
	if isKnown {
		guess = known.substeps
	}
	if isKnown && !s.search && en.program == "" {
		// The same stretch as last time means the same solver, and so the same answer.
		if q, err := s.try(best); err != nil || g.excess(q) <= 1 && math.Abs(q.mean/known.gives.mean-1) < 1e-5 {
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

// try returns an entry's quality. Engines are deterministic, so each is run once.
func (s *session) try(e entry) (quality, error) {
	if e.engine.program == "" && !s.cpuTime {
		e.threads = 0 // Drape gives the same bits on every core, and sooner
	}
	r := &result{entry: e, meanSubsteps: float64(e.substeps)}
	key := fmt.Sprintf("%s on %s, %s", e.engine.name, e.work.name, r.describeSetting())
	if _, tried := s.trials[key]; !tried {
		if err := s.round([]*result{r}); err != nil {
			return quality{}, err
		}
		s.trials[key] = r.quality
		fmt.Printf("   trying %s: stretch %s, p99 %s\n", key, percent(r.mean), percent(r.p99))
	}
	return s.trials[key], nil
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

// settings holds the cheapest known setting for each engine, work and goal.
type settings map[string]setting

const settingsHeader = "# The cheapest settings found: what, substeps, tuning, mean and p99 stretch. Written by make bench.\n"

func readSettings(path string) (settings, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	known := settings{}
	for i, line := range strings.Split(string(data), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		var found setting
		key, values, _ := strings.Cut(line, "\t")
		if _, err := fmt.Sscan(values, &found.substeps, &found.tuning, &found.gives.mean, &found.gives.p99); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		known[key] = found
	}
	return known, nil
}

func (known settings) write(path string) error {
	text := []byte(settingsHeader)
	for _, key := range slices.Sorted(maps.Keys(known)) {
		found := known[key]
		text = fmt.Appendf(text, "%s\t%d\t%g\t%.6g\t%.6g\n", key, found.substeps, found.tuning, found.gives.mean, found.gives.p99)
	}
	return os.WriteFile(path, text, 0o644)
}
