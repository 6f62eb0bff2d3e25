package cholesky

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Solve sets x to the matrix's inverse times b, at the nodes that are used. They may be the same array.
func (f *Factor) Solve(x, b []vec.V) {
	f.x, f.b = x, b
	f.workers.Run(f.tasks.count(), f.forwardJob)
	for _, column := range f.trunk {
		f.forward(column, 0)
	}
	for _, column := range slices.Backward(f.trunk) {
		f.backward(column, 0)
	}
	f.workers.Run(f.tasks.count(), f.backwardJob)
}

func (f *Factor) forwardSubtree(task, worker int) {
	for _, column := range f.tasks.at(int32(task)) {
		f.forward(column, worker)
	}
}

func (f *Factor) backwardSubtree(task, worker int) {
	for _, column := range slices.Backward(f.tasks.at(int32(task))) {
		f.backward(column, worker)
	}
}

// itself multiplies the first tile by the first segment.
var itself = []kernel.Product{{}}

func (f *Factor) forward(column int32, worker int) {
	sum := &f.scratch[worker].segment
	sum[0], f.segments[column] = kernel.Segment{}, kernel.Segment{}
	for k, node := range f.nodesOf(column) {
		if node >= 0 {
			b := &f.b[node]
			sum[0][3*k], sum[0][3*k+1], sum[0][3*k+2] = float32(b.X), float32(b.Y), float32(b.Z)
		}
	}
	f.kernels.Substitute[0](&sum[0], f.tiles, f.segments, f.rows.at(column))
	f.kernels.Substitute[1](&f.segments[column], f.tiles[f.columns.start[column]:], sum[:], itself)
}

func (f *Factor) backward(column int32, worker int) {
	sum, x := &f.scratch[worker].segment, &f.segments[column]
	sum[0], *x = *x, kernel.Segment{}
	f.kernels.Substitute[1](&sum[0], f.tiles, f.segments, f.columns.at(column)[1:])
	f.kernels.Substitute[0](x, f.tiles[f.columns.start[column]:], sum[:], itself)
	for k, node := range f.nodesOf(column) {
		if node >= 0 {
			f.x[node] = vec.V{X: float64(x[3*k]), Y: float64(x[3*k+1]), Z: float64(x[3*k+2])}
		}
	}
}
