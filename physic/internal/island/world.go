// Package island groups the bodies that may meet, and takes each group through time on its own.
// [World.Frame] lists the stages of a frame.
package island

import (
	"slices"
	"time"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/budget"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/pool"
)

// World is every body, and the islands that they are in.
type World struct {
	Kernels *kernel.Set
	Pool    *pool.Pool

	Prepared bool
	LeadIn   motion.LeadIn
	Stats    Stats
	Budget   Budget
	Warnings []string // not yet told

	settings Settings
	members  []*member // in the order they were added
	rigids   []*solid  // likewise
	solids   map[constraint.Carrier]*solid
	known    map[*body.Edits]*node
	islands  []*island
	forces   []vec.V // scratch space
	grouping
	schedule
}

// Settings are physic.Settings, as a frame reads them.
type Settings struct {
	Gravity   vec.V
	FPS, Drag float64
	Air       air.Air

	Substeps, Iterations  int
	Tolerance             float64
	Exact                 bool // no modulus is cut
	StillGuess, Chebyshev bool
	Touches               bool // see [World.Touches]
}

// Stats are physic.Stats, as far as a frame fills them.
type Stats struct {
	Frame, Substeps, Contacts int
	Time, Residual, Stiffness float64
	Solve, Collide            time.Duration
}

// member is a cloth or a soft body in a world.
type member struct {
	node
	*body.Deformable
	control

	least, most float64 // see [island.bound]
	softening   model.Softening
	uncarried   constraint.Body // where it was, if it has been carried in this frame
	skips       bool            // to the end of its scripts, in this frame
	warnings    warnings

	detail, planned budget.Detail // of its last frame, and what that was meant to have
	cost            float64       // s for a frame at full detail; 0 if that is not known
}

// solid is a rigid body in a world.
type solid struct {
	node
	*body.Rigid
}

// Configure replaces the settings. Any change wakes every island.
func (w *World) Configure(s Settings) {
	if s != w.settings {
		for _, is := range w.islands {
			is.Quiet = 0
		}
	}
	w.settings = s
}

// Blow sets the wind of the next frame; see [air.Air]. Any wind wakes an island that has cloth.
func (w *World) Blow(wind, lag vec.V) { w.settings.Air.Wind, w.settings.Air.Lag = wind, lag }

// Add puts a body in the world. It joins an island in the next frame.
func (w *World) Add(d *body.Deformable) {
	m := &member{Deformable: d}
	m.member, m.edits, d.Seams.Began = m, &d.Edits, w.Stats.Time
	w.members, w.nodes = append(w.members, m), slices.Insert(w.nodes, len(w.members), &m.node)
	w.know(&m.node)
}

func (w *World) know(n *node) {
	if w.known == nil {
		w.known, w.solids = map[*body.Edits]*node{}, map[constraint.Carrier]*solid{}
	}
	w.known[n.edits] = n
}

// AddRigid does the same for a rigid body.
func (w *World) AddRigid(r *body.Rigid) {
	s := &solid{Rigid: r}
	s.solid, s.edits = s, &r.Edits
	w.know(&s.node)
	w.rigids, w.nodes, w.solids[r] = append(w.rigids, s), append(w.nodes, &s.node), s
}

// Remove takes a body out.
func (w *World) Remove(d *body.Deformable) {
	i := slices.IndexFunc(w.members, func(m *member) bool { return m.Deformable == d })
	d.Stale, d.Gone, w.members, w.nodes = true, true, slices.Delete(w.members, i, i+1), slices.Delete(w.nodes, i, i+1)
	delete(w.known, &d.Edits)
}

// RemoveRigid does the same for a rigid body.
func (w *World) RemoveRigid(r *body.Rigid) {
	i := slices.Index(w.rigids, w.solids[r])
	r.Stale, r.Gone = true, true
	w.rigids, w.nodes = slices.Delete(w.rigids, i, i+1), slices.Delete(w.nodes, len(w.members)+i, len(w.members)+i+1)
	delete(w.solids, r)
	delete(w.known, &r.Edits)
}

// DrawRigidContacts adds the contacts between rigid bodies to a list of lines.
func (w *World) DrawRigidContacts(lines *geo.DebugLines) {
	for _, is := range w.islands {
		is.rigids.World.DrawContacts(lines)
	}
}

// LoadedContacts visits each contact that carries a load, with its point and its normal.
func (w *World) LoadedContacts(visit func(at, normal vec.V)) {
	for _, is := range w.islands {
		for i := range is.system.Contacts {
			if c := &is.system.Contacts[i]; c.Force != 0 {
				visit(is.pointOf(c), c.Normal.V())
			}
		}
	}
}
