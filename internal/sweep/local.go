package sweep

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"
)

// RunLocal bakes the remaining cases on this machine, so many at once. If the context ends first,
// the cases under way leave checkpoints.
func (s *Sweep) RunLocal(ctx context.Context, jobs int) error {
	if _, err := os.Stat(filepath.Join(s.folder, arrayFile)); err == nil {
		return fmt.Errorf("%s: a Slurm job may still be baking these cases; the same command with --on slurm gathers its results", s.plan.Table)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	next, release := iter.Pull(s.pending())
	defer release()
	ended, running := make(chan *result), 0
	launch := func() {
		if i, more := next(); more && ctx.Err() == nil {
			j := s.job(i)
			running++
			go func() { ended <- s.plan.Runner.run(ctx, j) }()
		}
	}
	for range jobs {
		launch()
	}
	tick := time.NewTicker(tableInterval)
	defer tick.Stop()
	for running > 0 {
		var err error
		select {
		case <-tick.C:
			err = s.refreshTable()
		case r := <-ended:
			running--
			launch()
			if r != nil {
				err = s.record(r)
			}
		}
		if err != nil {
			stop(err)
		}
	}
	return context.Cause(ctx)
}
