package model

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// Pin tells the model which vertices are fixed, and sets every element's
// stability limit: the modulus at which it vibrates at 1 rad/s, at unit density.
//
// Each vertex's mass is shared out among its elements, and an element is rated
// with its shares alone. No mode of the whole body is then faster than its
// fastest element, in any pose, and a sliver lowers only its own stability limit.
func (m *Model) Pin(fixed []bool) {
	m.rateTriangles(fixed)
	m.rateSprings(fixed)
	m.rateRings(fixed)
	m.rateTets(fixed)
}

// stencil visits the vertices of an element whose energy is at most
// size modulus |sum of weight x|^2 / 2, and returns its size.
type stencil func(element int, visit func(vertex int32, weight vec.V)) (size float64)

// rate calls done with a matrix for each element, whose largest eigenvalue is
// its squared frequency at unit modulus and density.
func (m *Model) rate(elements int, fixed []bool, walk stencil, done func(element int, rates vec.Mat)) {
	if elements == 0 {
		return
	}
	var sum float64
	addWeight := func(_ int32, weight vec.V) { sum += weight.Len() }
	claims, demands := make([]float64, elements), make([]float64, elements)
	for e := range claims {
		sum = 0
		size := walk(e, addWeight)
		claims[e], demands[e] = size*sum, size*sum*sum
	}
	// A sliver may not starve its neighbours of mass.
	var sample []float64
	for e := 0; e < elements; e += Stride(elements) {
		sample = append(sample, demands[e])
	}
	slices.Sort(sample)
	most := sliverDemand * sample[len(sample)/2]
	claimed := make([]float64, len(m.Size))
	var claim float64
	addClaim := func(vertex int32, weight vec.V) { claimed[vertex] += claim * weight.Len() }
	for e := range claims {
		if demands[e] > most && most > 0 {
			claims[e] *= most / demands[e]
		}
		claim = claims[e]
		walk(e, addClaim)
	}
	var rates vec.Mat
	addRate := func(vertex int32, weight vec.V) {
		if own := claim * weight.Len(); own > 0 && !fixed[vertex] {
			rates = rates.Plus(claimed[vertex]/(own*m.Size[vertex]), vec.Outer(weight, weight))
		}
	}
	for e := range claims {
		rates, claim = vec.Mat{}, claims[e]
		size := walk(e, addRate)
		done(e, rates.Scale(size))
	}
}

func (m *Model) rateTriangles(fixed []bool) {
	m.rate(len(m.Triangles), fixed, func(e int, visit func(int32, vec.V)) float64 {
		t := &m.Triangles[e]
		for k, g := range t.Grad {
			visit(t.V[k], vec.V{X: g[0], Y: g[1]})
		}
		return t.Area
	}, func(e int, rates vec.Mat) { m.Triangles[e].UnitLimit = element.LimitOf(rates.Eigenvalues().X) })
}

// rateSprings rates a triangle's three springs together, which gives a bound a
// quarter lower than rating each alone. A spring gets a part from each triangle.
func (m *Model) rateSprings(fixed []bool) {
	starts := make([]int, len(m.Size)+1)
	for i := range m.Springs {
		m.Springs[i].UnitLimit = 0
		starts[m.Springs[i].V[0]+1]++
	}
	for v := range m.Size {
		starts[v+1] += starts[v]
	}
	unitSprings := [3]vec.V{{X: math.Sqrt2}, {X: -math.Sqrt(0.5), Y: math.Sqrt(1.5)}, {X: -math.Sqrt(0.5), Y: -math.Sqrt(1.5)}}
	m.rate(len(m.Triangles), fixed, func(e int, visit func(int32, vec.V)) float64 {
		for k, weight := range unitSprings {
			visit(m.Triangles[e].V[k], weight)
		}
		return 1
	}, func(e int, rates vec.Mat) {
		v := m.Triangles[e].V
		for k := range v {
			from, to := min(v[k], v[(k+1)%3]), max(v[k], v[(k+1)%3])
			own := m.Springs[starts[from]:starts[from+1]]
			i, _ := slices.BinarySearchFunc(own, to, func(s element.Spring, to int32) int { return int(s.V[1] - to) })
			own[i].UnitLimit += element.LimitOf(rates.Eigenvalues().X)
		}
	})
}

func (m *Model) rateRings(fixed []bool) {
	for i := range m.Rings {
		m.Rings[i].Clamp(fixed)
	}
	m.rate(len(m.Rings), fixed, func(e int, visit func(int32, vec.V)) float64 {
		r := &m.Rings[e]
		visit(r.Center, r.CenterWeights())
		for i := range r.Spokes {
			visit(r.Spokes[i].V, r.Spokes[i].CurvatureWeights())
		}
		return r.Area
	}, func(e int, rates vec.Mat) {
		r := &m.Rings[e]
		// Turning the normal adds stiffness in proportion to the rest curvature.
		sharpness := vec.V{X: r.Rest[0], Y: r.Rest[1], Z: r.Rest[2]}.Len() * math.Sqrt(r.WholeArea)
		r.UnitLimit = element.LimitOf(rates.Eigenvalues().X * (1 + sharpness*sharpness/2))
	})
}

func (m *Model) rateTets(fixed []bool) {
	m.rate(len(m.Tets), fixed, func(e int, visit func(int32, vec.V)) float64 {
		t := &m.Tets[e]
		for k, g := range t.Grad {
			visit(t.V[k], g)
		}
		return t.Volume
	}, func(e int, rates vec.Mat) {
		m.Tets[e].ShearRate, m.Tets[e].BulkRate = 2*rates.Eigenvalues().X, rates.Trace()
	})
}
