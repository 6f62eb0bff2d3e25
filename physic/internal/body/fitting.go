package body

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/motion"
)

// fitting is the help that a garment gets while its seams close.
type fitting struct {
	Fitted bool // it has no friction meanwhile
	held   []heldVertex
}

type heldVertex struct {
	vertex int32 // of the open form
	start  vec.V // in the world
}

// Hold keeps a vertex of the open form from sinking below where it now is, while the seams close.
func (d *Deformable) Hold(vertex int32) { d.held = append(d.held, heldVertex{vertex, d.Position(vertex)}) }

func (d *Deformable) constrainHeld(set *constraint.Set, step motion.Interval) {
	if !d.Seams.Sewing(step.From.Seconds) || d.Gravity == (vec.V{}) {
		return
	}
	for _, h := range d.held {
		set.Contacts = append(set.Contacts, constraint.Shelf(&d.Body.Body, d.Present(h.vertex), h.start, d.Gravity.Neg().Unit()))
	}
}
