package integrate

import (
	"github.com/drape/drape/physic/internal/coarse"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/state"
)

// Body is a model made of a material, with its place in a system.
type Body struct {
	constraint.Body
	Material element.Material
	Supplied float64 // N/m that the coarse levels added, when the residual was last found

	needs   model.Needs
	rated   bool     // needs are up to date
	patches []*patch // nil until the diagonal method asks for them
	packed  packing  // what the patches hold
	limits  limits
	levels  coarse.Hierarchy
	fixed   []bool
	runs    [][]int32 // of its coarse levels, if it is to have any
	longest float64   // s; see [Body.Soften]
	hessian *hessian  // nil until an implicit method asks for it
}

// NewBody returns a body whose vertices are in the order that [model.Order] gives.
// Call [Body.Pin] and then [Body.SetMaterial] before it moves.
func NewBody(m *model.Model, start *state.State) *Body {
	b := &Body{Body: constraint.Body{Model: m, State: start}}
	if len(m.Tets) == 0 {
		b.runs = coarse.RunsFor(len(m.Size))
	}
	return b
}

// Mass returns a vertex's mass in kg.
func (b *Body) Mass(vertex int) float64 { return b.Material.Density * b.Model.Size[vertex] }

// Pin says which vertices are fixed.
func (b *Body) Pin(fixed []bool) {
	b.Model.Pin(fixed)
	b.fixed, b.rated, b.patches, b.hessian = fixed, false, nil, nil
}

// SetMaterial changes what the body is made of.
func (b *Body) SetMaterial(material element.Material) {
	if !b.rated || material != b.Material {
		b.Material, b.needs, b.rated = material, b.Model.Needs(&material), true
	}
}
