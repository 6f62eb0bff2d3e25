package coarse

import (
	"math"
	"math/rand/v2"

	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/model"
)

// Stiffen lets the levels make up the stiffness that the elements cannot carry within a
// limit scale. It sets every spring's stiffness, and returns the part of the limit scale that they took.
func (h *Hierarchy) Stiffen(material *element.Material, limitScale float64) (taken float64) {
	if len(h.Levels) == 0 {
		return 0
	}
	use, springs := 0.0, h.Levels[0].Springs
	for i := 0; i < len(springs); i += model.Stride(len(springs)) {
		use += model.KeptOf(springs[i].missing(material, limitScale), limitScale*float64(springs[i].unitLimit))
	}
	// A level that is full of holes is worth less.
	use = min(1, use*float64(model.Stride(len(springs)))/float64(max(len(springs), 4*len(h.Levels[0].Starts))))
	taken, left := levelShare*use, 1.0 // of what is missing
	for level := range h.Levels {
		springs, made := h.Levels[level].Springs, 0.0
		for i := range springs {
			s := &springs[i]
			needed, limit := left*s.missing(material, (1-taken)*limitScale), use*limitScale*float64(s.unitLimit)
			limit *= model.Share(needed, limit)
			s.Stiffness, made = float32(min(needed, limit)), made+model.KeptOf(limit, needed)
		}
		h.Levels[level].pack()
		left *= 1 - made/float64(max(len(springs), 1))
	}
	return taken
}

// calibrate scales the springs' stability limits so that, with the elements at the limit scale that is
// left to them, no mode in any pose is faster than the elements alone may be.
//
// A level's fastest modes are slow ones of the level below, so each can have far more than
// an even share. How much depends on the mesh, and is measured.
func (h *Hierarchy) calibrate(springs bool, fixed []bool) {
	// The fastest frequency is convex in the springs' stiffness, and at most 1 - levelShare without them.
	fastest := h.fastestMode(springs, fixed)
	for level := 0; level < len(h.Levels) && fastest > 1; level++ {
		for i := range h.Levels[level].Springs {
			h.Levels[level].Springs[i].unitLimit *= float32(levelShare / (fastest - 1 + levelShare))
		}
	}
}

// fastestMode returns the highest squared frequency at unit density and limit scale, by power iteration with Chebyshev's
// acceleration. It takes every element to be as stiff across as along, which bounds any pose.
func (h *Hierarchy) fastestMode(springs bool, fixed []bool) (frequency float64) {
	m := h.model
	random := rand.New(rand.NewPCG(1, 1))
	shape, last, force := make([]float64, len(m.Size)), make([]float64, len(m.Size)), make([]float64, len(m.Size))
	centers, pulls := make([]float64, len(h.Levels[0].Size)+1), make([]float64, len(h.Levels[0].Size)+1)
	for v := range shape {
		if !fixed[v] {
			shape[v] = (random.Float64() - 0.5) / math.Sqrt(m.Size[v])
		}
	}
	for range powerIterations {
		resist(m, springs, 1-levelShare, shape, force)
		for level := range h.Levels {
			h.Levels[level].resist(m.Size, shape, force, centers, pulls)
		}
		inertia, response := 0.0, 0.0
		for v, size := range m.Size {
			if now, pull := shape[v], force[v]/size; !fixed[v] {
				inertia, response = inertia+size*now*now, response+size*pull*pull
				shape[v], last[v] = 4/(1-levelShare)*pull-2*now-last[v], now
			}
		}
		clear(force)
		frequency = math.Sqrt(response / inertia)
	}
	return frequency
}

// resist adds the force with which the elements, at a part of their stability limit, resist a shape.
func resist(m *model.Model, springs bool, part float64, shape, force []float64) {
	for i := 0; springs && i < len(m.Springs); i++ {
		s := &m.Springs[i]
		pull := part * s.UnitLimit * (shape[s.V[0]] - shape[s.V[1]])
		force[s.V[0]] += pull
		force[s.V[1]] -= pull
	}
	for i := 0; !springs && i < len(m.Triangles); i++ {
		t := &m.Triangles[i]
		var u, v float64
		for k, g := range &t.Grad {
			u, v = u+g[0]*shape[t.V[k]], v+g[1]*shape[t.V[k]]
		}
		for k, g := range &t.Grad {
			force[t.V[k]] += part * t.UnitLimit * t.Area * (g[0]*u + g[1]*v)
		}
	}
}

// resist does the same for a level, with room for one more than its aggregates in centers and pulls.
func (n *Level) resist(sizes, shape, force, centers, pulls []float64) {
	clear(centers)
	clear(pulls)
	for v, aggregate := range n.Aggregate {
		centers[aggregate+1] += sizes[v] * shape[v]
	}
	for _, s := range n.Springs {
		a, b := s.V[0], s.V[1]
		pull := float64(s.unitLimit) * (centers[a+1]/n.Size[a] - centers[b+1]/n.Size[b])
		pulls[a+1] += pull / n.Size[a]
		pulls[b+1] -= pull / n.Size[b]
	}
	for v, aggregate := range n.Aggregate {
		force[v] += sizes[v] * pulls[aggregate+1]
	}
}
