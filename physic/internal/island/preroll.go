package island

import (
	"math"
	"slices"

	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
)

// SetPreroll sets the clock back by some seconds, in whole frames, unless the world has been prepared. Frames then count up to 0.
func (w *World) SetPreroll(seconds float64) {
	frames := int(min(math.Ceil(seconds*w.settings.FPS-1e-6), math.MaxInt32))
	start := float64(-frames) / w.settings.FPS
	if w.Prepared || start == w.Stats.Time {
		return
	}
	w.Stats.Frame, w.Stats.Time, w.LeadIn = -frames, start, motion.LeadIn{From: start}
	for _, m := range w.members {
		m.Seams.Began = start
	}
	for _, r := range w.rigids {
		r.Sample(start)
		copy(r.From, r.To)
	}
}

// PlanLeadIn shares the pre-roll out, unless the world has been prepared. Seams close on a body at rest, the body
// moves, and cloth settles in what is left.
func (w *World) PlanLeadIn() {
	if w.Prepared || w.Stats.Time >= 0 {
		return
	}
	from := w.Stats.Time
	if slices.ContainsFunc(w.members, func(m *member) bool { return m.Seams.Sewing(from) }) {
		from = min(from+constraint.SewingSeconds, from/2)
	}
	w.LeadIn = motion.LeadIn{From: from, To: min(from+longestLeadIn, from/2)}
}

// EndPreroll skips to frame 0, unless a garment is still being put on. Call it after the lead-in, when no script moves.
func (w *World) EndPreroll() {
	if !slices.ContainsFunc(w.members, func(m *member) bool { return m.Dressing(w.Stats.Time) }) {
		w.Stats.Frame, w.Stats.Time = 0, 0
	}
}
