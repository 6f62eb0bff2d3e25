package physic

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// World is Drape's own [Engine].
type World struct {
	settings Settings
	kernels  *kernel.Set
	pool     *pool.Pool

	deformables []*deformable // in the order they were added
	rigids      rigidSet
	islands     []*island
	regroup     bool // bodies came or went, so the islands are out of date
	prepared    bool

	gusts    gusts
	mouse    mouse
	stats    Stats
	warnings []string
	scratch  scratch
}

var _ Engine = (*World)(nil)

var errClosed = errors.New("the world is closed")

// NewWorld returns an empty world. It uses the fastest kernels that the
// processor has, or those that DRAPE_KERNEL names: avx512, avx2 or go.
func NewWorld(settings Settings) (*World, error) {
	w := &World{kernels: kernel.Pick(os.Getenv("DRAPE_KERNEL")), pool: pool.New(1)}
	w.stats.Kernel, w.stats.Stiffness = w.kernels.Name, 1
	if err := w.Configure(settings); err != nil {
		return nil, err
	}
	return w, nil
}

// Configure implements [Engine].
func (w *World) Configure(settings Settings) error {
	if w.pool == nil {
		return errClosed
	}
	if err := settings.check(); err != nil {
		return err
	}
	if settings.Solver.Method == "" {
		settings.Solver.Method = Diagonal
	}
	if settings.Solver.Tolerance == 0 {
		settings.Solver.Tolerance = DefaultSettings().Solver.Tolerance
	}
	w.stats.Threads = settings.Threads
	if settings.Threads == 0 {
		w.stats.Threads = runtime.GOMAXPROCS(0)
	}
	// More workers than cores could only wait for each other.
	if threads := min(w.stats.Threads, runtime.GOMAXPROCS(0)); threads != w.pool.Threads() {
		w.pool.Close()
		w.pool = pool.New(threads)
		for _, is := range w.islands {
			is.system.Pool = w.pool
			is.contact.SetPool(w.pool)
		}
	}
	w.settings, w.gusts = settings, newGusts(settings.Seed)
	return nil
}

// Close implements [Engine].
func (w *World) Close() {
	if w.pool != nil {
		w.pool.Close()
		w.pool = nil
	}
}

// Add implements [Engine].
func (w *World) Add(body Body) error {
	if w.deformable(body) != nil || w.rigids.find(body) != nil {
		return fmt.Errorf("body %q is in the world already", body.label())
	}
	var d *deformable
	err := errors.New("it is nil")
	switch b := body.(type) {
	case *Cloth:
		if b != nil {
			d, err = newCloth(b)
		}
	case *Soft:
		if b != nil {
			d, err = newSoft(b)
		}
	case *Rigid:
		if b != nil {
			err = w.rigids.add(b, w.stats.Time)
		}
	}
	if err != nil {
		return bodyError(body, err)
	}
	if d != nil {
		d.addedAt, w.deformables = w.stats.Time, append(w.deformables, d)
		for _, warning := range d.warnings {
			w.warnings = append(w.warnings, fmt.Sprintf("body %q: %s", body.label(), warning))
		}
	}
	w.regroup = true
	return nil
}

func bodyError(body Body, err error) error {
	if body == nil {
		return fmt.Errorf("body: %w", err)
	}
	return fmt.Errorf("body %q: %w", body.label(), err)
}

// Remove implements [Engine].
func (w *World) Remove(body Body) {
	if d := w.deformable(body); d != nil {
		w.deformables = slices.DeleteFunc(w.deformables, func(other *deformable) bool { return other == d })
	} else if !w.rigids.remove(body) {
		return
	}
	if w.mouse.body == body {
		w.Drop()
	}
	w.regroup = true
}

func (w *World) deformable(body Body) *deformable {
	for _, d := range w.deformables {
		if d.source == body {
			return d
		}
	}
	return nil
}

// Step simulates one frame and publishes it.
func (w *World) Step() error {
	if err := w.Advance(); err != nil {
		return err
	}
	w.Publish()
	return nil
}

// Stats implements [Engine].
func (w *World) Stats() Stats { return w.stats }

// Warnings implements [Engine].
func (w *World) Warnings() []string {
	warnings := w.warnings
	w.warnings = nil
	return warnings
}
