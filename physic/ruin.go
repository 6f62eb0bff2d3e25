package physic

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
)

// A solid with much of itself inside out is ruined. Elasticity alone may leave it
// in a knot, so until no element is inverted it is limp, weightless and free to
// pass through itself, and each vertex is drawn to its place in the rest shape.
const (
	limpness     = 1e-4
	recoveryRate = 25 // rad/s
)

// restore replaces a ruined body's load by that pull, to be held for some seconds.
func (d *deformable) restore(load []vec.Packed, held float64) {
	_, x, v := d.state()
	model, rest := d.body.Model, d.surface.Rest
	var center, restCenter, velocity vec.V
	for i, size := range model.Size {
		share := size / model.Total
		center, restCenter, velocity = center.Plus(share, x[i].V()), restCenter.Plus(share, rest[i].V()), velocity.Plus(share, v[i].V())
	}
	var spread vec.Mat
	for i, size := range model.Size {
		spread = spread.Plus(size, vec.Outer(x[i].V().Sub(center), rest[i].V().Sub(restCenter)))
	}
	rotation, rate := bestRotation(spread), min(recoveryRate, 0.4/held)
	for i := range load {
		away := rotation.Apply(rest[i].V().Sub(restCenter)).Add(center).Sub(x[i].V())
		load[i] = vec.Packed{W: load[i].W}
		load[i].Push(float32(d.body.Mass(i)*rate), away.Scale(rate).Plus(-2, v[i].V().Sub(velocity)).Pack())
	}
}

// bestRotation returns the rotation nearest to any matrix, by turning its axes toward the matrix's columns.
func bestRotation(m vec.Mat) vec.Mat {
	r := vec.Diagonal(1)
	for range 50 {
		torque := r.X.Cross(m.X).Add(r.Y.Cross(m.Y)).Add(r.Z.Cross(m.Z))
		angle := torque.Len() / (m.X.Len() + m.Y.Len() + m.Z.Len() + 1e-30)
		r = matrixOf(mgl64.QuatRotate(angle, wide(torque.Unit()))).Mul(r)
	}
	return r
}
