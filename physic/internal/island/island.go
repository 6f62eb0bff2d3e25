package island

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/state"
)

// island is the bodies that one method solves, and what they collide with.
// Only the first island pushes rigid bodies back.
type island struct {
	method  integrate.Method
	members []*body.Deformable

	system    integrate.System
	stepper   integrate.Stepper
	contact   *collide.Scene
	colliders []collider
	leads     bool

	control
	atFrame, atStep state.Snapshot
	rigidsAtStep    []byte
}

func (is *island) assemble(w *World) {
	box := vec.EmptyBox()
	for _, d := range is.members {
		for _, p := range d.X() {
			box.Grow(d.State.Origin.Add(p.V()))
		}
	}
	is.system = integrate.System{State: state.State{Origin: state.OriginFor(box)}, Kernels: w.Kernels, Pool: w.Pool}
	var surfaces []*collide.Surface
	for _, d := range is.members {
		is.system.Add(d.Body)
		surfaces = append(surfaces, d.Surface)
	}
	for _, r := range w.Rigids.Bodies {
		surface := &collide.Surface{Kind: r.Kind, Triangles: r.Triangles, Solid: r.Closed, MayBeHollow: r.Modelled, Core: r.Core}
		for _, p := range r.To {
			surface.Rest = append(surface.Rest, vec.From(p).Pack())
		}
		if r.Free() && is.leads {
			is.system.Rigids = append(is.system.Rigids, constraint.Rigid{})
			surface.Rigid = int32(len(is.system.Rigids))
		}
		is.colliders, surfaces = append(is.colliders, collider{r, surface}), append(surfaces, surface)
	}
	is.contact, is.stepper = collide.New(surfaces, w.Kernels, w.Pool), integrate.NewStepper(is.method, &is.system)
	if len(w.normals) < len(is.system.X) {
		w.normals = make([]vec.Packed, len(is.system.X))
	}
	is.teleport()
}

func (is *island) take(snapshot *state.Snapshot) {
	snapshot.Take(&is.system.State, is.system.Pool, is.method != "diagonal")
}

// teleport tells contact that things were put somewhere, and did not move there.
func (is *island) teleport() {
	copy(is.contact.Start, is.system.X)
	for _, c := range is.colliders {
		c.surface.Still = false
		c.place(is, is.contact.Start, c.Pose(), 1)
	}
	is.contact.Teleport()
}

// recenter moves the origin to bodies that have travelled far from it.
func (is *island) recenter(box vec.Box) {
	shift := state.OriginFor(box)
	if shift == (vec.V{}) || shift.Len() < 4*is.extent() {
		return
	}
	is.system.Origin = is.system.Origin.Add(shift)
	for i, p := range is.system.X {
		is.system.X[i] = p.V().Sub(shift).Pack()
	}
	is.teleport()
}

func (is *island) extent() (longest float64) {
	for _, d := range is.members {
		longest = max(longest, d.Model.Extent)
	}
	return longest
}
