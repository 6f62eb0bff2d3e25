package integrate

import (
	"slices"

	"github.com/drape/drape/internal/vec"
)

// matrix is a body's Hessian: rows of 3 x 3 blocks. A block is made the first time it is added to.
type matrix struct {
	rows []row
}

type row struct {
	columns []int32
	blocks  []vec.Mat // with room for one more, which the kernel reads into
}

func (r *row) block(column int32) *vec.Mat {
	k := 0
	if len(r.columns) > 32 { // most rows are quicker to walk
		k, _ = slices.BinarySearch(r.columns, column)
	}
	for k < len(r.columns) && r.columns[k] < column {
		k++
	}
	if k == len(r.columns) || r.columns[k] != column {
		r.columns, r.blocks = slices.Insert(r.columns, k, column), slices.Grow(slices.Insert(r.blocks, k, vec.Mat{}), 1)
	}
	return &r.blocks[k]
}

// Add implements [element.Hessian]. It fills the lower triangle, for [matrix.mirror] to copy.
func (m *matrix) Add(i, j int32, x, y, z vec.V) {
	if i < j {
		i, j = j, i
		x.Y, x.Z, y.X, y.Z, z.X, z.Y = y.X, z.X, x.Y, z.Y, x.Z, y.Z
	}
	sum := m.rows[i].block(j)
	sum.X, sum.Y, sum.Z = sum.X.Add(x), sum.Y.Add(y), sum.Z.Add(z)
}

func (m *matrix) mirror() {
	for i := range m.rows {
		r := &m.rows[i]
		for k := 0; k < len(r.columns) && int(r.columns[k]) < i; k++ {
			*m.rows[r.columns[k]].block(int32(i)) = r.blocks[k].Transpose()
		}
	}
}

func (m *matrix) zero() {
	for i := range m.rows {
		clear(m.rows[i].blocks)
	}
}
