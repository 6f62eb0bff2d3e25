package model

import (
	"math"
	"slices"
	"sort"

	"github.com/drape/drape/internal/pages"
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

// term is a vertex's weight in an element whose energy is at most size modulus |sum of weight x|^2 / 2.
type term struct {
	weight vec.V
	length float64 // of that
	vertex int32
}

func termOf(weight vec.V, vertex int32) term { return term{weight, weight.Len(), vertex} }

// stencil appends an element's terms, and returns its size too.
type stencil func(element int, terms []term) (all []term, size float64)

// rate calls done with a matrix for each element, whose largest eigenvalue is
// its squared frequency at unit modulus and density.
func (m *Model) rate(elements int, fixed []bool, list stencil, done func(element int, rates vec.Mat)) {
	if elements == 0 {
		return
	}
	var terms []term
	var size float64
	weigh := func(e int) (sum float64) {
		terms, size = list(e, terms[:0])
		for i := range terms {
			sum += terms[i].length
		}
		return sum
	}
	// A sliver may not starve its neighbours of mass.
	var demands []float64
	for e := 0; e < elements; e += Stride(elements) {
		sum := weigh(e)
		demands = append(demands, size*sum*sum)
	}
	slices.Sort(demands)
	most := sliverDemand * demands[len(demands)/2]
	claims, claimed := pages.Make[float64](elements), pages.Make[float64](len(m.Size))
	for e := range claims {
		sum := weigh(e)
		claims[e] = size * sum
		if demand := size * sum * sum; demand > most && most > 0 {
			claims[e] *= most / demand
		}
		for i := range terms {
			claimed[terms[i].vertex] += claims[e] * terms[i].length
		}
	}
	for v, size := range m.Size { // from here on, over the mass
		claimed[v] /= size
		if fixed[v] {
			claimed[v] = 0
		}
	}
	for e, claim := range claims {
		var xx, xy, xz, yy, yz, zz float64
		terms, size = list(e, terms[:0])
		for i := range terms {
			if w, own := terms[i].weight, claim*terms[i].length; own > 0 {
				u := w.Scale(size * claimed[terms[i].vertex] / own)
				xx, xy, xz, yy, yz, zz = xx+u.X*w.X, xy+u.X*w.Y, xz+u.X*w.Z, yy+u.Y*w.Y, yz+u.Y*w.Z, zz+u.Z*w.Z
			}
		}
		done(e, vec.Mat{X: vec.V{X: xx, Y: xy, Z: xz}, Y: vec.V{X: xy, Y: yy, Z: yz}, Z: vec.V{X: xz, Y: yz, Z: zz}})
	}
}

func (m *Model) rateTriangles(fixed []bool) {
	m.rate(len(m.Triangles), fixed, func(e int, terms []term) ([]term, float64) {
		t := &m.Triangles[e]
		for k := range t.V {
			terms = append(terms, termOf(vec.V{X: t.Grad[k][0], Y: t.Grad[k][1]}, t.V[k]))
		}
		return terms, t.Area
	}, func(e int, rates vec.Mat) {
		fastest, _ := element.Symmetric{UU: rates.X.X, UV: rates.X.Y, VV: rates.Y.Y}.Eigenvalues()
		m.Triangles[e].UnitLimit = element.LimitOf(fastest)
	})
}

// rateSprings rates a triangle's three springs together, which gives a bound a quarter lower than rating
// each alone. A vertex's triangles share its mass evenly, and a spring gets a part from each triangle.
func (m *Model) rateSprings(fixed []bool) {
	starts, inverseShare := make([]int32, len(m.Size)+1), make([]float64, len(m.Size))
	for i := range m.Springs {
		m.Springs[i].UnitLimit = 0
		starts[m.Springs[i].V[0]+1]++
	}
	for v := range m.Size {
		starts[v+1] += starts[v]
	}
	for _, v := range m.Sides.Triangles {
		inverseShare[v[0]]++
		inverseShare[v[1]]++
		inverseShare[v[2]]++
	}
	for v, size := range m.Size {
		inverseShare[v] /= size
		if fixed[v] {
			inverseShare[v] = 0
		}
	}
	for e := range m.Sides.Triangles {
		v := &m.Sides.Triangles[e]
		a, b, c := inverseShare[v[0]], inverseShare[v[1]], inverseShare[v[2]]
		limit := element.LimitOf(a + b + c + math.Sqrt(((a-b)*(a-b)+(b-c)*(b-c)+(c-a)*(c-a))/2))
		for k, next := range [3]int{1, 2, 0} {
			from, to := min(v[k], v[next]), max(v[k], v[next])
			own := m.Springs[starts[from]:starts[from+1]]
			own[sort.Search(len(own), func(i int) bool { return own[i].V[1] >= to })].UnitLimit += limit
		}
	}
}

func (m *Model) rateRings(fixed []bool) {
	for i := range m.Rings {
		m.Rings[i].Clamp(fixed)
	}
	m.rate(len(m.Rings), fixed, func(e int, terms []term) ([]term, float64) {
		r := &m.Rings[e]
		for i := range r.Spokes {
			terms = append(terms, termOf(r.Spokes[i].CurvatureWeights(), r.Spokes[i].V))
		}
		return append(terms, termOf(r.CenterWeights(), r.Center)), r.Area
	}, func(e int, rates vec.Mat) {
		r := &m.Rings[e]
		// Turning the normal adds stiffness in proportion to the rest curvature.
		sharpness := vec.V{X: r.Rest[0], Y: r.Rest[1], Z: r.Rest[2]}.Len() * math.Sqrt(r.WholeArea)
		r.UnitLimit = element.LimitOf(rates.Eigenvalues().X * (1 + sharpness*sharpness/2))
	})
}

func (m *Model) rateTets(fixed []bool) {
	m.rate(len(m.Tets), fixed, func(e int, terms []term) ([]term, float64) {
		t := &m.Tets[e]
		for k, g := range t.Grad {
			terms = append(terms, termOf(g, t.V[k]))
		}
		return terms, t.Volume
	}, func(e int, rates vec.Mat) {
		m.Tets[e].ShearRate, m.Tets[e].BulkRate = 2*rates.Eigenvalues().X, rates.Trace()
	})
}
