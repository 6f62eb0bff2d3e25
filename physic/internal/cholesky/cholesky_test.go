package cholesky

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// network is unit masses joined by springs in random directions.
type network struct {
	used    []bool
	edges   [][2]int32
	springs []vec.Mat
}

func direction(random *rand.Rand) vec.V {
	return vec.V{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
}

func newNetwork(nodes int, edges [][2]int32) (n network) {
	random := rand.New(rand.NewPCG(1, 2))
	for node := range nodes {
		n.used = append(n.used, node%41 != 7)
	}
	for _, e := range edges {
		if along := direction(random); n.used[e[0]] && n.used[e[1]] && e[0] != e[1] {
			n.edges, n.springs = append(n.edges, e), append(n.springs, vec.Outer(along, along))
		}
	}
	return n
}

func grid(side int32) (edges [][2]int32) {
	for node := range side * (side - 1) {
		edges = append(edges, [2]int32{node, node + side})
		if node%side > 0 {
			edges = append(edges, [2]int32{node, node - 1}, [2]int32{node, node + side - 1})
		}
	}
	return edges
}

func networks() map[string]network {
	random := rand.New(rand.NewPCG(3, 4))
	var tangle, hub, clique [][2]int32
	for i := range int32(400) {
		tangle, hub = append(tangle, [2]int32{random.Int32N(300), random.Int32N(300)}), append(hub, [2]int32{0, i})
	}
	for i := range int32(40 * 40) {
		clique = append(clique, [2]int32{i / 40, i % 40})
	}
	return map[string]network{
		"empty": newNetwork(0, nil), "one": newNetwork(1, nil), "loose": newNetwork(90, nil), "grid": newNetwork(900, grid(30)),
		"tangle": newNetwork(300, tangle), "hub": newNetwork(400, append(hub, grid(20)...)), "clique": newNetwork(40, clique),
	}
}

func (n *network) blocks(mass float64, visit func(row, column int32, block vec.Mat)) {
	for node, used := range n.used {
		if used {
			visit(int32(node), int32(node), vec.Diagonal(mass))
		}
	}
	for i, e := range n.edges {
		visit(e[0], e[0], n.springs[i])
		visit(e[1], e[1], n.springs[i])
		visit(e[0], e[1], n.springs[i].Scale(-1))
		visit(e[1], e[0], n.springs[i].Scale(-1))
	}
}

func (n *network) factor(f *Factor, mass float64, kernels *kernel.Set, workers *pool.Pool) bool {
	rows := make([]map[int32]vec.Mat, len(n.used))
	n.blocks(mass, func(row, column int32, block vec.Mat) {
		if rows[row] == nil {
			rows[row] = map[int32]vec.Mat{}
		}
		rows[row][column] = rows[row][column].Plus(1, block)
	})
	f.Use(kernels, workers, nil)
	f.Analyse(n.used, n.edges, nil)
	return f.Factorise(func(r *Row) {
		for column, block := range rows[r.Node] {
			if r.Holds(column) {
				r.Add(column, &block, 0)
			}
		}
	})
}

func TestSolvesUndoTheMatrix(t *testing.T) {
	one, three := pool.New(1), pool.New(3)
	defer three.Close()
	var reused Factor
	for name, n := range networks() {
		random := rand.New(rand.NewPCG(5, 6))
		want, b := make([]vec.V, len(n.used)), make([]vec.V, len(n.used))
		for node, used := range n.used {
			if used {
				want[node] = direction(random)
			}
		}
		n.blocks(1, func(row, column int32, block vec.Mat) { b[row] = b[row].Add(block.Apply(want[column])) })
		for _, set := range kernel.Available() {
			var fresh Factor
			if !n.factor(&fresh, 1, set, one) || !n.factor(&reused, 1, set, three) {
				t.Fatalf("%s, %s: not positive definite", name, set.Name)
			}
			got, again := slices.Clone(b), slices.Clone(b)
			fresh.Solve(got, b)
			reused.Solve(again, again)
			if !slices.Equal(got, again) {
				t.Errorf("%s, %s: threads or an earlier matrix changed the bits", name, set.Name)
			}
			for node := range want {
				if off := got[node].Sub(want[node]).Len(); !(off < 1e-3) {
					t.Fatalf("%s, %s: node %d is off by %g", name, set.Name, node, off)
				}
			}
		}
	}
}

func TestAnIndefiniteMatrixIsRefused(t *testing.T) {
	n := newNetwork(900, grid(30))
	for _, set := range kernel.Available() {
		if n.factor(new(Factor), -0.1, set, pool.New(1)) {
			t.Errorf("%s factored it", set.Name)
		}
	}
}

// Nested dissection takes work that grows as the cube of a grid's side, and a band as the fourth power.
func TestWorkGrowsAsTheCubeOfTheSide(t *testing.T) {
	work := func(side int32) float64 {
		n := newNetwork(int(side*side), grid(side))
		return float64(new(Factor).Analyse(n.used, n.edges, nil).Products)
	}
	if growth := work(160) / work(40); growth > 90 {
		t.Errorf("four times the side takes %g times the work", growth)
	}
}
