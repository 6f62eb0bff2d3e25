package kernel

import (
	"slices"
	"testing"

	"github.com/drape/drape/internal/vec"
)

// The numbers are small and whole, so every order of summing gives the same bits.
func TestRowKernelsMatchTheirTwins(t *testing.T) {
	starts, columns := []int32{1, 3, 3, 6}, []int32{9, 0, 2, 3, 1, 0}
	v, weights := []vec.V{{X: 1, Y: 2, Z: 3}, {X: -4, Z: 5}, {Y: 7, Z: -1}, {X: 2, Y: 2, Z: 9}}, []float64{9, 2, -3, 5, 1, 4}
	var blocks []vec.Mat
	for i := range len(columns) + 1 {
		blocks = append(blocks, vec.Outer(v[i%4], v[(i+1)%4]))
	}
	run := func(k *Set, rows int) []vec.V {
		out := slices.Repeat([]vec.V{{X: 7, Y: 7, Z: 7}}, rows+1)
		k.BlockRows(out[:rows], starts, columns, blocks, v)
		k.ScalarRows(out[:rows], starts, columns, weights, v, v[1:], 2)
		return out
	}
	for rows := range starts {
		for _, set := range Available() {
			if got, want := run(set, rows), run(Pick("go"), rows); !slices.Equal(got, want) {
				t.Errorf("%s, %d rows: %v, want %v", set.Name, rows, got, want)
			}
		}
	}
}
