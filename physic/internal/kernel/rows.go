package kernel

import "github.com/drape/drape/internal/vec"

func blockRows(out []vec.V, starts, columns []int32, blocks []vec.Mat, v []vec.V) {
	for i := range out {
		var sum vec.V
		for k := starts[i]; k < starts[i+1]; k++ {
			sum = sum.Add(blocks[k].Times(v[columns[k]]))
		}
		out[i] = sum
	}
}

func scalarRows(out []vec.V, starts, columns []int32, weights []float64, v, own []vec.V, scale float64) {
	for i := range out {
		var sum vec.V
		for k := starts[i]; k < starts[i+1]; k++ {
			sum = sum.Plus(weights[k], v[columns[k]].Sub(own[i]))
		}
		out[i] = out[i].Plus(scale, sum)
	}
}
