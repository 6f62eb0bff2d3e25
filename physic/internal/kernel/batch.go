// Package kernel holds the inner loops of the solvers: AVX2, AVX-512 and NEON
// assembly, and a plain Go twin of each that is also its description.
//
// Elements come in batches of [Lanes], one array for each property. Vertices
// stay one to a [vec.Packed], so any mesh can be read with plain loads; a kernel
// transposes them, computes a lane for each element, and adds the forces back
// one lane after another. Lanes may therefore share vertices.
//
// An element's stability limit is its UnitLimit times LimitScale, which depends on
// the step. It uses the smaller of that stiffness and the material's.
package kernel

import (
	"iter"

	"github.com/drape/drape/internal/vec"
)

// Lanes is the number of elements in a batch. An unused lane is all zero.
const Lanes = 16

// Slot is a vertex's place in an array of [vec.Packed], in bytes.
type Slot uint32

// SlotOf returns the slot of an index.
func SlotOf(index int) Slot { return Slot(index) * 16 }

func (s Slot) of(array []vec.Packed) *vec.Packed { return &array[s/16] }

// Params are the values that a kernel's elements share.
type Params struct {
	LimitScale                       float32
	WarpScale, WeftScale, ShearScale float32 // in its place, for a membrane's three moduli

	Spring            float32 // N/m
	Warp, Weft, Shear float32 // N/m
	Poisson           float32
	Bend              float32 // N m
	Mu, Lambda        float32 // Pa
	Pressure          float32 // Pa
}

// SpringBatch holds edge springs.
type SpringBatch struct {
	Slot              [2][Lanes]Slot
	Length, UnitLimit [Lanes]float32
}

// StarBatch holds springs from each of Lanes vertices in a row, which need no slots and
// are read and written whole. Any triangle mesh has about Rays edges for each vertex.
type StarBatch struct {
	Slot              [Rays][Lanes]Slot
	Length, UnitLimit [Rays][Lanes]float32
}

// Rays is the number of springs in a star.
const Rays = 3

// StarLane returns the lane of a batch's i-th vertex: the one that a transposition puts it in.
func StarLane(i int) int { return i%4*4 + i/4 }

// MembraneBatch holds pairs of triangles, which spares a third of their vertices' reading and writing.
// Corners 0 and 1 are the edge that they share: the first is 0, 1, 2 and the second is 1, 0, 3. That may be unused.
type MembraneBatch struct {
	Slot            [4][Lanes]Slot
	Grad            [2][2][2][Lanes]float32 // [triangle][corner 1, or its tip][warp or weft]
	Area, UnitLimit [2][Lanes]float32
}

// RingBatch holds bending elements: a vertex each, and the spokes around it.
type RingBatch struct {
	Center          [Lanes]Slot
	Area, UnitLimit [Lanes]float32
	Rest            [3][Lanes]float32 // curvature, 1/m
	Spokes          int64             // how many SpokeBatches are this batch's, at least 1
	_               [56]byte
}

// SpokeBatch holds one neighbour of each ring in a batch.
type SpokeBatch struct {
	Slot   [Lanes]Slot
	Weight [3][Lanes]float32 // in the three curvatures
}

// TangentBatch holds their weights in the two tangents, which only a curved sheet needs.
type TangentBatch [2][Lanes]float32

// TetBatch holds tetrahedra. UnitLimit is a fraction of the material's stiffness.
type TetBatch struct {
	Slot              [4][Lanes]Slot
	Grad              [3][3][Lanes]float32 // [corner 1 to 3][axis]
	Volume, UnitLimit [Lanes]float32
}

// Constants that the kernels and the float64 energies share.
const (
	// Tiny keeps the square root of a collapsed element above zero.
	Tiny = 1e-24
	// Tinier does the same for what goes as a length to the fourth.
	Tinier = 1e-36
	// FlatArea does the same for the squared area ratio of a collapsed triangle.
	FlatArea = 1e-6
	// NormalSoftening lets a ring's normal shrink smoothly to zero as the ring folds shut.
	NormalSoftening = 0.01
	// MostInflation is the growth in area past which pressure fades, so that a weak balloon stays finite.
	MostInflation = 4
	// BulkLimit and ShearLimit are the mean squared stretches past which a
	// tetrahedron's volume terms stop stiffening.
	BulkLimit  = 1.25
	ShearLimit = 4
)

// These let the generated declarations name the types without an import.
type (
	packed = vec.Packed
	wide   = vec.V
	block  = vec.Mat
)

// Interleaved counts up to n in strides, which spreads neighbours apart. Two in a
// row would add to the same vertex, and the second would wait for the first.
func Interleaved(n, stride int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for first := range stride {
			for i := first; i < n; i += stride {
				if !yield(i) {
					return
				}
			}
		}
	}
}
