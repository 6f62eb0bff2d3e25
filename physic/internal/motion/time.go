package motion

// Moment is a time, and how far through its frame that is.
type Moment struct{ Seconds, Part float64 }

// Interval is a frame or a step. Its ends are the times at which scripts are read, which need not be Length apart.
type Interval struct {
	From, To Moment
	Length   float64 // s
}

// Slice returns the interval from one part of this one to another.
func (i Interval) Slice(from, to float64) Interval {
	at := func(part float64) Moment {
		if i.From == i.To {
			return i.To
		}
		return Moment{i.From.Seconds*(1-part) + i.To.Seconds*part, i.From.Part*(1-part) + i.To.Part*part}
	}
	return Interval{at(from), at(to), i.Length * (to - from)}
}
