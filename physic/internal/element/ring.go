package element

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
	Center    int32
	Factor    float32 // on the material's modulus, which Area includes
	Spokes    []Spoke
	Rest      [3]float64 // 1/m
	Area      float64    // m2; see [Ring.Clamp]
	UnitLimit float64

	WholeArea float64 // m2, before [Ring.Clamp]
}

// Spoke joins a ring's centre to a neighbour.
type Spoke struct {
	V      int32
	Area   float32    // the ring's share of the triangle between this spoke and the next
	Weight [5]float32 // in the three second derivatives, then the two tangents
}

// MaxDenseSpokes bounds the rings whose Hessian is formed in full, at a cost
// that grows as the square. Larger ones, at the poles of a mesh, get a bound on it.
const MaxDenseSpokes = 24

func (r *Ring) sums(x []vec.V) [5]vec.V {
	var a, b, c, d, e vec.V
	for i := range r.Spokes {
		spoke, w := x[r.Spokes[i].V].Sub(x[r.Center]), &r.Spokes[i].Weight
		a, b, c = a.Plus(float64(w[0]), spoke), b.Plus(float64(w[1]), spoke), c.Plus(float64(w[2]), spoke)
		d, e = d.Plus(float64(w[3]), spoke), e.Plus(float64(w[4]), spoke)
	}
	return [5]vec.V{a, b, c, d, e}
}

// Energy returns the element's energy in joules, and adds the derivatives that are wanted.
func (r *Ring) Energy(bend float64, at *Evaluation) (energy float64) {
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
				g = g.Plus(float64(w), sums[term])
			}
			at.addGradient(r.Spokes[i].V, k, g)
			at.addGradient(r.Center, -k, g)
		}
	}
	if at.Hessian != nil {
		r.Hessian(bend, at)
	}
	return energy
}

// CurvatureWeights returns the weights in the three second derivatives.
func (s *Spoke) CurvatureWeights() vec.V {
	return vec.V{X: float64(s.Weight[0]), Y: float64(s.Weight[1]), Z: float64(s.Weight[2])}
}

// CenterWeights returns the same for the centre.
func (r *Ring) CenterWeights() (weights vec.V) {
	for i := range r.Spokes {
		weights = weights.Sub(r.Spokes[i].CurvatureWeights())
	}
	return weights
}

// Hessian adds the ring's, which is the same in any shape and along each axis.
// It leaves out the turning of the normal, which is slight beside the rest.
func (r *Ring) Hessian(bend float64, at *Evaluation) {
	k, center := bend*r.Area, r.CenterWeights()
	if len(r.Spokes) > MaxDenseSpokes {
		r.HessianBound(bend, at)
		return
	}
	at.addScalar(r.Center, r.Center, k*center.Dot(center))
	for i := range r.Spokes {
		s := &r.Spokes[i]
		at.addScalar(s.V, r.Center, k*s.CurvatureWeights().Dot(center))
		for j := range r.Spokes[:i+1] {
			at.addScalar(s.V, r.Spokes[j].V, k*s.CurvatureWeights().Dot(r.Spokes[j].CurvatureWeights()))
		}
	}
}

// HessianBound adds an upper bound on the Hessian that joins the centre to each spoke, and no spoke to another.
func (r *Ring) HessianBound(bend float64, at *Evaluation) {
	for i := range r.Spokes {
		s := &r.Spokes[i]
		bound := bend * r.Area * float64(len(r.Spokes)) * s.CurvatureWeights().LenSquared()
		at.addScalar(s.V, s.V, bound)
		at.addScalar(r.Center, r.Center, bound)
		at.addScalar(s.V, r.Center, -bound)
	}
}

// SetRest makes x the ring's rest shape, and reports whether that is curved.
func (r *Ring) SetRest(x []vec.V) (curved bool) {
	sums := r.sums(x)
	// Rounding to float32 alone bends a tilted plane by about this much.
	noise := 1e-6 * x[r.Center].Len() / r.WholeArea
	if sums[0].Len()+sums[1].Len()+sums[2].Len() <= noise+1e-5/math.Sqrt(r.WholeArea) {
		return false
	}
	a, b := sums[3], sums[4]
	area := a.Cross(b).Len()
	if area < 0.05 { // folded shut, so it has no normal: leave it as a free crease
		for i := range r.Spokes {
			r.Spokes[i].Weight = [5]float32{}
		}
		return false
	}
	basis := vec.Mat{X: a, Y: b, Z: a.Cross(b).Unit()}.Inverse()
	for term := range r.Rest {
		parts := basis.Apply(sums[term])
		r.Rest[term] = parts.Z * math.Sqrt(1+kernel.NormalSoftening)
		for i := range r.Spokes {
			w := &r.Spokes[i].Weight
			w[term] = float32(float64(w[term]) - parts.X*float64(w[3]) - parts.Y*float64(w[4]))
		}
	}
	for i := range r.Spokes {
		r.Spokes[i].Weight[3] /= float32(math.Sqrt(area))
		r.Spokes[i].Weight[4] /= float32(math.Sqrt(area))
	}
	return true
}

// Clamp packs a ring's curvature into those of its triangles that can bend.
// Otherwise a clamp would act half an edge behind its last row of pins.
func (r *Ring) Clamp(fixed []bool) {
	free := 0.0
	for i := range r.Spokes {
		if !fixed[r.Center] || !fixed[r.Spokes[i].V] || !fixed[r.Spokes[(i+1)%len(r.Spokes)].V] {
			free += float64(r.Spokes[i].Area)
		}
	}
	r.Area = 0
	if free > 0 {
		r.Area = float64(r.Factor) * r.WholeArea * r.WholeArea / free
	}
}
