// Package budget decides how well each of several jobs is done, so that together they fit in a frame's time.
package budget

import (
	"cmp"
	"slices"
)

// Detail is how well a job is done. A higher one is cheaper.
type Detail int

// The details, as physic names them.
const (
	Full Detail = iota
	Reduced
	Rough
	Frozen
)

const (
	// Detail is lowered while the frame is expected to take over aim of the budget. It is raised while
	// the frame would stay under spare of it, but not for patience frames after any was lowered.
	aim, spare, patience = 0.9, 0.75, 30
	// A cost follows a rise by risingShare of it in each frame, and a fall by fallingShare. A frame counts as
	// at most mostSurprise times what was expected, since the system may have taken the thread away.
	risingShare, fallingShare, mostSurprise = 0.3, 0.1, 2
)

// Share returns about what a detail costs, over the full cost.
func (d Detail) Share() float64 { return [...]float64{1, 0.65, 0.45, 0.03}[d] }

// Job is some work in each frame.
type Job struct {
	Priority int
	Cost     float64 // s at full detail; 0 if that is not known yet
	Detail   Detail
	Lowest   Detail // that it may have
}

// Expected returns the seconds that the job should take.
func (j *Job) Expected() float64 { return j.Cost * j.Detail.Share() }

// Smooth returns an estimate that is brought up to date with a measurement. An estimate of 0 is none.
func Smooth(estimate, measured float64) float64 {
	switch {
	case estimate == 0:
		return measured
	case measured > estimate:
		return estimate + risingShare*(min(measured, mostSurprise*estimate)-estimate)
	}
	return estimate + fallingShare*(measured-estimate)
}

// Planner sets the jobs' details. The zero value is ready.
type Planner struct {
	waiting int // frames until a detail may be raised
	cuts    []cut
}

// cut takes a job to a detail, from the one above.
type cut struct {
	job *Job
	to  Detail
}

// compareCuts orders them as they are made. Nothing is frozen while anything can be made cheaper, and equals take turns.
func compareCuts(a, b cut) int {
	return cmp.Or(cmp.Compare(a.to/Frozen, b.to/Frozen), cmp.Compare(a.job.Priority, b.job.Priority), cmp.Compare(a.to, b.to))
}

// Plan fits jobs into a budget, of which some seconds are spent on other things. The first job is never frozen, so it should be the most important.
func (p *Planner) Plan(jobs []*Job, budget, other float64) {
	p.cuts = p.cuts[:0]
	load, full := other, other
	for i, j := range slices.Backward(jobs) {
		lowest := j.Lowest
		if i == 0 {
			lowest = min(lowest, Rough)
		}
		j.Detail = min(j.Detail, lowest)
		load, full = load+j.Expected(), full+j.Cost
		for to := Reduced; to <= lowest; to++ {
			p.cuts = append(p.cuts, cut{j, to})
		}
	}
	slices.SortStableFunc(p.cuts, compareCuts)
	// Cuts are always made afresh, so that a change of priority tells at once.
	goal := load * (1 + 1e-9)
	p.waiting--
	if load > aim*budget {
		goal, p.waiting = aim*budget, patience
	} else if p.waiting <= 0 {
		goal = max(goal, spare*budget)
	}
	for _, j := range jobs {
		j.Detail = Full
	}
	for i := 0; i < len(p.cuts) && full > goal; i++ {
		c := p.cuts[i]
		full -= c.job.Cost * (c.job.Detail.Share() - c.to.Share())
		c.job.Detail = c.to
	}
}
