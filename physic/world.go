package physic

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/island"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// World is Drape's own [Engine].
type World struct {
	sim      island.World
	settings Settings
	threads  int
	gusts    air.Gusts

	deformables []*deformable // in the order they were added
	rigids      []*rigidBody  // likewise
	members     map[Body]member

	clock clock
	contactLog
	telling bool // observers are being called
	mouse   mouse
	scratch scratch
}

// member is a body in a world: one or the other.
type member struct {
	deformable *deformable
	rigid      *rigidBody
}

var _ Engine = (*World)(nil)

var errClosed, errNil = errors.New("the world is closed"), errors.New("it is nil")

// NewWorld returns an empty world. It uses the fastest kernels that the
// processor has, or those that DRAPE_KERNEL names: avx512, avx2 or go.
func NewWorld(settings Settings) (*World, error) {
	w := &World{members: map[Body]member{}, clock: clock{part: 1}, contactLog: contactLog{places: map[[2]Body]int{}}}
	w.sim.Kernels, w.sim.Pool, w.sim.Stats.Stiffness = kernel.Pick(os.Getenv("DRAPE_KERNEL")), pool.New(1), 1
	if err := w.Configure(settings); err != nil {
		return nil, err
	}
	return w, nil
}

// Configure implements [Engine].
func (w *World) Configure(s Settings) error {
	if w.sim.Pool == nil {
		return errClosed
	}
	if err := s.check(); err != nil {
		return err
	}
	if s.WindKeys != nil {
		s.WindKeys = new(slices.Clone(*s.WindKeys))
	}
	s.Solver.Method = cmp.Or(s.Solver.Method, Diagonal)
	if s.Seed != w.settings.Seed || w.gusts == (air.Gusts{}) { // a game may change the wind in every frame
		w.gusts = air.NewGusts(s.Seed)
	}
	w.settings, w.threads = s, cmp.Or(s.Threads, runtime.GOMAXPROCS(0))
	w.sim.Configure(s.internal(w.gusts))
	w.sim.SetPreroll(s.Preroll)
	w.sim.Budget.Limit = s.Budget
	// More workers than cores could only wait for each other.
	if threads := min(w.threads, runtime.GOMAXPROCS(0)); threads != w.sim.Pool.Threads() {
		w.sim.Pool.Close()
		w.sim.Pool = pool.New(threads)
	}
	return nil
}

// Close implements [Engine].
func (w *World) Close() {
	if w.sim.Pool != nil {
		w.sim.Pool.Close()
		w.sim.Pool = nil
	}
}

// Add implements [Engine].
func (w *World) Add(b Body) error {
	if _, known := w.members[b]; known {
		return fmt.Errorf("body %q is in the world already", b.label())
	}
	m, err := w.build(b)
	if err != nil {
		return bodyError(b, err)
	}
	w.members[b] = m
	if m.rigid != nil {
		w.rigids = append(w.rigids, m.rigid)
		w.sim.AddRigid(&m.rigid.Rigid)
		return nil
	}
	w.deformables = append(w.deformables, m.deformable)
	w.sim.Add(m.deformable.Deformable)
	for _, warning := range m.deformable.warnings {
		w.sim.Warnings = append(w.sim.Warnings, fmt.Sprintf("body %q: %s", b.label(), warning))
	}
	return nil
}

func (w *World) build(b Body) (m member, err error) {
	switch b {
	case nil, (*Cloth)(nil), (*Soft)(nil), (*Rigid)(nil):
		return m, errNil
	}
	switch b := b.(type) {
	case *Cloth:
		m.deformable, err = newCloth(b)
	case *Soft:
		m.deformable, err = newSoft(b)
	case *Rigid:
		m.rigid = &rigidBody{source: b, leadIn: &w.sim.LeadIn}
		err = m.rigid.sync(&clock{seconds: w.sim.Stats.Time, part: 1})
	default:
		err = errors.New("it is not a cloth, a soft body or a rigid body")
	}
	return m, err
}

func bodyError(body Body, err error) error {
	if body == nil {
		return fmt.Errorf("body: %w", err)
	}
	return fmt.Errorf("body %q: %w", body.label(), err)
}

// Remove implements [Engine].
func (w *World) Remove(b Body) {
	if w.mouse.body == b {
		w.Drop()
	}
	if d := w.deformable(b); d != nil {
		w.deformables = slices.DeleteFunc(slices.Clone(w.deformables), func(other *deformable) bool { return other == d })
		w.sim.Remove(d.Deformable)
	}
	if r := w.rigid(b); r != nil {
		w.rigids = slices.DeleteFunc(slices.Clone(w.rigids), func(other *rigidBody) bool { return other == r })
		w.sim.RemoveRigid(&r.Rigid)
	}
	delete(w.members, b)
}

func (w *World) deformable(b Body) *deformable { return w.members[b].deformable }
func (w *World) rigid(b Body) *rigidBody       { return w.members[b].rigid }

// Stats implements [Engine].
func (w *World) Stats() Stats {
	s := w.sim.Stats
	return Stats{
		Frame: s.Frame, Time: s.Time, Threads: w.threads, Kernel: w.sim.Kernels.Name, Substeps: s.Substeps, Contacts: s.Contacts,
		Residual: s.Residual, Stiffness: s.Stiffness, Solve: s.Solve, Collide: s.Collide,
	}
}

// Warnings implements [Engine].
func (w *World) Warnings() []string {
	warnings := w.sim.Warnings
	w.sim.Warnings = nil
	return warnings
}
