package physic

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// restShape is what a body's mesh was before a world moved it. It stays with the body, so that adding it again does not make a drape its rest shape.
type restShape struct {
	positions []mgl32.Vec3
	drawn     []mgl32.Vec3 // of a soft body's separate Mesh
	published spans
}

// spans are the distances between some of a mesh's vertices. They tell one shape from another, wherever it is.
type spans [16]float64

func spansOf(positions []mgl32.Vec3) (s spans) {
	for i, n := 0, len(positions); i < len(s); i++ {
		s[i] = vec.Between(positions[i*n/len(s)], positions[(i*7+3)%len(s)*(n-1)/(len(s)-1)]).Len()
	}
	return s
}

// match reports whether some positions have these spans, to within rounding.
func (s *spans) match(positions []mgl32.Vec3) bool {
	own, rounding := spansOf(positions), 1e-5*slices.Max(s[:])+1e-6*float64(positions[0].Len())
	return slices.EqualFunc(s[:], own[:], func(a, b float64) bool { return math.Abs(a-b) <= rounding })
}

// holdsFor reports whether a mesh is deformed just as a world left it. A program that has reshaped it means that to be the rest shape.
func (r *restShape) holdsFor(mesh *geo.Mesh) bool {
	return r != nil && len(mesh.Positions) == len(r.positions) && !r.published.match(r.positions) && r.published.match(mesh.Positions)
}

// restOf returns the rest shape for a valid mesh with faces, and whether that is an old one. The old one may be nil.
func restOf(mesh *geo.Mesh, old *restShape) (_ *restShape, kept bool) {
	if old.holdsFor(mesh) {
		return new(*old), true
	}
	return &restShape{positions: slices.Clone(mesh.Positions)}, false
}
