package coarse

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/pages"
	"github.com/drape/drape/physic/internal/model"
)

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
	m, edges := h.model, edgesOf(h.model, springs, 1-levelShare)
	random := rand.New(rand.NewPCG(1, 1))
	shape, last, force := pages.Make[float64](len(m.Size)), pages.Make[float64](len(m.Size)), pages.Make[float64](len(m.Size))
	centers, pulls := make([][]float64, len(h.Levels)), make([][]float64, len(h.Levels))
	for i := range h.Levels {
		centers[i], pulls[i] = make([]float64, len(h.Levels[i].Size)), make([]float64, len(h.Levels[i].Size))
	}
	for v := range shape {
		if !fixed[v] {
			shape[v] = (random.Float64() - 0.5) / math.Sqrt(m.Size[v])
		}
	}
	for range powerIterations {
		for _, e := range edges {
			pull := float64(e.stiffness) * (shape[e.from] - shape[e.to])
			force[e.from] += pull
			force[e.to] -= pull
		}
		h.resist(shape, centers, pulls)
		inertia, response := 0.0, 0.0
		for v, size := range m.Size {
			now, pull := shape[v], force[v]/size
			if aggregate := h.Levels[0].Aggregate[v]; aggregate >= 0 {
				pull += pulls[0][aggregate]
			}
			if !fixed[v] {
				inertia, response = inertia+size*now*now, response+size*pull*pull
				shape[v], last[v] = 4/(1-levelShare)*pull-2*now-last[v], now
			}
			force[v] = 0
		}
		frequency = math.Sqrt(response / inertia)
	}
	return frequency
}

// edge is a term of a Laplacian.
type edge struct {
	from, to  int32
	stiffness float32
}

// edgesOf returns the Laplacian with which a sheet's springs or triangles, at a part of their stability limit, resist a shape.
func edgesOf(m *model.Model, springs bool, part float64) []edge {
	edges := pages.Reserve[edge](len(m.Springs))
	for i := 0; springs && i < len(m.Springs); i++ {
		s := &m.Springs[i]
		edges = append(edges, edge{s.V[0], s.V[1], float32(part * s.UnitLimit)})
	}
	cotangent := func(side corner.Corner) float64 {
		t := &m.Triangles[side.Triangle()]
		a, b := &t.Grad[side.Place()], &t.Grad[side.Next().Place()]
		return -part * t.UnitLimit * t.Area * (a[0]*b[0] + a[1]*b[1])
	}
	for i := 0; !springs && i < len(m.Sides.Radial); i++ {
		side := corner.Corner(i)
		other := m.Sides.Opposite(side)
		if other > side {
			continue
		}
		stiffness := cotangent(side)
		if other != corner.None {
			stiffness += cotangent(other)
		}
		edges = append(edges, edge{m.Sides.Vertex(side), m.Sides.Vertex(side.Next()), float32(stiffness)})
	}
	return edges
}

// resist finds the accelerations with which the levels resist a shape. Each aggregate's includes those of the ones that it is in.
func (h *Hierarchy) resist(shape []float64, centers, pulls [][]float64) {
	for i := range h.Levels {
		clear(centers[i])
		clear(pulls[i])
	}
	for v, aggregate := range h.Levels[0].Aggregate {
		if aggregate >= 0 {
			centers[0][aggregate] += h.model.Size[v] * shape[v]
		}
	}
	for aggregate, size := range h.Levels[0].Size {
		centers[0][aggregate] /= size
	}
	for i := 1; i < len(h.Levels); i++ {
		for _, m := range h.Levels[i].members {
			centers[i][m.whole] += float64(m.weight) * centers[i-1][m.part]
		}
	}
	for i := range slices.Backward(h.Levels) {
		l, center, pull := &h.Levels[i], centers[i], pulls[i]
		for k := range l.Springs {
			s := &l.Springs[k]
			force := float64(s.unitLimit) * (center[s.V[0]] - center[s.V[1]])
			pull[s.V[0]] += force / l.Size[s.V[0]]
			pull[s.V[1]] -= force / l.Size[s.V[1]]
		}
		for k := 0; i > 0 && k < len(l.members); k++ {
			pulls[i-1][l.members[k].part] += pull[l.members[k].whole]
		}
	}
}
