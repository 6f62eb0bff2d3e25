package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
)

func twoThreads(s *session) error {
	hanging, err := s.field(s.sheet("hang", 128), loose, drapeEngine(), jolt())
	if err != nil {
		return err
	}
	swinging, folding := asWritten(s.sheet("hang", 128)), asWritten(s.sheet("drape", 128))
	r, err := s.race(hanging[0].on(2), hanging[0], hanging[1].on(2), swinging.on(2), swinging, folding.on(2), folding)
	if err != nil {
		return err
	}
	report := func(how string, two, one *result) {
		s.report(speedUp(two.work.name+how+", two threads", two.ms, "one", one.ms, 1.7).provided(sameBits(two, one)))
	}
	report(" at 1% stretch", r[0], r[1])
	report(" as written", r[3], r[4])
	report(" as written", r[5], r[6])
	s.report(faster("hang 128 x 128 at 1% stretch, two threads each", r[0], r[2], 0).provided(reaches(loose, r[0], r[2])))
	return nil
}

func crowded(s *session) error {
	// Where threads cannot help, the best outcome is a tie, which noise would decide.
	const tie = 0.97
	one, err := s.cheapest(drapeEngine(), s.sheet("hang", 128), goal{mean: loose})
	if err != nil {
		return err
	}
	cores := runtime.NumCPU()
	r, err := s.race(one.on(4*cores), one)
	if err != nil {
		return err
	}
	what := fmt.Sprintf("%s, %d threads on %d cores", one.work.name, 4*cores, cores)
	s.report(speedUp(what, r[0].ms, "one", r[1].ms, 1).provided(sameBits(r[0], r[1])))

	for range cores - 1 {
		stop, err := occupyCore()
		if err != nil {
			return err
		}
		defer stop()
	}
	one.work = one.work.with("one free core", func(*stage) {})
	r, err = s.race(one.on(cores), one)
	if err == nil {
		s.report(speedUp(fmt.Sprintf("%s, %d threads", one.work.name, cores), r[0].ms, "one", r[1].ms, tie))
	}
	return err
}

// occupyCore starts a process that spins until it is stopped, or this one ends.
func occupyCore() (stop func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	spinner := exec.Command(self, "-spin")
	lifeline, err := spinner.StdinPipe()
	if err != nil {
		return nil, err
	}
	return func() {
		_ = lifeline.Close()
		_ = spinner.Wait()
	}, spinner.Start()
}

func spinUntilClosed() {
	go func() {
		for {
			processTime()
		}
	}()
	_, _ = io.Copy(io.Discard, os.Stdin)
}
