package kernel

import "github.com/drape/drape/internal/vec"

//go:generate env GOFLAGS=-tags=noasm go -C gen run .

// Set is every kernel, for one instruction set. Element kernels read positions
// from x and add forces to f, leaving W as it is.
type Set struct {
	Name string

	Springs   func(batches []SpringBatch, x, f []vec.Packed, p *Params)
	Membranes func(batches []MembraneBatch, x, f []vec.Packed, p *Params)
	Pressure  func(batches []MembraneBatch, x, f []vec.Packed, p *Params)
	Tets      func(batches []TetBatch, x, f []vec.Packed, p *Params)
	// Stars sets loaded to load plus the forces on its centres, which so do not wait for those on f.
	Stars func(batches []StarBatch, loaded, load, x, f []vec.Packed, p *Params)
	// FlatRings ignores the rest curvature, and is the cheaper for it.
	FlatRings   func(batches []RingBatch, spokes []SpokeBatch, x, f []vec.Packed, p *Params)
	CurvedRings func(batches []RingBatch, spokes []SpokeBatch, tangents []TangentBatch, x, f []vec.Packed, p *Params)

	// The kernels of coarse levels. Centres, and the pulls on them, are in every second entry of their arrays.
	// Centers finds each aggregate's centre of x + t v.
	Centers func(batches []AggregateBatch, out, x, v []vec.Packed, t float32)
	// LongSprings finds the pull on each centre in own, which is a part of x.
	LongSprings func(batches []LongSpringBatch, out, own, x []vec.Packed)
	// Share sets each vertex's force to its share of the pull on its aggregate.
	Share func(batches []AggregateBatch, f, pulls []vec.Packed)

	// Advance sets out = x + t v.
	Advance func(out, x, v []vec.Packed, t float32)
	// AdvanceSome sets out[i] = x[j] + t v[j], where j is indices[i].
	AdvanceSome func(out, x, v []vec.Packed, indices []int32, t float32)
	// Integrate sets newV = keep (v + h (f + load) load.W) and newX = x + h newV.
	Integrate func(newX, newV, x, v, f, load []vec.Packed, h, keep float32)
	// Survey finds the extremes of some vectors.
	Survey func(out *Extremes, x []vec.Packed)

	// BlockRows sets out to some rows of a sparse matrix times v. Row i has the entries from
	// starts[i] up to starts[i+1]. It may read, and ignores, the block after the last.
	BlockRows func(out []vec.V, starts, columns []int32, blocks []vec.Mat, v []vec.V)
	// ScalarRows adds a multiple of the same, where each block is a multiple of the identity and each
	// row sums to zero. It takes the rows' own part of v from the rest, so that an offset costs no digits.
	ScalarRows func(out []vec.V, starts, columns []int32, weights []float64, v, own []vec.V, scale float64)

	// WarmStart applies the last substep's impulses again, and Solve corrects them. They
	// add to the velocities in f. The first of each is for contacts on one vertex.
	WarmStart, Solve [2]func(batches []ContactBatch, x, f []vec.Packed, p *Substep)

	Proximity
	Factorisation
	WideMembranes, WideTets Expansions
}

// Proximity is the kernels that find what is close.
type Proximity struct {
	// Quantise gives each position its volume.
	Quantise func(out []Volume, x []vec.Packed, g *Grid)
	Bound    func(out *Bounds, vertices []Slot, m *Motion)
	Cone     func(out *Cone, l *Leaf, m *Motion)
	// Meeting keeps those of a list of bounds that a grown sweep meets, and counts them. It needs room for all.
	Meeting func(out, list []int32, bounds []Bounds, grown *Sweep) int
	// Match compares two leaves' features, and Pierce only the first's edges with the second's triangles.
	Match, Pierce func(out *Matches, a, b *Leaf, m *Motion, steps Steps)
	// Filter gives a distance that each pair keeps all through the step: vertices and faces, or two edges. For one that may
	// not keep the floor it gives [Unsure], and for any other that is near, minus how far it slides. It takes a multiple of 8.
	Filter [2]func(out []float32, quads []Quad, m *Motion, p *Filter)

	// Refit sets a hierarchy's bounds, and Nearest improves on what a packet's points have found in it.
	Refit   func(nodes []Node, faces []Face, x []vec.Packed)
	Nearest func(p *Packet, nodes []Node, faces []Face, x []vec.Packed)
}

type (
	contactKernels = [2]func([]ContactBatch, []vec.Packed, []vec.Packed, *Substep)
	filterKernels  = [2]func([]float32, []Quad, *Motion, *Filter)
)

// Available returns the sets that this processor can run, the fastest first.
func Available() []*Set {
	return append(assembly(), &Set{
		Name:    "go",
		Springs: springs, Stars: stars, Membranes: membranes, Pressure: pressure, Tets: tets,
		FlatRings: flatRings, CurvedRings: curvedRings, Centers: centers, LongSprings: longSprings, Share: share,
		Advance: advance, AdvanceSome: advanceSome, Integrate: integrate, Survey: survey, BlockRows: blockRows, ScalarRows: scalarRows,
		WarmStart: contactKernels{warmStartSingles, warmStartQuads}, Solve: contactKernels{solveSingles, solveQuads},
		Proximity:     Proximity{quantise, bound, cone, meeting, match, pierce, filterKernels{filterFaces, filterEdges}, refit, nearest},
		Factorisation: Factorisation{eliminate, cholesky, divide, substituteKernels{substitute, substituteTransposed}},
		WideMembranes: Expansions{membraneGradients, membraneHessians, membraneOverstretch},
		WideTets:      Expansions{tetGradients, tetHessians, tetOverstretch},
	})
}

// Pick returns the named set if it is available, and otherwise the fastest.
func Pick(name string) *Set {
	sets := Available()
	for _, set := range sets {
		if set.Name == name {
			return set
		}
	}
	return sets[0]
}
