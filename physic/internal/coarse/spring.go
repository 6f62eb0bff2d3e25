package coarse

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/model"
)

// Spring is a spring between two aggregates that pulls and never pushes. Its length is
// measured over the cloth laid flat, so bending and folding only slacken it.
type Spring struct {
	V         [2]int32 // the first is free
	Length    float32
	Stiffness float32 // N/m; see [Hierarchy.Stiffen]

	unitLimit float32
	shape     float32    // its stiffness, for each unit of modulus that it stands for
	grain     [3]float32 // cos^4, sin^4 and (cos sin)^2 of its angle to the warp
	// The typical stability limits of the springs and of the triangles under it.
	ofSprings, ofTriangles float32
}

// elementRates sums the inverse stability limits of some springs and some triangles, and counts them.
type elementRates struct {
	springs, triangles struct{ rates, count float64 }
}

func (e *elementRates) add(o *elementRates) {
	e.springs.rates, e.springs.count = e.springs.rates+o.springs.rates, e.springs.count+o.springs.count
	e.triangles.rates, e.triangles.count = e.triangles.rates+o.triangles.rates, e.triangles.count+o.triangles.count
}

// ratesOf returns those of the elements that start at each batch of vertices.
func ratesOf(m *model.Model) []elementRates {
	batches := make([]elementRates, len(m.Size)/kernel.Lanes+1)
	for i := range m.Springs {
		sum := &batches[m.Springs[i].V[0]/kernel.Lanes].springs
		sum.rates, sum.count = sum.rates+1/m.Springs[i].UnitLimit, sum.count+1
	}
	for i := range m.Triangles {
		sum := &batches[m.Triangles[i].V[0]/kernel.Lanes].triangles
		sum.rates, sum.count = sum.rates+1/m.Triangles[i].UnitLimit, sum.count+1
	}
	return batches
}

// rate shares each aggregate's mass and area evenly among its springs.
func (n *Level) rate(batches []elementRates, springs []Spring, count []int) {
	runs := make([]elementRates, len(n.Starts)-1)
	for run := range runs {
		for first := n.Starts[run]; first < n.Starts[run+1]; first += kernel.Lanes {
			runs[run].add(&batches[first/kernel.Lanes])
		}
	}
	for i := range springs {
		s := &springs[i]
		under := runs[s.V[0]/2]
		under.add(&runs[s.V[1]/2])
		rate, area := 0.0, 0.0
		for _, aggregate := range s.V {
			area += n.Size[aggregate] / float64(count[aggregate])
			if aggregate%2 == 0 {
				rate += crowding * float64(count[aggregate]+2) / n.Size[aggregate]
			}
		}
		s.unitLimit, s.shape = float32(element.LimitOf(rate)), 2*float32(area)/(s.Length*s.Length)
		s.ofSprings = float32(element.LimitOf(under.springs.rates / max(under.springs.count, 1)))
		s.ofTriangles = float32(element.LimitOf(under.triangles.rates / max(under.triangles.count, 1)))
	}
}

// missing returns the stiffness that would make up for what the elements under
// a spring cannot carry: Young's modulus, along it, of the material that is left over.
func (s *Spring) missing(m *element.Material, limitScale float64) float64 {
	limit := limitScale * float64(s.ofTriangles)
	warp, weft, shear := mostSupplied*m.Warp-limit, mostSupplied*m.Weft-limit, max(m.Shear-limit/2, leastShear*m.Shear)
	if m.Spring > 0 {
		warp = mostSupplied*m.Spring - limitScale*float64(s.ofSprings)
		weft, shear = warp, warp/3
	}
	if max(warp, weft) <= 0 || shear <= 0 {
		return 0
	}
	least := leastShear * max(warp, weft) * leastShear
	return float64(s.shape) / (float64(s.grain[0])/max(warp, least) + float64(s.grain[1])/max(weft, least) + float64(s.grain[2])/shear)
}

// strained returns twice the energy of the springs between some centres, estimated from a sample.
func (n *Level) strained(centers []vec.Packed) (sum float64) {
	step := model.Stride(len(n.Springs))
	for i := 0; i < len(n.Springs); i += step {
		s := &n.Springs[i]
		extension := max(0, centers[s.V[1]].Sub(centers[s.V[0]]).Len()-s.Length)
		sum += float64(s.Stiffness * extension * extension)
	}
	return sum * float64(step)
}
