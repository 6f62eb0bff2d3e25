package sim

import (
	"fmt"
	"slices"
	"time"
)

// Trouble is a reason to look at a frame.
type Trouble int

// The troubles.
const (
	Crossing Trouble = iota
	Stall
	Warning
)

// Mark is a stretch of frames with one trouble.
type Mark struct {
	Trouble     Trouble
	First, Last int
	Text        string
}

// marks holds them in order of their first frames.
type marks struct {
	list   []Mark
	recent []time.Duration // that the last few frames took
	worst  int             // crossings in a frame of the last stretch of them
}

// mark notes the present frame's troubles, in place of those of any that came after it.
func (r *Run) mark() {
	m := &r.marks
	m.dropFrom(r.frame)
	if r.frame > 0 {
		m.time(r.frame, r.step)
	}
	for _, warning := range r.Engine.Warnings() {
		r.untold = append(r.untold, warning)
		m.list = append(m.list, Mark{Warning, r.frame, r.frame, warning})
	}
	if r.WatchCrossings {
		r.MarkCrossings()
	}
	const most = 1000
	m.list = m.list[max(len(m.list)-most, 0):]
}

// MarkCrossings counts the present frame's, and marks it if there are any.
func (r *Run) MarkCrossings() int {
	count := r.Crossings()
	r.marks.cross(r.frame, count)
	return count
}

func (m *marks) dropFrom(frame int) {
	m.list = slices.DeleteFunc(m.list, func(old Mark) bool { return old.First >= frame })
	for i := range m.list {
		m.list[i].Last = min(m.list[i].Last, frame-1)
	}
}

// time marks a frame that took long enough to notice, and far longer than those before it.
func (m *marks) time(frame int, took time.Duration) {
	const noticeable, times, window = 250 * time.Millisecond, 8, 31
	if len(m.recent) > 0 {
		usual := slices.Sorted(slices.Values(m.recent))[len(m.recent)/2]
		if took > noticeable && took > times*usual {
			m.list = append(m.list, Mark{Stall, frame, frame, fmt.Sprintf("it took %.2f s, where %.3g s is usual", took.Seconds(), usual.Seconds())})
		}
	}
	m.recent = append(m.recent[max(len(m.recent)+1-window, 0):], took)
}

func (m *marks) cross(frame, count int) {
	if count == 0 {
		return
	}
	i := slices.IndexFunc(m.list, func(old Mark) bool { return old.Trouble == Crossing && old.Last == frame-1 })
	if i < 0 {
		i, m.worst, m.list = len(m.list), 0, append(m.list, Mark{Trouble: Crossing, First: frame})
	}
	m.worst = max(m.worst, count)
	m.list[i].Last, m.list[i].Text = frame, fmt.Sprintf("up to %d crossings", m.worst)
}
