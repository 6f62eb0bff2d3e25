package island

import (
	"time"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/budget"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/state"
)

// island is bodies that may meet each other, and no others, in a frame.
type island struct {
	nodes     []*node
	members   []*member
	scripted  []*node
	stale     bool // it must be made again
	dissolved bool
	legacy    collide.Legacy   // what it leaves when it is dissolved
	inherited []collide.Legacy // until contact is placed

	rigids    body.RigidSet
	colliders []collider // the same bodies, if there are any members
	asked     integrate.Method
	method    integrate.Method // see [island.choose]
	system    integrate.System
	stepper   integrate.Stepper
	contact   *collide.Scene
	placed    bool         // contact knows where everything is
	normals   []vec.Packed // scratch space for the air
	surveyor  surveyor

	weights weights
	progress
	resting   []vec.Packed // the positions when it fell quiet
	settings  *Settings
	own       Settings // see [island.simplify]
	job       budget.Job
	detail    budget.Detail
	warm      bool    // contact was in place when this frame began
	touches   []Touch // sums, with the island's own numbers for the bodies
	preparing bool    // time stands still, and nothing has weight
	advanced  bool    // through this frame
	err       error
	spent     struct{ all, collide time.Duration }
	atFrame   frameSnapshot
	atStep    snapshot
}

// progress is what one of an island's frames leaves for the next, besides its bodies.
type progress struct {
	Step  float64 // s between sweeps for contact
	Quiet float64 // s for which it has been at rest
	Held  bool    // a collider pressed on it

	Substeps, Contacts  int64
	Residual, Stiffness float64
}

// assemble makes an island of some bodies, in the world's order.
func (w *World) assemble(nodes []*node) *island {
	is := &island{nodes: nodes, settings: &w.settings, progress: progress{Step: longestStep, Stiffness: 1}}
	for _, n := range nodes {
		if !n.moves() {
			is.scripted = append(is.scripted, n)
		}
		if n.member != nil {
			is.members = append(is.members, n.member)
		} else {
			is.rigids.Add(n.solid.Rigid)
		}
	}
	is.measure()
	if len(is.members) == 0 {
		return is
	}
	is.system = integrate.System{Kernels: w.Kernels, Pool: w.Pool}
	is.gather()
	var surfaces []*collide.Surface
	for _, m := range is.members {
		surfaces, is.asked = append(surfaces, m.Surface), integrate.Common(is.asked, m.Method)
	}
	for _, r := range is.rigids.Bodies {
		surface := r.NewSurface()
		surface.Radius, surface.Filter = r.Margin, r.Motion.Filter
		if r.Free() {
			is.system.Rigids = append(is.system.Rigids, constraint.Rigid{})
			surface.Rigid, surface.Ahead = int32(len(is.system.Rigids)), w.settings.Gravity.Len()/(w.settings.FPS*w.settings.FPS)
		}
		is.colliders, surfaces = append(is.colliders, collider{r, surface}), append(surfaces, surface)
	}
	is.contact = collide.New(surfaces, w.Kernels, w.Pool)
	is.method, is.stepper = is.asked, integrate.NewStepper(is.asked, &is.system)
	return is
}

// measure finds the boxes round the bodies that the island moves, and marks them as its own.
func (is *island) measure() {
	for _, n := range is.nodes {
		if n.moves() {
			n.island = is
			n.measure()
		}
	}
}

// gather moves the members' vertices from wherever they are into the island's state.
func (is *island) gather() {
	origin := is.members[0].State.Origin // which spares it a rounding
	if strays(is.box(), origin) {
		origin = state.OriginFor(is.box())
	}
	is.system.State, is.system.Bodies, is.placed = state.State{Origin: origin}, nil, false
	for _, m := range is.members {
		is.system.Add(m.Body)
	}
}

func (is *island) box() vec.Box {
	box := vec.EmptyBox()
	for _, m := range is.members {
		box = box.Union(m.box)
	}
	return box
}

// teleport tells contact that things were put somewhere, and did not move there. Animations are a part of the way through the frame.
func (is *island) teleport(part float64) {
	copy(is.contact.Start, is.system.X)
	for _, c := range is.colliders {
		c.surface.Still = false
		c.place(is, is.contact.Start, c.Pose(), part)
	}
	is.contact.Teleport()
	is.contact.Inherit(is.inherited)
	is.placed, is.inherited = true, nil
}

// strays reports whether bodies in a box are too far from an origin for float32.
func strays(box vec.Box, origin vec.V) bool {
	return box.Center().Sub(origin).Len() > 4*box.Size().Len()
}

// recenter moves the origin to bodies that have travelled far from it.
func (is *island) recenter() {
	box := is.box()
	if !strays(box, is.system.Origin) {
		return
	}
	origin := state.OriginFor(box)
	shift := origin.Sub(is.system.Origin)
	is.system.Origin, is.placed = origin, false
	for i, p := range is.system.X {
		is.system.X[i] = p.V().Sub(shift).Pack()
	}
}
