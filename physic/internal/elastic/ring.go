package elastic

import (
	"math"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/kernel"
)

// Ring is the bending of the surface around one vertex. Weighted sums of its
// spokes give the three second derivatives h of position along the surface, and
// two tangents whose cross product gives the normal n. Its energy is
//
//	Bend Area |h - Rest n|^2 / 2
//
// It measures the whole curvature tensor, where a hinge sees one direction, so
// it does not depend on which way the edges run.
type Ring struct {
	Center   int32
	Spokes   []Spoke
	Rest     [3]float64 // 1/m
	Area     float64    // m2; see [Model.Hold]
	Capacity float64

	wholeArea float64
}

// Spoke joins a ring's centre to a neighbour.
type Spoke struct {
	V      int32
	Weight [5]float64 // in the three second derivatives, then the two tangents

	area float64 // the ring's share of the triangle between this spoke and the next
}

// maxDenseSpokes bounds the rings whose Hessian is formed in full, at a cost
// that grows as the square. Larger ones, at the poles of a mesh, get a bound on it.
const maxDenseSpokes = 24

func (r *Ring) sums(x []vec.V) (sums [5]vec.V) {
	for i := range r.Spokes {
		s := &r.Spokes[i]
		d := x[s.V].Sub(x[r.Center])
		for term, w := range s.Weight {
			sums[term] = sums[term].Plus(w, d)
		}
	}
	return sums
}

func (r *Ring) energy(bend float64, at *Evaluation) (energy float64) {
	k := bend * r.Area
	sums := r.sums(at.X)
	a, b := sums[3], sums[4]
	normal := a.Cross(b)
	inverse := 1 / math.Sqrt(normal.Dot(normal)+kernel.NormalSoftening)
	normal = normal.Scale(inverse)
	var byNormal vec.V
	for term, rest := range r.Rest {
		sums[term] = sums[term].Plus(-rest, normal)
		byNormal = byNormal.Plus(-rest, sums[term])
		energy += k * sums[term].Dot(sums[term]) / 2
	}
	if at.Gradient != nil {
		byCross := byNormal.Reject(normal).Scale(inverse)
		sums[3], sums[4] = b.Cross(byCross), byCross.Cross(a)
		for i := range r.Spokes {
			var g vec.V
			for term, w := range r.Spokes[i].Weight {
				g = g.Plus(w, sums[term])
			}
			at.addGradient(r.Spokes[i].V, k, g)
			at.addGradient(r.Center, -k, g)
		}
	}
	if at.Hessian != nil {
		r.hessian(k, at)
	}
	return energy
}

func (s *Spoke) curvatureWeights() vec.V {
	return vec.V{X: s.Weight[0], Y: s.Weight[1], Z: s.Weight[2]}
}

func (r *Ring) centerWeights() (weights vec.V) {
	for i := range r.Spokes {
		weights = weights.Sub(r.Spokes[i].curvatureWeights())
	}
	return weights
}

// hessian leaves out the turning of the normal, which is slight beside the rest.
func (r *Ring) hessian(k float64, at *Evaluation) {
	center := r.centerWeights()
	if len(r.Spokes) > maxDenseSpokes {
		for i := range r.Spokes {
			s := &r.Spokes[i]
			bound := k * float64(len(r.Spokes)) * s.curvatureWeights().Dot(s.curvatureWeights())
			at.addScalar(s.V, s.V, bound)
			at.addScalar(r.Center, r.Center, bound)
			at.addScalar(s.V, r.Center, -bound)
		}
		return
	}
	at.addScalar(r.Center, r.Center, k*center.Dot(center))
	for i := range r.Spokes {
		s := &r.Spokes[i]
		at.addScalar(s.V, r.Center, k*s.curvatureWeights().Dot(center))
		for j := range r.Spokes[:i+1] {
			at.addScalar(s.V, r.Spokes[j].V, k*s.curvatureWeights().Dot(r.Spokes[j].curvatureWeights()))
		}
	}
}
