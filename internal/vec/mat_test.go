package vec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEigenvaluesOfAMatrixMadeFromThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() V { return V{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	for i := range 600 {
		a := draw().Unit()
		b, v := draw().Reject(a).Unit(), draw()
		c, values := a.Cross(b), [][]float64{{v.X, v.Y, v.Z}, {v.X, v.X, v.Z}, {v.X, 0, 0}}[i%3]
		m := Outer(a, a).Scale(values[0]).Plus(values[1], Outer(b, b)).Plus(values[2], Outer(c, c))
		slices.Sort(values)
		if got, want := m.Eigenvalues(), (V{values[2], values[1], values[0]}); !(got.Sub(want).Len() < 1e-6) { // a double root has half the digits
			t.Fatalf("%v, want %v", got, want)
		}
	}
}
