// Package cholesky factors sparse, symmetric, positive definite matrices of 3 x 3
// blocks in float32, to serve as preconditioners.
//
// A node is a row of blocks. Nodes are ordered by nested dissection and grouped five
// to a dense tile, so that all the arithmetic is on whole registers. A tile is worked
// out by one thread and in one order, so any thread count gives the same bits.
package cholesky

import (
	"math"
	"sync/atomic"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// Factor is a matrix's. Call [Factor.Use], then [Factor.Analyse] for each new pattern,
// [Factor.Factorise] for each new matrix, and then [Factor.Solve]. It must not be copied.
type Factor struct {
	pattern
	scheduled bool
	// Once factored, a tile on the diagonal holds minus its inverse transpose, so that a solve only multiplies.
	tiles    []kernel.Tile
	segments []kernel.Segment
	scratch  []workspace // for each worker

	kernels *kernel.Set
	workers *pool.Pool

	subtreeJob, tileJob, forwardJob, backwardJob pool.Job

	load   func(*Row)
	column int32 // of the trunk, in hand
	failed atomic.Bool
	x, b   []vec.V
}

type workspace struct {
	tile    kernel.Tile
	segment [1]kernel.Segment
	row     Row
	_       [64]byte // so that workers share no line of the cache
}

// Use says what will work on the factor. If done is closed, that gives up, and the pattern must be analysed again.
func (f *Factor) Use(kernels *kernel.Set, workers *pool.Pool, done <-chan struct{}) {
	f.kernels, f.workers, f.done = kernels, workers, done
	if f.subtreeJob == nil {
		f.subtreeJob, f.tileJob, f.forwardJob, f.backwardJob = f.factorSubtree, f.updateTile, f.forwardSubtree, f.backwardSubtree
	}
}

// allocate is apart from analysis, whose cost may turn out too high.
func (f *Factor) allocate() {
	if !f.scheduled {
		f.listRows()
		f.listUpdates()
		f.listTasks()
		f.tiles, f.segments, f.scheduled = resized(f.tiles, len(f.columns.items)), resized(f.segments, f.columns.count()), true
	}
	f.scratch = resized(f.scratch, f.workers.Threads())
	for i := range f.scratch {
		f.scratch[i].row.tileAt = resized(f.scratch[i].row.tileAt, f.columns.count())
	}
}

// Factorise factors the matrix whose rows load adds up, on several threads
// at once. It reports whether the matrix, as rounded, was positive definite.
func (f *Factor) Factorise(load func(*Row)) bool {
	f.allocate()
	f.load = load
	f.failed.Store(false)
	f.workers.Run(f.tasks.count(), f.subtreeJob)
	for _, f.column = range f.trunk {
		if f.stopped() {
			break
		}
		f.fill(f.column, 0)
		f.workers.Run(len(f.columns.at(f.column)), f.tileJob)
		f.finish(f.column, 0)
	}
	return !f.stopped()
}

func (f *Factor) stopped() bool { return f.failed.Load() || pool.Closed(f.done) }

func (f *Factor) factorSubtree(task, worker int) {
	for _, column := range f.tasks.at(int32(task)) {
		if f.stopped() {
			return
		}
		f.fill(column, worker)
		for _, t := range f.columns.at(column) {
			f.update(t.Tile)
		}
		f.finish(column, worker)
	}
}

func (f *Factor) updateTile(task, _ int) { f.update(f.columns.start[f.column] + int32(task)) }

func (f *Factor) update(tile int32) {
	if products := f.updates.at(tile); len(products) > 0 {
		f.kernels.Eliminate(&f.tiles[tile], f.tiles, products)
	}
}

// finish divides a column by its diagonal tile's factor.
func (f *Factor) finish(column int32, worker int) {
	tiles := f.tiles[f.columns.start[column]:f.columns.start[column+1]]
	diagonal := &tiles[0]
	f.kernels.Cholesky(diagonal)
	if !(diagonal[kernel.TileSide][kernel.TileSide-1] < math.MaxFloat32) {
		f.failed.Store(true)
	}
	for i := 1; i < len(tiles); i++ {
		f.kernels.Divide(&tiles[i], diagonal)
	}
	factor := &f.scratch[worker].tile
	*factor, *diagonal = *diagonal, kernel.Tile{}
	for i := range kernel.TileSide {
		diagonal[i][i] = -1
	}
	f.kernels.Divide(diagonal, factor)
}
