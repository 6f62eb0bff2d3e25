package island

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/drape/drape/physic/internal/budget"
)

// Budget is the time that a frame may take. The zero value has no limit.
type Budget struct {
	Limit  time.Duration
	Began  time.Time     // when the work on this frame did
	Beyond time.Duration // what the last frame took after it was simulated

	planner  budget.Planner
	jobs     []*budget.Job
	other    float64 // s that a frame spends outside the islands that have cloth
	overlap  float64 // the islands' wall time over the sum of their own, which threads make less than 1
	running  time.Duration
	deadline time.Time // for the islands
}

// budgeted reports whether this frame has a limit. Those of a pre-roll have none.
func (w *World) budgeted() bool { return w.Budget.Limit > 0 && w.Stats.Frame >= 0 }

// planDetail gives each island that is due its detail, and puts the most important first.
func (w *World) planDetail() {
	b := &w.Budget
	for _, is := range w.due {
		is.job = budget.Job{Priority: math.MinInt, Detail: budget.Frozen, Lowest: budget.Frozen}
		if is.rigids.AnyFree { // it would hang in the air
			is.job.Lowest = budget.Rough
		}
		for _, m := range is.members {
			is.job.Priority, is.job.Detail = max(is.job.Priority, m.Priority), min(is.job.Detail, m.planned)
			is.job.Cost += m.cost * cmp.Or(b.overlap, 1)
			if len(m.Pins.Fixed) == 0 || !m.Pins.Hold() { // and so would this
				is.job.Lowest = budget.Rough
			}
		}
		if !w.budgeted() {
			is.job.Detail = budget.Full
		}
	}
	if !w.budgeted() {
		return
	}
	slices.SortStableFunc(w.due, func(a, b *island) int { return cmp.Compare(b.job.Priority, a.job.Priority) })
	b.jobs = b.jobs[:0]
	for _, is := range w.due {
		if len(is.members) > 0 && !is.dormant() {
			b.jobs = append(b.jobs, &is.job)
		}
	}
	if len(b.jobs) > 0 {
		b.jobs[0].Lowest = budget.Rough
	}
	b.planner.Plan(b.jobs, b.Limit.Seconds(), b.other)
	b.deadline = b.Began.Add(b.Limit - b.Beyond)
}

// detailNow returns the detail for an island that is about to start. That is lower than was planned if the frame is running late.
func (w *World) detailNow(is *island) budget.Detail {
	job, b := is.job, &w.Budget
	if is.dormant() {
		return budget.Frozen
	}
	if !w.budgeted() || len(is.members) == 0 {
		return budget.Full
	}
	for left := time.Until(b.deadline).Seconds(); job.Detail < job.Lowest && job.Expected()/cmp.Or(b.overlap, 1) > left; {
		job.Detail++
	}
	return job.Detail
}

// learnCosts notes what a frame that is ending took.
func (w *World) learnCosts() {
	b := &w.Budget
	var all, cloth time.Duration
	for _, is := range w.islands {
		if !is.advanced {
			continue
		}
		all += is.spent.all
		if len(is.members) > 0 && !is.dormant() {
			cloth += is.spent.all
		}
		for _, m := range is.members {
			m.planned = is.job.Detail
			if is.detail < budget.Frozen && is.warm { // a first frame also finds all its pairs
				share := float64(len(m.Model.Size)) / float64(len(is.system.X))
				m.cost = budget.Smooth(m.cost, share*is.spent.all.Seconds()/is.detail.Share())
			}
		}
	}
	if all > 0 && w.budgeted() {
		overlap := min(1, b.running.Seconds()/all.Seconds())
		b.overlap = budget.Smooth(b.overlap, overlap)
		b.other = budget.Smooth(b.other, min(time.Since(b.Began)+b.Beyond-time.Duration(overlap*float64(cloth)), b.Limit).Seconds())
	}
	b.running = 0
}
