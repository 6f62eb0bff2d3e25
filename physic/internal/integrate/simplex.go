package integrate

import (
	"cmp"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
)

// simplices are triangles or tetrahedra, laid out for the float64 kernels.
type simplices struct {
	corners int
	blend   *element.Blend
	// Each one's vertices are in ascending order, so its blocks below the diagonal are the Hessian's too.
	vertices [][4]int32
	batches  []kernel.Simplices
}

// expansions is a worker's room for some batches, few enough to stay in the first cache.
type expansions struct {
	batches [roomBatches]kernel.Expansion
	moduli  kernel.Moduli
}

func (s *simplices) add(vertices []int32, grad []vec.V, size float64) {
	order := [4]int{0, 1, 2, 3}
	slices.SortFunc(order[:len(vertices)], func(a, b int) int { return cmp.Compare(vertices[a], vertices[b]) })
	lane := len(s.vertices) % kernel.WideLanes
	if lane == 0 {
		s.batches = append(s.batches, kernel.Simplices{})
	}
	var sorted [4]int32
	batch := &s.batches[len(s.batches)-1]
	for corner, k := range order[:len(vertices)] {
		sorted[corner] = vertices[k]
		batch.Grad[corner].Set(lane, grad[k])
	}
	s.corners, s.vertices, batch.Size[lane] = len(vertices), append(s.vertices, sorted), size
}

// pairs visits the row and the column of each slot.
func (s *simplices) pairs(visit func(row, column int32)) {
	for _, v := range s.vertices {
		for i, row := range v[:s.corners] {
			for _, column := range v[:i] {
				visit(row, column)
			}
		}
	}
}

// expander is a kernel, and what it works on.
type expander struct {
	expand   kernel.Expand
	material *element.Material
	scale    float64 // on that
	x, moves []vec.V
}

// A worker has room for roomBatches, which is so many elements.
const (
	roomBatches = 4
	expanded    = roomBatches * kernel.WideLanes
)

func (s *simplices) gather(edges *[3]kernel.WideVector, batch [][4]int32, x []vec.V) {
	for lane := range min(len(batch), kernel.WideLanes) {
		v := &batch[lane]
		origin := x[v[0]]
		edges[0].Set(lane, x[v[1]].Sub(origin))
		edges[1].Set(lane, x[v[2]].Sub(origin))
		if s.corners == 4 {
			edges[2].Set(lane, x[v[3]].Sub(origin))
		}
	}
}

// expand runs a kernel on as many elements as there is room for, and returns their vertices.
func (s *simplices) expand(first int, e *expander, room *expansions) [][4]int32 {
	vertices := s.vertices[first:min(first+expanded, len(s.vertices))]
	for i := 0; i < len(vertices); i += kernel.WideLanes {
		in, batch := &room.batches[i/kernel.WideLanes], vertices[i:min(i+kernel.WideLanes, len(vertices))]
		s.gather(&in.Edges, batch, e.x)
		if e.moves != nil {
			s.gather(&in.Moves, batch, e.moves)
		}
	}
	batches := s.batches[first/kernel.WideLanes:]
	if first == 0 {
		material := s.blend.Of(e.material)
		room.moduli = material.Moduli(e.scale)
	}
	e.expand(room.batches[:], batches[:min(len(batches), roomBatches)], &room.moduli)
	return vertices
}

// addGradient returns the energy.
func (s *simplices) addGradient(gradient []vec.V, e *expander, room *expansions) (energy float64) {
	for first := 0; first < len(s.vertices); first += expanded {
		vertices := s.expand(first, e, room)
		for i := range vertices {
			v, out, lane := &vertices[i], &room.batches[uint(i)/kernel.WideLanes], i&(kernel.WideLanes-1)
			energy += out.Energy[lane]
			var sum vec.V
			for corner, vertex := range v[1:s.corners] {
				g, to := out.Gradient[corner].Get(lane), &gradient[vertex]
				*to, sum = to.Add(g), sum.Add(g)
			}
			gradient[v[0]] = gradient[v[0]].Sub(sum)
		}
	}
	return energy
}

// addHessian adds the blocks below the diagonal to the first of some slots, and returns the others.
func (s *simplices) addHessian(blocks []vec.Mat, slots []int32, e *expander, room *expansions) []int32 {
	each := s.corners * (s.corners - 1) / 2
	for first := 0; first < len(s.vertices); first += expanded {
		for i := range s.expand(first, e, room) {
			out, lane := &room.batches[uint(i)/kernel.WideLanes], i&(kernel.WideLanes-1)
			for k, slot := range slots[:each] {
				from, to := &out.Blocks[k], &blocks[slot]
				to.X = to.X.Add(from[0].Get(lane))
				to.Y = to.Y.Add(from[1].Get(lane))
				to.Z = to.Z.Add(from[2].Get(lane))
			}
			slots = slots[each:]
		}
	}
	return slots
}
