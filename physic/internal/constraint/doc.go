// Package constraint holds bodies by something other than their elasticity.
//
// [Pins], [Tethers], [Seams] and [Drag] turn into the rows of a [Set] before each
// step, as contacts do. The set is then solved by one sweep of impulses in each substep.
package constraint

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/state"
)

// Body is a deformable body's place in a state.
type Body struct {
	Model *model.Model
	State *state.State
	First int32 // its first vertex there
}

// Of returns the body's part of one of the state's arrays.
func (b *Body) Of(array []vec.Packed) []vec.Packed { return array[b.First:][:len(b.Model.Size)] }

// Position returns where a vertex is in the world.
func (b *Body) Position(vertex int32) vec.V { return b.State.Origin.Add(b.State.X[b.First+vertex].V()) }
