package main

import "fmt"

// compare races Drape and the base on some work, each at its own fewest substeps for a mean stretch.
func (s *session) compare(w work, mean float64) (own, base *result, err error) {
	r, err := s.raceAt(w, mean, drapeEngine(), s.baseEngine())
	if err != nil {
		return nil, nil, err
	}
	return r[0], r[1], nil
}

// keepsPace holds Drape to the base's time, at a mean stretch.
func keepsPace(w work, mean float64) func(*session) error {
	const allowed = 1.15
	return func(s *session) error {
		own, base, err := s.compare(w, mean)
		if err == nil {
			s.report(costs(w.at(mean), own.ms, base.engine.name, base.ms, allowed).beside(own, base).provided(reaches(mean, own, base)))
		}
		return err
	}
}

// outrunsAtEqualStretch wants Drape to be some times faster than the base at 1% stretch, and to keep pace as written.
func outrunsAtEqualStretch(w work, times float64) func(*session) error {
	return func(s *session) error {
		own, base, err := s.compare(w, loose)
		if err != nil {
			return err
		}
		s.report(faster(w.at(loose), own, base, times).beside(own, base).provided(reaches(loose, own, base)))
		return keepsPace(w, unchanged)(s)
	}
}

// outruns wants Drape to be some times faster than the base, on work as written.
func outruns(w work, times float64) func(*session) error {
	return func(s *session) error {
		own, base, err := s.compare(w, unchanged)
		if err == nil {
			s.report(faster(w.name, own, base, times).beside(own, base))
		}
		return err
	}
}

// beside adds how two commits' results differ.
func (r row) beside(own, base *result) row {
	switch {
	case r.verdict == unmeasured:
	case own.hash == base.hash:
		r.measured += fmt.Sprintf("; stretch %s, and the hashes agree", percent(own.mean))
	default:
		r.measured += fmt.Sprintf("; stretch %s against %s, and the hashes differ", percent(own.mean), percent(base.mean))
	}
	return r
}
