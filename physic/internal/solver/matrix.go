package solver

import (
	"slices"

	"github.com/drape/drape/physic/internal/vec"
)

// matrix is a body's Hessian: rows of 3 x 3 blocks. A block is made the first time it is added to.
type matrix struct {
	rows []row
}

type row struct {
	columns []int32
	blocks  []vec.Mat
}

// Add implements [elastic.Hessian].
func (m *matrix) Add(i, j int32, block vec.Mat) {
	r := &m.rows[i]
	k, found := slices.BinarySearch(r.columns, j)
	if !found {
		r.columns, r.blocks = slices.Insert(r.columns, k, j), slices.Insert(r.blocks, k, vec.Mat{})
	}
	sum := &r.blocks[k]
	sum.X, sum.Y, sum.Z = sum.X.Add(block.X), sum.Y.Add(block.Y), sum.Z.Add(block.Z)
}

func (m *matrix) zero() {
	for i := range m.rows {
		clear(m.rows[i].blocks)
	}
}

func (m *matrix) diagonal(i int) vec.Mat {
	if k, found := slices.BinarySearch(m.rows[i].columns, int32(i)); found {
		return m.rows[i].blocks[k]
	}
	return vec.Mat{}
}

func (r *row) times(x []vec.V) vec.V {
	var sum vec.V
	blocks := r.blocks[:len(r.columns)]
	for k, j := range r.columns {
		b, v := &blocks[k], x[j]
		sum.X += b.X.X*v.X + b.Y.X*v.Y + b.Z.X*v.Z
		sum.Y += b.X.Y*v.X + b.Y.Y*v.Y + b.Z.Y*v.Z
		sum.Z += b.X.Z*v.X + b.Y.Z*v.Y + b.Z.Z*v.Z
	}
	return sum
}
