package kernel

import "github.com/drape/drape/internal/vec"

// TileNodes is how many nodes of three unknowns fit a tile's side. They leave its last row and column spare.
const TileNodes = 5

// TileSide is the unknowns of those nodes.
const TileSide = 3 * TileNodes

// Segment is a tile's part of a vector.
type Segment [Lanes]float32

// Tile is a dense part of a sparse Cholesky factor, by columns.
type Tile [Lanes]Segment

// Product names a tile, and the tile or the segment that it multiplies.
type Product struct{ Tile, By int32 }

// Flush is added to a factor's entries and taken off again, which rounds away those whose
// products would be subnormal. Fill dies away with distance, and subnormals are slow.
const Flush = 0x1p-36

// Factorisation is the kernels of a tiled Cholesky factorisation.
type Factorisation struct {
	// Eliminate takes each tile times the transpose of its partner from out.
	Eliminate func(out *Tile, tiles []Tile, products []Product)
	// Cholesky factors a lower triangle in place, and puts the reciprocals of the pivots in the spare column.
	// The last is not finite if the tile is not positive definite. Above the diagonal is left undefined.
	Cholesky func(t *Tile)
	// Divide multiplies t on the right by the inverse transpose of what Cholesky made.
	Divide func(t, by *Tile)
	// Substitute takes each tile times its segment from out. The second transposes the tiles.
	Substitute [2]func(out *Segment, tiles []Tile, x []Segment, products []Product)
}

type substituteKernels = [2]func(*Segment, []Tile, []Segment, []Product)

func (s *Segment) take(scale float32, other *Segment) {
	for i := range s {
		s[i] -= scale * other[i]
	}
}

func eliminate(out *Tile, tiles []Tile, products []Product) {
	for _, p := range products {
		a, b := &tiles[p.Tile], &tiles[p.By]
		for j := range TileSide {
			column := &out[j]
			for k := 0; k < TileSide; k += 3 {
				x, y, z, byX, byY, byZ := &a[k], &a[k+1], &a[k+2], b[k][j], b[k+1][j], b[k+2][j]
				for i := range column {
					column[i] -= x[i]*byX + y[i]*byY + z[i]*byZ
				}
			}
		}
	}
}

// reduce takes the earlier columns' part from column j.
func (t *Tile) reduce(j int, by *Tile) {
	for k := range j {
		t[j].take(by[k][j], &t[k])
	}
}

func (s *Segment) scaleAndFlush(scale float32) {
	for i := range s {
		s[i] = float32(s[i]*scale+Flush) - Flush
	}
}

func cholesky(t *Tile) {
	for j := range TileSide {
		t.reduce(j, t)
		t[TileSide][j] = 1 / vec.Sqrt(t[j][j])
		t[j].scaleAndFlush(t[TileSide][j])
	}
}

func divide(t, by *Tile) {
	for j := range TileSide {
		t.reduce(j, by)
		t[j].scaleAndFlush(by[TileSide][j])
	}
}

func substitute(out *Segment, tiles []Tile, x []Segment, products []Product) {
	for _, p := range products {
		for k := range TileSide {
			out.take(x[p.By][k], &tiles[p.Tile][k])
		}
	}
}

func substituteTransposed(out *Segment, tiles []Tile, x []Segment, products []Product) {
	for _, p := range products {
		t, by := &tiles[p.Tile], &x[p.By]
		for k := range t {
			var sum float32
			for i := range by {
				sum += t[k][i] * by[i]
			}
			out[k] -= sum
		}
	}
}
