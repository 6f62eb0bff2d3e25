package integrate

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// hessian is that of a body's part of the cost, in kg.
type hessian struct {
	kind      hessianKind
	colours   [][]*chunk
	quadratic bool            // bending is a quadratic form, so its matrix also gives its gradient
	stretch   matrix[vec.Mat] // with the mass
	mirror    []int32         // per block
	bending   matrix[float64] // of the energy, at unit modulus. It never changes.
	// Bending joins vertices two edges apart, which would make a factorisation eight times the work. Where
	// it is soft, the preconditioner has a stand-in that joins only neighbours. This is per block of stretch.
	standIn []float64
}

// hessianKind is the part of a material that decides a Hessian's pattern.
type hessianKind struct {
	springs bool
	bend    float64 // over the density
}

// layOut makes the body's Hessian and its chunks, unless it has some that fit its material.
func (b *Body) layOut() {
	kind := hessianKind{b.Material.Spring > 0, b.Material.Bend / b.Material.Density}
	if b.hessian != nil && b.hessian.kind == kind {
		return
	}
	m := b.Model
	h, rows := &hessian{kind: kind}, len(m.Size)
	h.quadratic = !m.Curved && !slices.ContainsFunc(m.Rings, func(r element.Ring) bool { return len(r.Spokes) > element.MaxDenseSpokes })
	h.colours = newChunks(m, kind.springs, kind.bend > 0 && !h.quadratic)
	b.hessian = h

	chunks := slices.Concat(h.colours...)
	var stretch recording
	for _, c := range chunks {
		c.pairs(m, func(row, column int32) { stretch = append(stretch, addition{row: row, column: column}) })
	}
	bending, standIn := b.recordBending()
	h.stretch, h.bending = newMatrix[vec.Mat](rows, stretch, standIn), newMatrix[float64](rows, bending)
	h.bending.entries, h.standIn = h.bending.sum(bending), h.stretch.sum(standIn)
	for _, c := range chunks {
		c.pairs(m, func(row, column int32) { c.slots = append(c.slots, h.stretch.find(row, column)) })
	}
	h.mirror = make([]int32, len(h.stretch.columns))
	for row := range int32(rows) {
		for k := h.stretch.starts[row]; k < h.stretch.starts[row+1]; k++ {
			h.mirror[k] = h.stretch.find(h.stretch.columns[k], row)
		}
	}
}

// recordBending lists the rings' Hessians at unit modulus, and what stands in for them.
func (b *Body) recordBending() (exact, standIn recording) {
	if b.Material.Bend == 0 {
		return nil, nil
	}
	toExact, toStandIn := &element.Evaluation{Hessian: &exact}, &element.Evaluation{Hessian: &standIn}
	for i := range b.Model.Rings {
		r := &b.Model.Rings[i]
		r.Hessian(1, toExact)
		ratio := b.hessian.kind.bend * r.Area * r.CenterWeights().LenSquared() * usualStep * usualStep / b.Model.Size[r.Center]
		if ratio > stiffBending {
			r.Hessian(1, toStandIn)
		} else {
			// The bound is too stiff for smooth modes. Scaled so, it is as far off for those as for rough ones.
			r.HessianBound(0.5/math.Sqrt(1+ratio), toStandIn)
		}
	}
	return exact, standIn
}

// finish completes some rows, once the elements have added up the blocks below the diagonal.
func (h *hessian) finish(first, end int32, mass []float64) {
	m := &h.stretch
	for row := first; row < end; row++ {
		var diagonal *vec.Mat
		x, y, z := vec.V{X: mass[row]}, vec.V{Y: mass[row]}, vec.V{Z: mass[row]}
		for k := m.starts[row]; k < m.starts[row+1]; k++ {
			a := &m.entries[k]
			if m.columns[k] == row {
				diagonal = a
				continue
			}
			if m.columns[k] > row {
				b := &m.entries[h.mirror[k]]
				a.X, a.Y, a.Z = vec.V{X: b.X.X, Y: b.Y.X, Z: b.Z.X}, vec.V{X: b.X.Y, Y: b.Y.Y, Z: b.Z.Y}, vec.V{X: b.X.Z, Y: b.Y.Z, Z: b.Z.Z}
			}
			x, y, z = x.Sub(a.X), y.Sub(a.Y), z.Sub(a.Z) // no element resists a translation
		}
		diagonal.X, diagonal.Y, diagonal.Z = x, y, z
	}
}
