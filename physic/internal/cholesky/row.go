package cholesky

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Row receives one node's blocks of the matrix. The factor asks for each just before
// it is needed, so that its tiles are cleared, filled and factored in the cache.
type Row struct {
	Node int32

	places []int32
	place  int32
	tiles  []kernel.Tile
	tileAt []int32 // per row of tiles, in the column in hand
}

// Holds reports whether the block in a column is wanted. The others are mirrors, or belong to nodes that are not used.
func (r *Row) Holds(column int32) bool { return r.places[column] >= r.place }

// Add adds a block plus a multiple of the identity, in a column that the row holds and that its pattern has.
func (r *Row) Add(column int32, block *vec.Mat, identity float64) {
	place := uint32(r.places[column])
	t := &r.tiles[r.tileAt[place/kernel.TileNodes]]
	i, j := place%kernel.TileNodes*3, uint32(r.place)%kernel.TileNodes*3
	add((*[3]float32)(t[j][i:]), block.X.X+identity, block.Y.X, block.Z.X)
	add((*[3]float32)(t[j+1][i:]), block.X.Y, block.Y.Y+identity, block.Z.Y)
	add((*[3]float32)(t[j+2][i:]), block.X.Z, block.Y.Z, block.Z.Z+identity)
}

func add(to *[3]float32, x, y, z float64) {
	to[0], to[1], to[2] = float32(float64(to[0])+x), float32(float64(to[1])+y), float32(float64(to[2])+z)
}

// fill sets a column of tiles to the matrix, with ones on the diagonal where it has no node.
func (f *Factor) fill(column int32, worker int) {
	r := &f.scratch[worker].row
	r.places, r.tiles = f.place, f.tiles
	tiles := f.tiles[f.columns.start[column]:f.columns.start[column+1]]
	clear(tiles)
	for _, t := range f.columns.at(column) {
		r.tileAt[t.By] = t.Tile
	}
	for k, node := range f.nodesOf(column) {
		if node >= 0 {
			r.Node, r.place = node, f.place[node]
			f.load(r)
			continue
		}
		for i := 3 * k; i < 3*k+3; i++ {
			tiles[0][i][i] = 1
		}
	}
}
