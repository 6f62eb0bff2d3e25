package solver

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/elastic"
)

// Body is a model made of a material, with its place in a system.
type Body struct {
	Model    *elastic.Model
	Material elastic.Material
	First    int // its first vertex in the system's arrays

	needs   elastic.Needs
	rated   bool     // needs are up to date
	patches []*patch // nil until the diagonal method asks for them
	packed  packing  // what the patches hold
	pace    pace
	rigging rigging
	fixed   []bool
	runs    [][]int32 // of its nets, if it is to have any
	stayed  float64   // N/m that they added, when the residual was last found
	pattern *matrix   // nil until Newton asks for it
}

// NewBody returns a body whose vertices are in the order that [Order] gives.
// Call [Body.Hold] and then [Body.SetMaterial] before it moves.
func NewBody(model *elastic.Model) *Body {
	b := &Body{Model: model}
	if len(model.Tets) == 0 {
		b.runs = runsFor(len(model.Size))
	}
	return b
}

// Of returns the body's part of one of the system's arrays.
func (b *Body) Of(array []vec.Packed) []vec.Packed { return array[b.First:][:len(b.Model.Size)] }

// Mass returns a vertex's mass in kg.
func (b *Body) Mass(vertex int) float64 { return b.Material.Density * b.Model.Size[vertex] }

// Hold says which vertices are fixed.
func (b *Body) Hold(fixed []bool) {
	b.Model.Hold(fixed)
	b.fixed, b.rated, b.patches = fixed, false, nil
}

// SetMaterial changes what the body is made of.
func (b *Body) SetMaterial(material elastic.Material) {
	if !b.rated || material != b.Material {
		b.Material, b.needs, b.rated = material, b.Model.Needs(&material), true
	}
}
