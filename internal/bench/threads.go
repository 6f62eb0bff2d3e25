package main

import (
	"fmt"
	"runtime"
	"sync/atomic"
)

// raceThreads wants an entry to be some times faster on several threads than on one, with the same bits.
func (s *session) raceThreads(what string, one entry, threads int, times float64) error {
	r, err := s.race(one.on(threads), one)
	if err == nil {
		s.report(speedUp(fmt.Sprintf("%s, %d threads", what, threads), r[0].ms, "one", r[1].ms, times).provided(sameBits(r[0], r[1])))
	}
	return err
}

func twoThreads(s *session) error {
	for _, c := range []struct {
		scene string
		mean  float64
	}{{"hang", loose}, {"hang", unchanged}, {"drape", unchanged}} {
		one, err := s.cheapest(drapeEngine(), sheet(c.scene, 128), goal{mean: c.mean})
		if err != nil {
			return err
		}
		if err := s.raceThreads(one.work.at(c.mean), one, 2, 1.75); err != nil {
			return err
		}
	}
	return nil
}

func crowded(s *session) error {
	// Where threads cannot help, the best outcome is a tie, which noise would decide.
	const tie = 0.97
	one, err := s.cheapest(drapeEngine(), sheet("hang", 128), goal{mean: loose})
	if err != nil {
		return err
	}
	cores := runtime.NumCPU()
	if err := s.raceThreads(fmt.Sprintf("%s, %d cores", one.work.name, cores), one, 4*cores, 1); err != nil {
		return err
	}
	var done atomic.Bool
	defer done.Store(true)
	for range cores - 1 {
		go func() {
			for !done.Load() {
				continue // keeps a core busy
			}
		}()
	}
	return s.raceThreads(one.work.name+", one free core", one, cores, tie)
}
