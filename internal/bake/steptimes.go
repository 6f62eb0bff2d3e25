package bake

import (
	"maps"
	"math"
	"slices"
	"time"
)

// binsPerFold is how many bins of step times there are in a factor of e.
const binsPerFold = 200

// stepTimes is a histogram, so that a checkpoint does not grow with the frames.
type stepTimes struct {
	Bins  map[int]int   `json:"bins"`
	Worst time.Duration `json:"worst_ns"`
}

func (s *stepTimes) add(took time.Duration) {
	if s.Bins == nil {
		s.Bins = map[int]int{}
	}
	s.Bins[int(math.Round(binsPerFold*math.Log(float64(max(took, 1)))))]++
	s.Worst = max(s.Worst, took)
}

func (s *stepTimes) median() time.Duration {
	left := 0
	for _, count := range s.Bins {
		left += count
	}
	for _, bin := range slices.Sorted(maps.Keys(s.Bins)) {
		left -= 2 * s.Bins[bin]
		if left <= 0 {
			return min(time.Duration(math.Exp(float64(bin)/binsPerFold)), s.Worst)
		}
	}
	return 0
}
