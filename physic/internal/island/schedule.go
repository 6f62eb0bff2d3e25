package island

import (
	"context"
	"fmt"
	"time"

	"github.com/drape/drape/physic/internal/budget"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/pool"
)

// schedule shares islands out among threads.
type schedule struct {
	due    []*island
	serial []*pool.Pool // for each worker, a pool with no other threads
	job    pool.Job
	frame  motion.Interval
	done   <-chan struct{}
}

// advanceIslands takes each island that is awake through a frame, unless it has been. A
// large one has all the threads in its turn, and the rest have one each, at once.
func (w *World) advanceIslands(ctx context.Context, frame motion.Interval) error {
	w.due, w.frame, w.done = w.due[:0], frame, ctx.Done()
	work := 0
	for _, is := range w.islands {
		if !is.advanced && !is.sleepsThrough(frame) {
			is.rigids.BeginFrame(w.settings.Gravity, w.settings.Drag)
			w.due, work = append(w.due, is), work+len(is.system.X)
		}
	}
	w.planDetail()
	began, small := time.Now(), w.due[:0]
	for _, is := range w.due {
		if len(is.system.X) > max(model.PatchVertices, work/w.Pool.Threads()) || len(w.due) == 1 {
			w.advanceOne(is, w.Pool)
		} else {
			small = append(small, is)
		}
	}
	for len(w.serial) < w.Pool.Threads() {
		w.serial, w.job = append(w.serial, pool.New(1)), w.advanceSmall
	}
	w.Pool.Run(len(small), w.job)
	w.Budget.running += time.Since(began)
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, is := range w.islands {
		if is.advanced && is.err != nil {
			return fmt.Errorf("%w in frame %d; the world is as it was before that frame", is.err, w.Stats.Frame+1)
		}
	}
	return nil
}

func (w *World) advanceSmall(task, worker int) { w.advanceOne(w.due[task], w.serial[worker]) }

func (w *World) advanceOne(is *island, workers *pool.Pool) {
	is.detail = w.detailNow(is)
	is.simplify(&w.settings)
	is.warm = is.placed
	is.run(workers, w.done, w.frame)
	is.restoreDetail(&w.settings)
}

// run takes the island through a frame on some threads, unless it is told to stop.
func (is *island) run(workers *pool.Pool, done <-chan struct{}, frame motion.Interval) {
	began := time.Now()
	is.use(workers, done)
	is.begin()
	is.watchTouches()
	is.spent.collide, is.err = 0, nil
	if is.detail == budget.Frozen && !is.preparing {
		is.follow(frame)
	} else {
		is.ride(frame)
		is.err = is.advance(frame)
	}
	is.spent.all = time.Since(began)
}

// ride hides from each body what it is not to feel of its wearer's motion.
func (is *island) ride(frame motion.Interval) {
	for _, m := range is.members {
		if !m.skips && !is.preparing {
			m.Ride(frame, m.uncarried.State == nil)
		}
	}
}

func (is *island) use(workers *pool.Pool, done <-chan struct{}) {
	is.system.Pool, is.system.Done = workers, done
	if is.contact != nil {
		is.contact.SetPool(workers)
		is.contact.Done = done
	}
}
