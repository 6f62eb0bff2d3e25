package physic

import (
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/element"
)

// Moduli are the stiffnesses of a [Fabric] or a [Solid]. Those that a body does not have are 0.
type Moduli struct {
	Warp, Weft, Shear float64 // N/m; springs have only Warp
	Bend              float64 // N m
	Young             float64 // Pa
}

// Delivered returns the moduli that a cloth or a soft body had in the last frame, as
// means over its elements. They fall short of its material's where the solver softens it.
func (w *World) Delivered(b Body) (m Moduli) {
	d := w.deformable(b)
	if d == nil || d.Material == (element.Material{}) {
		return m
	}
	material, limit := &d.Material, d.Limit()
	switch {
	case len(d.Model.Tets) > 0:
		young := material.Mu * (3*material.Lambda + 2*material.Mu) / (material.Lambda + material.Mu)
		m.Young = young * d.Model.Soften(material, limit, d.X()).Kept
	case material.Spring > 0:
		m.Warp = material.Spring * d.Model.Soften(material, limit, d.X()).Kept
	case max(material.Warp, material.Weft) > 0:
		// A fabric's warp and weft are measured with its sides free to draw in, and an element's with them held.
		free := 1 - material.Poisson*material.Poisson*min(material.Warp, material.Weft)/max(material.Warp, material.Weft)
		each := 1 / float64(len(d.Model.Triangles))
		for i := range d.Model.Triangles {
			left := limit.Membrane(material, &d.Model.Triangles[i])
			m.Warp, m.Weft, m.Shear = m.Warp+each*free*left.Warp, m.Weft+each*free*left.Weft, m.Shear+each*left.Shear
		}
	}
	for i := range d.Model.Rings {
		m.Bend += float64(d.Model.Rings[i].Factor) * min(material.Bend, limit.Bend*d.Model.Rings[i].UnitLimit) / float64(len(d.Model.Rings))
	}
	return m
}

// ToleranceInForce returns the Tolerance if that wins, and otherwise the Quality's own.
func (s Solver) ToleranceInForce() float64 {
	return (&Settings{Solver: s}).internal(air.Gusts{}).Tolerance
}
