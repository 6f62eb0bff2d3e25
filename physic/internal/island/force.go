package island

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
)

// PinForce returns what a body put on one of its pins at the end of the last frame, in N.
func (w *World) PinForce(d *body.Deformable, pin int) vec.V {
	m, n := w.known[&d.Edits].member, len(d.Model.Size)
	if m.island == nil || d.Pins.Fixed == nil {
		return vec.V{}
	}
	w.forces = slices.Grow(w.forces[:0], 2*n)[:2*n]
	forces, set := w.forces[:n], &m.island.system.Set
	d.Reactions(forces, w.forces[n:])
	for v := range forces {
		forces[v] = forces[v].Plus(d.Mass(v), d.Gravity)
	}
	for _, row := range set.MaxDistances { // tethers, seams and tacks may end on a fixed vertex
		for k, v := range row.V[:row.Count] {
			if own := int(v - d.First); 0 <= own && own < n {
				forces[own] = forces[own].Plus(-float64(row.Weight[k]), row.Pull.V())
			}
		}
	}
	return d.Pins.Force(pin, set, forces)
}
