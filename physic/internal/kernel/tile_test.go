package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// randomTiles returns some whose spare row and column are zero, and whose lower triangles are positive definite.
func randomTiles(count int) []Tile {
	random, tiles := rand.New(rand.NewPCG(1, 2)), make([]Tile, count)
	for t := range tiles {
		for j := range TileSide {
			for i := range TileSide {
				tiles[t][j][i] = 2*random.Float32() - 1
			}
			tiles[t][j][j] += TileSide
		}
	}
	return tiles
}

func TestTileKernelsMatchTheirTwins(t *testing.T) {
	run := func(k *Set, products []Product) []Tile {
		tiles := randomTiles(9) // those that no kernel writes are guards
		k.Eliminate(&tiles[3], tiles, products)
		k.Cholesky(&tiles[5])
		k.Divide(&tiles[6], &tiles[5])
		for j := range TileSide {
			clear(tiles[5][j][:j])
		}
		for i, substitute := range k.Substitute {
			substitute(&tiles[7][2*i], tiles, tiles[0][:], products)
		}
		return tiles
	}
	all := []Product{{0, 1}, {2, 0}, {1, 1}}
	for count := range len(all) + 1 {
		want := run(Pick("go"), all[:count])
		for _, set := range Available() {
			for number, got := range run(set, all[:count]) {
				for k := range Lanes * Lanes {
					a, b := float64(got[k/Lanes][k%Lanes]), float64(want[number][k/Lanes][k%Lanes])
					if !(math.Abs(a-b) <= 1e-5*(1+math.Abs(b))) {
						t.Fatalf("%s, %d products: entry %d of tile %d is %g, want %g", set.Name, count, k, number, a, b)
					}
				}
			}
		}
	}
}
