package main

import "path/filepath"

// engine is a program that steps a scene: Drape at some commit, or a peer.
type engine struct {
	name, program string
	peer          bool
	kernel        string // Drape's; empty picks the best
	sortsEdges    bool
	tunings       []float64 // to try in a search; peers/job.h says what they mean
}

func drapeEngine() engine {
	return engine{name: "Drape", program: "build/bench-runner", tunings: []float64{0}}
}

func goTwin() engine { return engine{name: "Go twin", program: drapeEngine().program, kernel: "go"} }

// baseEngine takes its name from its folder, which make bench names after the commit.
func (s *session) baseEngine() engine {
	e := drapeEngine()
	e.name, e.program = "the base", filepath.Join(s.base, "runner")
	if built, err := filepath.EvalSymlinks(s.base); err == nil {
		e.name = filepath.Base(built)
	}
	return e
}

func jolt() engine {
	return engine{name: "Jolt", program: "build/peers/jolt", peer: true, tunings: []float64{1e-3, 2e-4}}
}

func sortedJolt() engine {
	e := jolt()
	e.name, e.sortsEdges = "Jolt, re-sorted", true
	return e
}

func bullet() engine {
	return engine{name: "Bullet", program: "build/peers/bullet", peer: true, tunings: []float64{6}}
}
