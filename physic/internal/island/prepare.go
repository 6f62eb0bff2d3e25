package island

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// tangles counts what contact is working free.
func (w *World) tangles() (count int) {
	for _, is := range w.islands {
		count += len(is.contact.Crossings) + len(is.contact.Suspects) + is.contact.Buried()
	}
	return count
}

// Lift raises cloth that starts exactly on another surface, and reports whether any is still tangled.
func (w *World) Lift() (tangled bool) {
	for _, is := range w.islands {
		for _, d := range is.members {
			d.Weigh(w.Pool)
		}
		lifted := is.contact.Lift(&is.system.State, w.Gravity.Scale(-1))
		if lifted {
			is.teleport()
		}
	}
	return w.tangles() > 0
}

// Untangle lets contact act while time stands still and nothing has weight, until nothing is tangled.
func (w *World) Untangle() error {
	stats := w.Stats
	velocities := make([][]vec.Packed, len(w.islands))
	for i, is := range w.islands {
		velocities[i] = slices.Clone(is.system.V)
		clear(is.system.V)
	}
	for _, r := range w.Rigids.Bodies {
		r.Frame[1] = r.Pose()
	}
	now := motion.Moment{Seconds: w.Stats.Time, Part: 1}
	best, bestRound, calm := math.MaxInt, 0, 0
	for round := 0; round < mostRounds && round-bestRound < patientRounds && calm < calmRounds; round++ {
		if err := w.simulate(motion.Interval{From: now, To: now, Length: roundSeconds}); err != nil {
			return err
		}
		left := w.tangles()
		calm++
		if left > 0 {
			calm = 0
		}
		if left < best {
			best, bestRound = left, round
		}
	}
	for i, is := range w.islands {
		copy(is.system.V, velocities[i])
	}
	w.Stats = stats
	return nil
}
