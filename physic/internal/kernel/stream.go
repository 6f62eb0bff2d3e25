package kernel

import "github.com/drape/drape/internal/vec"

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
