package body

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
)

// A solid with much of itself inside out has collapsed. Elasticity alone may leave it
// in a knot, so until no element is inverted it is limp, weightless and free to
// pass through itself, and each vertex is drawn to its place in the rest shape.
//
// pullToRest replaces such a body's load by that pull, to be held for some seconds.
func (d *Deformable) pullToRest(load []vec.Packed, held float64) {
	x, v := d.X(), d.V()
	model, rest := d.Model, d.Surface.Rest
	var center, restCenter, velocity vec.V
	for i, size := range model.Size {
		share := size / model.Total
		center, restCenter, velocity = center.Plus(share, x[i].V()), restCenter.Plus(share, rest[i].V()), velocity.Plus(share, v[i].V())
	}
	var spread vec.Mat
	for i, size := range model.Size {
		spread = spread.Plus(size, vec.Outer(x[i].V().Sub(center), rest[i].V().Sub(restCenter)))
	}
	rotation, rate := motion.NearestRotation(spread), min(recoveryRate, 0.4/held)
	for i := range load {
		away := rotation.Apply(rest[i].V().Sub(restCenter)).Add(center).Sub(x[i].V())
		load[i] = vec.Packed{W: load[i].W}
		load[i].Push(float32(d.Mass(i)*rate), away.Scale(rate).Plus(-2, v[i].V().Sub(velocity)).Pack())
	}
}
