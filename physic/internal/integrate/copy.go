package integrate

import (
	"slices"

	"github.com/drape/drape/physic/internal/state"
)

// Pack lays the body out for the diagonal method now, so that its copies share that.
func (b *Body) Pack() { b.pack() }

// Copy returns a body with a state of its own, which shares the model and its layout until other pins or another material change them.
func (b *Body) Copy() *Body {
	other := *b
	other.borrowed, other.limits, other.hessian = true, limits{}, nil
	other.State, other.First = &state.State{Origin: b.State.Origin, X: slices.Clone(b.Of(b.State.X)), V: slices.Clone(b.Of(b.State.V))}, 0
	other.levels, other.patches = b.levels.Copy(), slices.Clone(b.patches)
	for i, p := range b.patches {
		own := *p
		own.body, own.blends = &other, slices.Clone(p.blends)
		other.patches[i] = &own
	}
	return &other
}

// ownModel comes before any change to the model.
func (b *Body) ownModel() {
	if b.borrowed {
		b.Model, b.borrowed = b.Model.Clone(), false
	}
}
