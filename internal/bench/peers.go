package main

import (
	"fmt"
	"math"
)

// raceJolt races Drape, Jolt and some others on a hanging sheet, and reports on the first two.
func (s *session) raceJolt(w work, mean float64, others ...engine) ([]*result, error) {
	entries, err := s.field(w, mean, append([]engine{jolt()}, others...)...)
	if err != nil {
		return nil, err
	}
	own, err := s.cheapest(drapeEngine(), w, goal{mean: mean, p99: entries[0].gives.p99})
	if err != nil {
		return nil, err
	}
	r, err := s.race(append([]entry{own}, entries...)...)
	if err == nil {
		s.report(faster(w.at(mean), r[0], r[1], 4).provided(reaches(mean, r[0], r[1]), p99Within(r[0], r[1]), movesLike(r[0], r[1])))
	}
	return r, err
}

func hang(n int, mean float64) func(*session) error {
	return func(s *session) error {
		_, err := s.raceJolt(sheet("hang", n), mean)
		return err
	}
}

func hang64(s *session) error {
	w := sheet("hang", 64)
	r, err := s.raceJolt(w, loose, sortedJolt(), bullet())
	if err != nil {
		return err
	}
	own, ofSorted, ofBullet := r[0], r[2], r[3]
	s.report(faster(w.at(loose), own, ofSorted, 2).provided(reaches(loose, own, ofSorted)))
	s.report(faster(w.at(loose), own, ofBullet, 12).provided(reaches(loose, own, ofBullet)))
	r, err = s.race(own.entry, own.by(goTwin()))
	if err == nil {
		s.report(faster(w.at(loose)+", "+r[0].kernel+" assembly", r[0], r[1], 3))
	}
	return err
}

func drape(s *session) error {
	w := sheet("drape", 64)
	r, err := s.raceAt(w, loose, drapeEngine(), jolt())
	if err == nil {
		peer := "Jolt" + unless(r[1].rounds == 0, fmt.Sprintf(" (no self-collision, %d crossings)", r[1].crossings))
		s.report(costs(w.at(loose)+", no crossings", r[0].ms, peer, r[1].ms, 3).provided(reaches(loose, r...), uncrossed(r[0])))
	}
	return err
}

func beam(s *session) error {
	const rightSag = 0.01167 // m, for linear tetrahedra on this mesh
	w := work{name: "beam", input: scenePath("beam")}
	r, err := s.race(asWritten(w), entry{engine: bullet(), work: w, setting: setting{substeps: 1}, threads: 1})
	if err != nil {
		return err
	}
	accurate := func(r *result) string {
		return unless(math.Abs(r.sag/rightSag-1) <= 0.02, fmt.Sprintf("in %s the tip drops %.3f cm", r.engine.name, 100*r.sag))
	}
	s.report(faster("beam, with the tip's drop right to 2%", r[0], r[1], 10).provided(accurate(r[0]), accurate(r[1])))
	return nil
}
