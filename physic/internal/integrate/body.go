package integrate

import (
	"slices"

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
	Exact    bool    // every modulus is to be kept, whatever that costs

	borrowed    bool // it shares the model; see [Body.Copy]
	needs       model.Needs
	rated       bool     // needs are up to date
	patches     []*patch // nil until the diagonal method asks for them
	firstShared int      // its place in a [Diagonal]'s borders
	packed      packing  // what the patches hold
	limits      limits
	levels      coarse.Hierarchy
	fixed       []bool
	ratedFixed  []bool    // as the stability limits and the coarse levels know it
	runs        [][]int32 // of its coarse levels, if it is to have any
	longest     float64   // s; see [Body.Soften]
	hessian     *hessian  // nil until an implicit method asks for it
}

// NewBody returns a body whose vertices are in the order that [model.Order] gives.
// Call [Body.Pin] and then [Body.SetMaterial] before it moves.
func NewBody(m *model.Model, start *state.State) *Body {
	b := &Body{Body: constraint.Body{Model: m, State: start}}
	if len(m.Tets) == 0 && !m.Blended { // long-range springs would bridge a soft part
		b.runs = coarse.RunsFor(len(m.Size))
	}
	return b
}

// Mass returns a vertex's mass in kg.
func (b *Body) Mass(vertex int) float64 { return b.Material.Density * b.Model.Size[vertex] }

// Pin says which vertices are fixed. A few that are added to a running body leave its stability
// limits and its coarse levels as they are: holding a vertex makes no mode faster.
func (b *Body) Pin(fixed []bool) {
	b.fixed = fixed
	if b.patches == nil || !b.keepsLimits() {
		b.RateFor(nil)
	}
}

func (b *Body) keepsLimits() bool {
	for v, rated := range b.ratedFixed {
		if rated && !b.fixed[v] {
			return false
		}
	}
	clamps := func(t element.Triangle) bool { // and so changes the bending beside it
		return b.fixed[t.V[0]] && b.fixed[t.V[1]] && b.fixed[t.V[2]] && (!b.ratedFixed[t.V[0]] || !b.ratedFixed[t.V[1]] || !b.ratedFixed[t.V[2]])
	}
	return len(b.LatePins()) <= mostLatePins && !slices.ContainsFunc(b.Model.Triangles, clamps)
}

// LatePins returns the fixed vertices that the stability limits take to be free.
func (b *Body) LatePins() (vertices []int32) {
	for v, fixed := range b.fixed {
		if fixed && !b.ratedFixed[v] {
			vertices = append(vertices, int32(v))
		}
	}
	return vertices
}

// RateFor sets the stability limits for the present pins, but for some late ones.
func (b *Body) RateFor(late []int32) {
	rated := slices.Clone(b.fixed)
	for _, v := range late {
		rated[v] = false
	}
	if !slices.Equal(rated, b.ratedFixed) {
		b.ownModel()
		b.Model.Pin(rated)
		b.ratedFixed, b.rated, b.patches, b.hessian = rated, false, nil, nil
	}
}

// SetMaterial changes what the body is made of.
func (b *Body) SetMaterial(material element.Material) {
	if !b.rated || material != b.Material {
		b.Material, b.needs, b.rated = material, b.Model.Needs(&material), true
	}
}

// Clamped reports whether any triangle is fixed at all its corners, so that bending alone may hold the rest up.
func (b *Body) Clamped() bool {
	return slices.ContainsFunc(b.Model.Triangles, func(t element.Triangle) bool { return b.fixed[t.V[0]] && b.fixed[t.V[1]] && b.fixed[t.V[2]] })
}

// Pinned reports whether any vertex is fixed.
func (b *Body) Pinned() bool { return slices.Contains(b.fixed, true) }
