package tetra

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/buckets"
	"github.com/drape/drape/internal/vec"
)

// The lattice is body-centred cubic. Vertex 2c is the low corner of cell c, and
// 2c + 1 is its centre. Tetrahedron 12c + 4 axis + side joins the centres of c
// and of the next cell along the axis to one side of the square between them.
// All are congruent, with dihedral angles of 60 and 90 degrees.

// starSize is the number of tetrahedra round a lattice vertex.
const starSize = 24

// body is part of the lattice: the solid tetrahedra, and the air that touches them.
type body struct {
	points     []vec.V
	inside     []bool // per vertex, whether it started inside the target
	tetrahedra [][4]int32
	solid      []bool
	across     [][4]int32           // per tetrahedron, its neighbour opposite each corner, or -1
	star       buckets.Lists[int32] // per vertex, 4 tetrahedron + corner
	samples    []vec.V              // on the target; the solid must end up holding them
	held       [][]int32            // per tetrahedron, the samples that it is nearest to
}

func (f frame) strides() [3]int { return [3]int{1, f.cells[0], f.cells[0] * f.cells[1]} }

func (f frame) position(vertex int) vec.V {
	cell, half := vertex/2, float64(vertex%2)/2
	return vec.V{X: float64(cell%f.cells[0]) + half, Y: float64(cell/f.cells[0]%f.cells[1]) + half, Z: float64(cell/f.strides()[2]) + half}
}

// corners returns a tetrahedron's vertices, in positive order.
func corners(tetrahedron int, strides *[3]int) [4]int {
	cell, axis, side := tetrahedron/12, tetrahedron/4%3, tetrahedron%4
	next, u, v := cell+strides[axis], strides[(axis+1)%3], strides[(axis+2)%3]
	square := [5]int{next, next + u, next + u + v, next + v, next}
	return [4]int{2*cell + 1, 2*next + 1, 2 * square[side], 2 * square[side+1]}
}

// locate returns the tetrahedron that holds a point.
func (f frame) locate(p vec.V) int {
	strides, cell, axis := f.strides(), 0, 0
	offset := [3]float64{p.X, p.Y, p.Z}
	for k, x := range offset {
		cell, offset[k] = cell+int(x)*strides[k], x-math.Floor(x)-0.5
		if math.Abs(offset[k]) > math.Abs(offset[axis]) {
			axis = k
		}
	}
	if offset[axis] < 0 {
		cell -= strides[axis]
	}
	u, v := offset[(axis+1)%3], offset[(axis+2)%3]
	toward := [4]float64{-v, u, v, -u}
	return 12*cell + 4*axis + slices.Index(toward[:], slices.Max(toward[:]))
}

// eachTetrahedron visits those that lie wholly in the lattice.
func (f frame) eachTetrahedron(visit func(id int, vertices [4]int)) {
	strides := f.strides()
	for z := range f.cells[2] - 1 {
		for y := range f.cells[1] - 1 {
			first := 12 * (z*strides[2] + y*strides[1])
			for id := first; id < first+12*(f.cells[0]-1); id++ {
				visit(id, corners(id, &strides))
			}
		}
	}
}

// cover makes solid every tetrahedron that has a vertex inside the target or holds a sample of it.
func (f frame) cover(t *target) *body {
	b := &body{samples: t.samples()}
	held := map[int][]int32{}
	inside := make([]bool, 2*f.cells[0]*f.cells[1]*f.cells[2])
	for v := range inside {
		inside[v] = t.contains(f.position(v).Vec3())
	}
	solid, touched := make([]bool, 6*len(inside)), make([]bool, len(inside))
	for i, p := range b.samples {
		id := f.locate(p)
		held[id], solid[id] = append(held[id], int32(i)), true
	}
	f.eachTetrahedron(func(id int, v [4]int) {
		if solid[id] || inside[v[0]] || inside[v[1]] || inside[v[2]] || inside[v[3]] {
			solid[id], touched[v[0]], touched[v[1]], touched[v[2]], touched[v[3]] = true, true, true, true, true
		}
	})
	numbers := make([]int32, len(inside)) // plus one
	f.eachTetrahedron(func(id int, v [4]int) {
		if !touched[v[0]] && !touched[v[1]] && !touched[v[2]] && !touched[v[3]] {
			return
		}
		var tetrahedron [4]int32
		for k, vertex := range v {
			if numbers[vertex] == 0 {
				b.points, b.inside = append(b.points, f.position(vertex)), append(b.inside, inside[vertex])
				numbers[vertex] = int32(len(b.points))
			}
			tetrahedron[k] = numbers[vertex] - 1
		}
		b.tetrahedra, b.solid, b.held = append(b.tetrahedra, tetrahedron), append(b.solid, solid[id]), append(b.held, held[id])
	})
	b.connect()
	return b
}

func (b *body) connect() {
	b.across = neighbours(b.tetrahedra)
	b.star = buckets.Collect(len(b.points), func(add func(vertex, corner int32)) {
		for i, t := range b.tetrahedra {
			for k, v := range t {
				add(v, int32(4*i+k))
			}
		}
	})
}

// exposed reports whether the face opposite a tetrahedron's corner has no solid beyond it.
func (b *body) exposed(tetrahedron int32, corner int) bool {
	other := b.across[tetrahedron][corner]
	return other < 0 || !b.solid[other]
}

func (b *body) exposedFaces(tetrahedron int32) (count int) {
	for k := range 4 {
		if b.exposed(tetrahedron, k) {
			count++
		}
	}
	return count
}
