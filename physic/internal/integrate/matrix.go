package integrate

import (
	"slices"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/vec"
)

// matrix is sparse, by rows. Its pattern is symmetric, and has the whole diagonal.
type matrix[T any] struct {
	starts, columns []int32
	entries         []T // with one to spare, which a kernel reads into
}

// addition is one that an element makes to a Hessian.
type addition struct {
	row, column int32
	weight      float64 // if the block is a multiple of the identity
}

// recording is an [element.Hessian] that lists what is added to it.
type recording []addition

func (r *recording) Add(row, column int32, x, _, _ vec.V) {
	*r = append(*r, addition{row, column, x.X})
}

// newMatrix returns one of zeros, with room for some additions and their mirrors.
func newMatrix[T any](rows int, recordings ...recording) (m matrix[T]) {
	lists := buckets.Collect(rows, func(add func(row, column int32)) {
		for row := range int32(rows) {
			add(row, row)
		}
		for _, r := range recordings {
			for _, a := range r {
				if a.row != a.column {
					add(a.row, a.column)
					add(a.column, a.row)
				}
			}
		}
	})
	m.starts = make([]int32, rows+1)
	seen := make([]int32, rows) // one more than the last row to have each column
	for row := range int32(rows) {
		for _, column := range lists.At(row) {
			if seen[column] <= row {
				seen[column], m.columns = row+1, append(m.columns, column)
			}
		}
		slices.Sort(m.columns[m.starts[row]:])
		m.starts[row+1] = int32(len(m.columns))
	}
	m.entries = make([]T, len(m.columns)+1)
	return m
}

// find returns the number of an entry.
func (m *matrix[T]) find(row, column int32) int32 {
	k, _ := slices.BinarySearch(m.columns[m.starts[row]:m.starts[row+1]], column)
	return m.starts[row] + int32(k)
}

// sum returns the entries that a recording of multiples of the identity makes in a matrix's pattern.
func (m *matrix[T]) sum(r recording) []float64 {
	weights := make([]float64, len(m.entries))
	for _, a := range r {
		weights[m.find(a.row, a.column)] += a.weight
		if a.row != a.column {
			weights[m.find(a.column, a.row)] += a.weight
		}
	}
	return weights
}
