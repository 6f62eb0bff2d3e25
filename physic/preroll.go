package physic

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/drape/drape/internal/progress"
	"github.com/drape/drape/internal/vec"
)

// settlingSeconds is how long speeds are averaged for, to see whether a pre-roll has settled. Cloth is still for an instant at each end of a swing.
const settlingSeconds = 0.25

// preroll simulates what is left of the frames before 0.
func (w *World) preroll(ctx context.Context) error {
	var travel []float64 // m, per body
	for watched := 0.0; w.sim.Stats.Frame < 0; {
		if err := w.simulate(ctx, time.Now()); err != nil {
			return err
		}
		w.keepPoses()
		progress.Report(ctx, "pre-roll", 1+w.sim.Stats.Time/w.settings.Preroll)
		if err := w.sync(); err != nil {
			return err
		}
		if err := w.weld(ctx); err != nil {
			return err
		}
		if w.settings.Settle == 0 || w.sim.Stats.Time < w.sim.LeadIn.To {
			continue
		}
		travel, watched = w.addTravel(travel), watched+1/w.settings.FPS
		if watched < settlingSeconds {
			continue
		}
		if slices.Max(travel) < w.settings.Settle*watched {
			w.sim.EndPreroll()
		}
		travel, watched = nil, 0
	}
	return nil
}

// addTravel adds a frame at each body's present RMS speed. The last entry is for the rigid bodies.
func (w *World) addTravel(travel []float64) []float64 {
	if travel == nil {
		travel = make([]float64, len(w.deformables)+1)
	}
	for i, d := range w.deformables {
		squares := 0.0
		for k, v := range d.V() {
			squares += d.Model.Size[k] * float64(v.Dot(v))
		}
		travel[i] += math.Sqrt(squares/d.Model.Total) / w.settings.FPS
	}
	fastest := 0.0
	for _, r := range w.rigids {
		fastest = max(fastest, vec.From64(r.Motion.Velocity).Len()+r.Motion.Spin.Len()*r.Size()/2)
	}
	travel[len(w.deformables)] += fastest / w.settings.FPS
	return travel
}
