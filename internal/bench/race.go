package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"
)

// setting is how hard an engine works. With no substeps, the scene decides.
type setting struct {
	substeps int
	tuning   float64
	gives    goal // the stretch, when the setting was found
}

// entry is one engine doing one piece of work.
type entry struct {
	engine engine
	work   work
	setting
	threads int
}

// asWritten returns Drape on one thread with the scene's own settings.
func asWritten(w work) entry { return entry{engine: drapeEngine(), work: w, threads: 1} }

func (e entry) on(threads int) entry  { e.threads = threads; return e }
func (e entry) by(other engine) entry { e.engine = other; return e }

// result is how an entry did. One that was left out has a time that is NaN.
type result struct {
	entry
	quality
	summary
	ms       float64 // a frame
	rounds   int
	vertices int

	best []float64 // s for each lap, over the rounds
}

// session is one run of the command.
type session struct {
	options
	known  settings
	rows   []row
	kernel string // the one that Drape picks here
}

// has reports whether an engine takes part.
func (s *session) has(e engine) bool {
	_, err := os.Stat(e.program)
	return err == nil && (s.skip == "" || !strings.HasPrefix(strings.ToLower(e.name), strings.ToLower(s.skip)))
}

// raceAt times engines on one piece of work, each at its cheapest setting for a mean stretch.
func (s *session) raceAt(w work, mean float64, engines ...engine) ([]*result, error) {
	entries, err := s.field(w, mean, engines...)
	if err != nil {
		return nil, err
	}
	return s.race(entries...)
}

// race times entries side by side. One entry alone has nothing to be compared with, and is not run.
func (s *session) race(entries ...entry) ([]*result, error) {
	var all, running []*result
	for _, e := range entries {
		r := &result{entry: e, ms: math.NaN()}
		all = append(all, r)
		if s.has(e.engine) {
			running = append(running, r)
		}
	}
	if len(running) < 2 {
		return all, nil
	}
	start := time.Now()
	for round := 0; round == 0 || round < s.rounds && time.Since(start) < s.budget; round++ {
		if err := s.round(running); err != nil {
			return nil, err
		}
	}
	for _, r := range running {
		fmt.Println("  ", r)
	}
	s.kernel = running[0].kernel
	return all, nil
}

// lane is an entry during one round.
type lane struct {
	*result
	process *process
	judge   *judge
}

// round runs each entry once. They take turns of a few frames, so that a change
// in the machine's speed touches all alike, and each lap keeps its best time.
func (s *session) round(results []*result) error {
	const lapFrames = 10
	var lanes []lane
	longest := 0
	for _, r := range results {
		opened, err := r.work.open()
		if err != nil {
			return err
		}
		p, err := start(r.entry, opened)
		if err != nil {
			return fmt.Errorf("%s on %s: %w", r.engine.name, r.work.name, err)
		}
		defer p.close()
		lanes, longest = append(lanes, lane{r, p, newJudge(opened)}), max(longest, opened.Frames)
	}
	useCPU := s.cpuTime && !slices.ContainsFunc(results, func(r *result) bool { return r.threads != 1 })
	for done := 0; done < longest; done += lapFrames {
		for _, l := range lanes {
			if err := l.lap(done/lapFrames, min(lapFrames, l.judge.scene.Frames-done), useCPU); err != nil {
				return fmt.Errorf("%s on %s: %w", l.engine.name, l.work.name, err)
			}
		}
	}
	for _, l := range lanes {
		if err := l.finish(); err != nil {
			return fmt.Errorf("%s on %s: %w", l.engine.name, l.work.name, err)
		}
	}
	return nil
}

func (l lane) lap(number, frames int, useCPU bool) error {
	if frames <= 0 {
		return nil
	}
	spent, states, err := l.process.step(frames)
	if err != nil {
		return err
	}
	took := spent.Wall
	if useCPU {
		took = spent.CPU
	}
	if l.rounds > 0 {
		l.best[number] = min(l.best[number], took)
		return nil
	}
	l.best = append(l.best, took)
	for _, positions := range states {
		l.judge.watch(positions)
	}
	return nil
}

func (l lane) finish() (err error) {
	if l.rounds == 0 {
		l.quality, l.vertices = l.judge.quality, l.process.vertices
	}
	l.rounds, l.ms = l.rounds+1, 0
	for _, seconds := range l.best {
		l.ms += 1e3 * seconds / float64(l.judge.scene.Frames)
	}
	if !l.engine.peer {
		l.summary, err = l.process.finish()
	}
	return err
}

func (r *result) String() string {
	how := fmt.Sprintf("%.4g substeps, threads %d, hash %016x", r.meanSubsteps, r.threads, r.hash)
	if r.engine.peer {
		how = fmt.Sprintf("%d substeps, tuning %g", r.substeps, r.tuning)
	}
	return fmt.Sprintf("%-15s %s: %s ms, stretch %s, p99 %s, fall %.0f%%, swing %.1f cm (%s)",
		r.engine.name, r.work.name, figure(r.ms), percent(r.mean), percent(r.p99), 100*r.fall, 100*r.swing, how)
}
