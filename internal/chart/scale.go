package chart

import "math"

// scale maps an axis's values to pixels. Its first and last ticks are its ends.
type scale struct {
	Axis
	ticks    []float64
	from, to float64 // pixels
}

func (s scale) pixel(v float64) float64 {
	lo, hi := s.warp(s.ticks[0]), s.warp(s.ticks[len(s.ticks)-1])
	return s.from + (s.to-s.from)*(s.warp(v)-lo)/(hi-lo)
}

// fit returns round ticks that enclose one coordinate of all the points.
func fit(a Axis, all []Series, coordinate int, from, to float64) scale {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, s := range all {
		for _, p := range s.Points {
			if v := p[coordinate]; a.shows(v) {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	}
	if lo > hi {
		lo, hi = 1, 1
	}
	if a.Log {
		return scale{a, logTicks(lo, hi), from, to}
	}
	if size := max(math.Abs(lo), 1e-9); hi-lo < 1e-3*size {
		lo, hi = lo-size/100, hi+size/100
	}
	step := roundNumber(placeOf((hi-lo)/8) + 1)
	var ticks []float64
	for i := math.Floor(lo / step); i <= math.Ceil(hi/step); i++ {
		ticks = append(ticks, i*step)
	}
	return scale{a, ticks, from, to}
}

func logTicks(lo, hi float64) (ticks []float64) {
	first, last, step := placeOf(lo), placeOf(hi)+1, 1
	if last-first > 13 { // too many for anything but powers of ten
		first, step = 3*int(math.Floor(math.Log10(lo))), 3
	}
	for place := first; place < last+step; place += step {
		ticks = append(ticks, roundNumber(place))
	}
	return ticks
}

// roundNumber counts along 0.5, 1, 2, 5, 10, with 1 at place 0.
func roundNumber(place int) float64 {
	digit := (place%3 + 3) % 3
	return [3]float64{1, 2, 5}[digit] * math.Pow10((place-digit)/3)
}

// placeOf returns the place of the last round number that is not above v.
func placeOf(v float64) int {
	place := 3 * int(math.Floor(math.Log10(v)))
	for roundNumber(place+1) <= v {
		place++
	}
	return place
}
