package physic

import (
	"cmp"
	"errors"

	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/budget"
)

// Groups is a set of collision groups, one for each bit. What they stand for is up to the program.
type Groups uint32

// Sleep says when a body sleeps, and so costs next to nothing. Bodies that may touch each other sleep and wake together.
type Sleep string

// The ways to sleep. The zero value means AtRest.
const (
	// AtRest sleeps after half a second of rest, and wakes when anything moves or edits it.
	AtRest Sleep = "at rest"
	// Never stays awake.
	Never Sleep = "never"
	// Always is not simulated, whatever the wind or a collider does, as suits what is out of sight. It goes as a whole where its pins go.
	Always Sleep = "always"
)

func (s Sleep) check() error { return oneOf("its way to sleep", s, AtRest, Never, Always) }

func (s Sleep) policy(priority int) body.Policy {
	return body.Policy{Priority: priority, Wakeful: s == Never, Dormant: s == Always}
}

// edits returns those of a body in the world, or nil.
func (w *World) edits(b Body) *body.Edits {
	switch m := w.members[b]; {
	case m.rigid != nil:
		return &m.rigid.Edits
	case m.deformable != nil:
		return &m.deformable.Edits
	}
	return nil
}

// Asleep reports whether a body was left asleep by the last frame. One with no mass never is.
func (w *World) Asleep(b Body) bool {
	edits := w.edits(b)
	return edits != nil && w.sim.Asleep(edits)
}

// Wake wakes a body that fell asleep at rest. On one with no mass, it wakes whatever may touch that.
func (w *World) Wake(b Body) {
	if edits := w.edits(b); edits != nil {
		edits.Disturbed = true
	}
}

// Detail is how well a body is simulated, to keep within [Settings.Budget]. A higher one is cheaper.
type Detail int

// The details.
const (
	// Full is as the settings ask.
	Full = Detail(budget.Full)
	// Reduced lets the body pass through itself.
	Reduced = Detail(budget.Reduced)
	// Rough also has a tolerance of 0.02, or half the substeps if those are set.
	Rough = Detail(budget.Rough)
	// Frozen keeps its shape, goes as a whole where its pins go, and collides with nothing.
	Frozen = Detail(budget.Frozen)
)

// Detail returns that at which a cloth or a soft body was last simulated.
func (w *World) Detail(b Body) Detail {
	if d := w.deformable(b); d != nil {
		return Detail(w.sim.DetailOf(d.Deformable))
	}
	return Full
}

// Wearer is the body that a cloth goes about with, and how much of that body's motion the cloth feels.
type Wearer struct {
	Body *Rigid // it has no mass; nil means none
	// Linear is the part of its travel that the cloth feels, as inertia and as moving air, and Angular the part of its turning about
	// its origin. At 1 that is as in nature. At 0 the cloth hangs as it would if the body stood still.
	Linear, Angular float64
}

func (r *Wearer) check() error {
	if r.Body != nil && r.Body.Mass > 0 {
		return errors.New("its wearer has mass")
	}
	return cmp.Or(within("the part of its wearer's travel that it feels", r.Linear, 0, 1), within("the part of its wearer's turning that it feels", r.Angular, 0, 1))
}
