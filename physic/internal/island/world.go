// Package island groups bodies, and takes the groups through time. [World.Frame] lists the stages of a frame.
package island

import (
	"slices"
	"time"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// World is every body, and the islands that they are in.
type World struct {
	Settings
	Kernels *kernel.Set
	Pool    *pool.Pool

	Deformables []*body.Deformable // in the order they were added
	Rigids      body.RigidSet
	Regroup     bool // bodies came or went, so the islands are out of date
	Prepared    bool
	Stats       Stats

	islands     []*island
	savedRigids []byte       // their state at the start of the frame
	normals     []vec.Packed // scratch space for the air
}

// Settings are physic.Settings, as a frame reads them.
type Settings struct {
	Gravity   vec.V
	FPS, Drag float64
	Air       air.Air

	Substeps, Iterations  int
	Tolerance             float64
	StillGuess, Chebyshev bool
}

// Stats are physic.Stats, as far as a frame fills them.
type Stats struct {
	Frame, Substeps, Contacts int
	Time, Residual, Stiffness float64
	Solve, Collide            time.Duration
}

// Add puts a body in the world. It joins an island in [World.Group].
func (w *World) Add(d *body.Deformable) {
	d.Seams.Began, w.Deformables, w.Regroup = w.Stats.Time, append(w.Deformables, d), true
}

// AddRigid does the same for a rigid body.
func (w *World) AddRigid(r *body.Rigid) {
	w.Rigids.Bodies, w.Regroup = append(w.Rigids.Bodies, r), true
	w.Rigids.World.Add(r.Motion)
}

// Remove takes a body out.
func (w *World) Remove(d *body.Deformable) {
	w.Deformables, w.Regroup = slices.DeleteFunc(w.Deformables, func(other *body.Deformable) bool { return other == d }), true
}

// RemoveRigid does the same for a rigid body.
func (w *World) RemoveRigid(r *body.Rigid) {
	w.Rigids.Bodies, w.Regroup, r.Gone = slices.DeleteFunc(w.Rigids.Bodies, func(other *body.Rigid) bool { return other == r }), true, true
	w.Rigids.World.Remove(r.Motion)
}

// SetPool changes the threads that the world uses.
func (w *World) SetPool(workers *pool.Pool) {
	w.Pool = workers
	for _, is := range w.islands {
		is.system.Pool = workers
		is.contact.SetPool(workers)
	}
}

// Group puts the bodies into islands afresh, if they need it.
func (w *World) Group() {
	if !w.Regroup {
		return
	}
	old := w.islands
	w.islands, w.Regroup = nil, false
	for _, d := range w.Deformables {
		i := slices.IndexFunc(w.islands, func(is *island) bool { return is.method == d.Method })
		if i < 0 {
			i, w.islands = len(w.islands), append(w.islands, &island{method: d.Method, leads: len(w.islands) == 0})
		}
		w.islands[i].members = append(w.islands[i].members, d)
	}
	for _, is := range w.islands {
		is.assemble(w)
		if i := slices.IndexFunc(old, func(o *island) bool { return o.method == is.method }); i >= 0 {
			is.control = old[i].control
		}
	}
}

// LoadedContacts visits each contact that carries a load, with its point and its normal.
func (w *World) LoadedContacts(visit func(at, normal vec.V)) {
	for _, is := range w.islands {
		for _, c := range is.system.Contacts {
			at := is.system.Origin
			for k, v := range c.V[:c.Count] {
				at = at.Plus(float64(max(c.Weight[k], 0)), is.system.X[v].V())
			}
			if c.Force != 0 {
				visit(at, c.Normal.V())
			}
		}
	}
}
