package integrate

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// Reactions sets the forces in N that the material, as it was last solved, puts on the fixed vertices. Those on others mean nothing.
// X is scratch space. Both have a place for each vertex.
func (b *Body) Reactions(forces, x []vec.V) {
	held, damping, v := b.Limit(), b.Material.Damping, b.Of(b.State.V)
	if b.limits.stride > 0 {
		damping = b.limits.damping
	}
	for i, p := range b.Of(b.State.X) {
		x[i] = p.V().Plus(damping, v[i].V())
		if b.limits.stride == 0 && b.State.Fine != nil {
			x[i] = x[i].Add(b.Of(b.State.Fine)[i].V())
		}
	}
	clear(forces)
	held.Coarse = 0
	b.Model.Gradient(&b.Material, held, b.fixed, &element.Evaluation{X: x, Gradient: forces})
	for i := range forces {
		forces[i] = forces[i].Neg()
	}
	if b.limits.coarse {
		b.levels.AddReactions(forces)
	}
}
