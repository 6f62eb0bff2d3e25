package kernel

import (
	"math"

	"github.com/drape/drape/internal/vec"
)

func advance(out, x, v []vec.Packed, t float32) {
	x, v = x[:len(out)], v[:len(out)]
	for i := range out {
		out[i] = x[i].Add(v[i].Scale(t))
	}
}

func advanceSome(out, x, v []vec.Packed, indices []int32, t float32) {
	for i, j := range indices {
		out[i] = x[j].Add(v[j].Scale(t))
	}
}

func integrate(newX, newV, x, v, f, load []vec.Packed, h, keep float32) {
	newV, x, v, f, load = newV[:len(newX)], x[:len(newX)], v[:len(newX)], f[:len(newX)], load[:len(newX)]
	for i := range newX {
		velocity := v[i].Add(f[i].Add(load[i]).Scale(h * load[i].W)).Scale(keep)
		newV[i], newX[i] = velocity, x[i].Add(velocity.Scale(h))
	}
}

// Extremes describes some vectors, part by part. Its W parts mean nothing.
type Extremes struct {
	Least, Most vec.Packed
	Squares     vec.Packed // their sum, which is not finite if any part is not
}

func survey(out *Extremes, x []vec.Packed) {
	const far = math.MaxFloat32
	low, opposite, squares := vec.Packed{X: far, Y: far, Z: far}, vec.Packed{X: far, Y: far, Z: far}, vec.Packed{}
	for _, p := range x {
		low, opposite = least(low, p), least(opposite, p.Scale(-1))
		squares = squares.Add(vec.Packed{X: p.X * p.X, Y: p.Y * p.Y, Z: p.Z * p.Z})
	}
	*out = Extremes{low, opposite.Scale(-1), squares}
}
