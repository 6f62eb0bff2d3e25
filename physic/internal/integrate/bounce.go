package integrate

import "math"

// A hanging sheet only bounces if its RMS speed is under calmSpeed of its size in a second, and over stretchShare of that is stretching.
const calmSpeed, stretchShare = 0.2, 0.25

// mostBounceDamping is in 1/s. More would stop a slow droop too, which then has only its shiver left to be judged by.
const mostBounceDamping = 4

// DampBounce applies, to a hanging sheet that does little but bounce, the part of its damping that the diagonal method's substeps cannot
// carry. It would otherwise bounce by a millimetre for half a minute, and not sleep. Kept is the part of its stiffness that it has.
func (b *Body) DampBounce(seconds, kept float64) {
	missing := b.Material.Damping - b.limits.damping
	if b.limits.stride == 0 || missing <= 0 || len(b.Model.Tets) > 0 || b.Material.Pressure > 0 || !b.Pinned() {
		return
	}
	v, size, inertia := b.Of(b.State.V), b.Model.Extent, 0.0
	for i := range v {
		inertia += b.Mass(i) * float64(v[i].Dot(v[i]))
	}
	if inertia == 0 || inertia > b.Material.Density*b.Model.Total*calmSpeed*calmSpeed*size*size {
		return
	}
	membrane := b.Material.Membrane()
	slowest := math.Pi * math.Pi / 4 * min(membrane.Warp, membrane.Weft) / (b.Material.Density * size * size) // its squared frequency as a bar
	quotient := b.Model.Strained(&b.Material, b.Of(b.State.X), v) / inertia
	if quotient < stretchShare*slowest {
		return
	}
	keep := float32(math.Exp(-seconds * min(missing*kept*min(quotient, slowest), mostBounceDamping)))
	for i := range v {
		v[i] = v[i].Scale(keep)
	}
}
