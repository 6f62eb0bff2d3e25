package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// engine is Drape with some kernel, or a peer.
type engine struct {
	name       string
	kernel     string // Drape's; empty picks the best
	program    string // a peer's
	sortsEdges bool
	tunings    []float64 // to try in a search; peers/job.h says what they mean
}

func drapeEngine() engine { return engine{name: "Drape", tunings: []float64{0}} }
func goTwin() engine      { return engine{name: "Drape, Go twin", kernel: "go"} }
func jolt() engine        { return engine{name: "Jolt", program: "jolt", tunings: []float64{1e-3, 2e-4}} }
func bullet() engine      { return engine{name: "Bullet", program: "bullet", tunings: []float64{6}} }

func sortedJolt() engine {
	e := jolt()
	e.name, e.sortsEdges = "Jolt, re-sorted", true
	return e
}

// setting is how hard an engine works. With no substeps, Drape picks its own.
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
	ms           float64 // a frame
	rounds       int
	vertices     int
	kernel       string
	meanSubsteps float64
	cutShort     bool // at shortRun frames; its stretch is from the search

	best []time.Duration // for each lap, over the rounds
}

const shortRun = 50 // frames

// session is one run of the command.
type session struct {
	options
	known   settings
	trials  map[string]quality // of the searches so far
	rows    []row
	results []*result
}

// has reports whether an engine takes part.
func (s *session) has(e engine) bool {
	if s.skip != "" && strings.HasPrefix(strings.ToLower(e.name), strings.ToLower(s.skip)) {
		return false
	}
	_, err := os.Stat(filepath.Join(s.peers, e.program))
	return e.program == "" || err == nil
}

// race times entries side by side, and records their results.
func (s *session) race(entries ...entry) ([]*result, error) {
	var all, running []*result
	for _, e := range entries {
		r := &result{entry: e, ms: math.NaN(), meanSubsteps: float64(e.substeps)}
		all = append(all, r)
		if s.has(e.engine) {
			running = append(running, r)
		}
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
	s.results = append(s.results, running...)
	return all, nil
}

// runner is an entry during one round.
type runner struct {
	*result
	simulation
	judge  *judge
	frames int
}

// round runs each entry once. They take turns of a few frames, so that a change
// in the machine's speed touches all alike, and each lap keeps its best time.
func (s *session) round(results []*result) error {
	const lapFrames = 10
	var runners []runner
	longest, useCPU := 0, s.cpuTime
	for _, r := range results {
		run, err := s.start(r)
		if err != nil {
			return fmt.Errorf("%s on %s: %w", r.engine.name, r.work.name, err)
		}
		defer run.close(r)
		runners, longest, useCPU = append(runners, run), max(longest, run.frames), useCPU && r.threads == 1
	}
	runtime.GC()
	for done := 0; done < longest; done += lapFrames {
		for _, run := range runners {
			if err := run.lap(done/lapFrames, min(lapFrames, run.frames-done), useCPU); err != nil {
				return fmt.Errorf("%s on %s: %w", run.engine.name, run.work.name, err)
			}
		}
	}
	for _, run := range runners {
		run.finish()
	}
	return nil
}

func (s *session) start(r *result) (run runner, err error) {
	st, err := r.work.build()
	if err != nil {
		return run, err
	}
	run = runner{result: r, frames: st.frames}
	if r.rounds == 0 {
		run.judge, r.vertices = newJudge(st), len(st.mesh().Positions)
	}
	// Bullet takes minutes on a large sheet, and does the same work in every frame.
	if r.engine.program == "bullet" && r.vertices > 10000 && r.gives.mean > 0 {
		run.frames, r.cutShort = min(run.frames, shortRun), true
	}
	if r.engine.program == "" {
		run.simulation, err = startDrape(r.entry, st)
	} else {
		run.simulation, err = startPeer(filepath.Join(s.peers, r.engine.program), r.entry, st)
	}
	return run, err
}

func (run runner) lap(number, frames int, useCPU bool) error {
	if frames <= 0 {
		return nil
	}
	spent, states, err := run.step(frames)
	if err != nil {
		return err
	}
	took := spent.wall
	if useCPU {
		took = spent.cpu
	}
	if run.rounds > 0 {
		run.best[number] = min(run.best[number], took)
		return nil
	}
	run.best = append(run.best, took)
	for _, positions := range states {
		run.judge.watch(positions)
	}
	return nil
}

func (run runner) finish() {
	if run.rounds == 0 {
		run.quality = run.judge.verdict()
	}
	if run.cutShort {
		run.mean, run.p99 = run.gives.mean, run.gives.p99
	}
	var total time.Duration
	for _, lap := range run.best {
		total += lap
	}
	run.ms = 1e3 * total.Seconds() / float64(run.frames)
	run.rounds++
}

func (r *result) String() string {
	return fmt.Sprintf("%-15s %s, %s, threads %d: %s ms, stretch %s, p99 %s, fall %.0f%%, swing %.1f cm, hash %016x",
		r.engine.name, r.work.name, r.describeSetting(), r.threads, figure(r.ms), percent(r.mean), percent(r.p99), 100*r.fall, 100*r.swing, r.hash)
}

func (r *result) describeSetting() string {
	text := fmt.Sprintf("%.4g substeps", r.meanSubsteps)
	switch {
	case r.cutShort:
		return fmt.Sprintf("%s x %g (%d frames timed; stretch from the search)", text, r.tuning, shortRun)
	case r.substeps == 0:
		return text + " (its own choice)"
	case r.engine.program == "jolt":
		return fmt.Sprintf("%s, compliance %g", text, r.tuning)
	case r.engine.program == "bullet" && r.tuning > 0:
		return fmt.Sprintf("%s x %g", text, r.tuning)
	}
	return text
}
