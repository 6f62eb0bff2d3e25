package physic

import (
	"fmt"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
)

const (
	untanglingDrag = 20 // 1/s
	// Untangling takes rounds of roundSeconds. It gives up after mostRounds, or
	// after patientRounds with no new best.
	roundSeconds              = 1.0 / 60
	mostRounds, patientRounds = 400, 40
	// Once free, cloth gets calmRounds to relax.
	calmRounds = 6
)

// Prepare works free any cloth that starts through a body or through itself,
// and publishes the result. The first frame does this if nobody has; call it to
// show or save frame 0.
func (w *World) Prepare() error {
	if err := w.prepare(); err != nil {
		return err
	}
	w.Publish()
	return nil
}

// tangles counts what contact is working free.
func (w *World) tangles() (count int) {
	for _, is := range w.islands {
		count += len(is.contact.Crossings) + len(is.contact.Suspects) + is.contact.Buried()
	}
	return count
}

// prepare honours edits. The first time, it also lets contact act while time
// stands still and nothing has weight, until nothing is tangled.
func (w *World) prepare() error {
	if err := w.sync(); err != nil || w.prepared {
		return err
	}
	for _, is := range w.islands {
		for _, d := range is.members {
			copy(d.body.Of(is.system.Load), d.weights)
		}
		if is.contact.Lift(&is.system, vec.From(w.settings.Gravity).Scale(-1)) {
			is.jump()
		}
	}
	w.prepared = true
	if w.tangles() == 0 {
		return nil
	}
	before, stats := w.Crossings(), w.stats
	velocities := make([][]vec.Packed, len(w.islands))
	for i, is := range w.islands {
		velocities[i] = slices.Clone(is.system.V)
		clear(is.system.V)
	}
	for _, r := range w.rigids.bodies {
		r.frame[1] = r.pose()
	}
	now := moment{w.stats.Time, 1}
	best, bestRound, calm := math.MaxInt, 0, 0
	for round := 0; round < mostRounds && round-bestRound < patientRounds && calm < calmRounds; round++ {
		if err := w.simulate(interval{now, now, roundSeconds}); err != nil {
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
	w.stats = stats
	if after := w.Crossings(); after > 0 {
		w.warnings = append(w.warnings, fmt.Sprintf("the start has %d crossings, and %d are left after untangling; cloth may pass through there", before, after))
	} else if before > 0 {
		w.warnings = append(w.warnings, fmt.Sprintf("the start has %d crossings; all were worked free", before))
	}
	return nil
}
