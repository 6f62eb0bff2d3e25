package integrate

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// dampWobble applies the part of a solid's or a balloon's damping that short
// substeps cannot carry. (Loose cloth is left alone: it can bend without strain.) It slows all motion but the rigid,
// at the rate that damping has on the body's slowest mode, so momentum is kept.
func (b *Body) dampWobble(s *System, seconds float64) {
	missing := b.Material.Damping - b.limits.damping
	if len(b.Model.Tets) == 0 && b.Material.Pressure <= 0 || missing <= 0 {
		return
	}
	x, v, load := b.Of(s.X), b.Of(s.V), b.Of(s.Load)
	var twist motion.Twist
	if !b.Pinned() {
		var momentum motion.Momentum
		for i, size := range b.Model.Size {
			momentum.Add(size, x[i].V(), v[i].V())
		}
		twist = momentum.Twist()
	}
	rigid := func(i int) vec.V { return twist.At(x[i].V()) }
	wobble := 0.0
	for i := range v {
		d := v[i].V().Sub(rigid(i))
		wobble += b.Mass(i) * d.Dot(d)
	}
	if wobble == 0 {
		return
	}
	// A slender body is slower than a shear wave across it says, and its Rayleigh quotient shows that.
	shearWave := math.Pi * math.Pi * (b.Material.Mu + min(b.Material.Shear+b.Material.Spring, b.Material.Pressure*b.Model.Extent)) / (b.Material.Density * b.Model.Extent * b.Model.Extent)
	keep := math.Exp(-seconds * missing * min(shearWave, b.Model.Strained(&b.Material, x, v)/wobble))
	for i := range v {
		if load[i].W > 0 {
			v[i] = rigid(i).Lerp(v[i].V(), keep).Pack()
		}
	}
}
