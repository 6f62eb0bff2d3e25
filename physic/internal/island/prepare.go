package island

import (
	"cmp"
	"context"
	"math"
	"slices"

	report "github.com/drape/drape/internal/progress"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/pool"
)

// Lift raises cloth that starts exactly on another surface, and reports whether any is still tangled.
func (w *World) Lift() (tangled bool, err error) {
	now := w.standstill()
	if err := w.sampleScripts(now); err != nil {
		return false, err
	}
	w.predictReach(now)
	w.regroup()
	for _, is := range w.islands {
		if len(is.members) == 0 {
			continue
		}
		is.use(w.Pool, nil)
		is.teleport(1)
		for _, m := range is.members {
			m.Weigh(w.Pool)
		}
		lifted := is.contact.Lift(&is.system.State, w.settings.Gravity.Neg())
		if lifted {
			is.teleport(1)
			is.measure()
		}
		tangled = is.contact.FindMisplaced(&is.system.State) || tangled || is.tangles() > 0
		is.contact.StopSorting()
	}
	return tangled, nil
}

// standstill is a round of preparing. Scripts are as the next frame will find them.
func (w *World) standstill() motion.Interval {
	now := motion.Moment{Seconds: w.Stats.Time}
	return motion.Interval{From: now, To: now, Length: roundSeconds}
}

// tangles counts what contact is working free.
func (is *island) tangles() int {
	if len(is.members) == 0 {
		return 0
	}
	return len(is.contact.Crossings) + len(is.contact.Suspects) + is.contact.Buried() + is.contact.Sunk + is.contact.Misplaced
}

// Untangle lets contact act while time stands still and nothing has weight, until nothing is tangled.
// A brief try gives up unless it goes well, for tangles that are either shallow or hopeless.
func (w *World) Untangle(ctx context.Context, brief bool) error {
	wait := patience{patientRounds, 1}
	if brief {
		wait = patience{briefRounds, briefShare}
	}
	for _, is := range w.islands {
		if len(is.members) == 0 {
			continue
		}
		if err := is.untangle(ctx, w.Pool, w.standstill(), wait); err != nil {
			return err
		}
	}
	return nil
}

// patience is the rounds in which the tangles must fall below a share of what they were.
type patience struct {
	rounds int
	share  float64
}

func (is *island) untangle(ctx context.Context, workers *pool.Pool, round motion.Interval, wait patience) error {
	misplaced := is.contact.FindMisplaced(&is.system.State)
	defer is.contact.StopSorting()
	if is.tangles() == 0 {
		return nil
	}
	velocities := slices.Clone(is.system.V)
	clear(is.system.V)
	is.preparing = true
	defer func() {
		copy(is.system.V, velocities)
		is.preparing, is.advanced, is.Quiet = false, false, 0
	}()
	if misplaced {
		is.contact.StartSorting()
		is.teleport(1)
		err := is.takeRounds(ctx, workers, round, wait)
		is.contact.StopSorting()
		is.teleport(1)
		if err != nil {
			return err
		}
	}
	return is.takeRounds(ctx, workers, round, wait)
}

func (is *island) takeRounds(ctx context.Context, workers *pool.Pool, round motion.Interval, wait patience) error {
	best, most, bestRound, calm := math.MaxInt, is.tangles(), 0, 0
	for i := 0; i < mostRounds && i-bestRound < wait.rounds && calm < calmRounds; i++ {
		is.run(workers, ctx.Done(), round)
		if err := cmp.Or(ctx.Err(), is.err); err != nil {
			is.rewind()
			return err
		}
		left := is.tangles()
		calm++
		if left > 0 {
			calm = 0
		}
		if float64(left) < wait.share*float64(best) {
			best, bestRound = left, i
		}
		most = max(most, left)
		report.Report(ctx, "untangling", 1-float64(best)/float64(max(most, 1)))
	}
	return nil
}
