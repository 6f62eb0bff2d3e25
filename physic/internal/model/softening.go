package model

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/kernel"
)

// Softening says what it costs to limit each element to its stability limit.
type Softening struct {
	Strain float64 // the mean strain that the material would not have at its full stiffness
	Peak   float64 // where coarse levels carry load, about the most that any edge has
	Kept   float64 // the mean part of the stiffness that is left, 0 to 1
}

// Stride picks evenly among n elements. It is prime to 2 and 3, so that it does
// not keep meeting the same edge of each cell.
func Stride(n int) int { return n/(6*samples)*6 + 1 }

// Limit is what an element's modulus is held to.
type Limit struct {
	LimitScale float64 // the multiple of its stability limit
	Coarse     float64 // N/m that the coarse levels add
}

func (l Limit) of(unitLimit float64) float64 {
	if math.IsInf(l.LimitScale, 1) { // the stability limits may not have been set
		return l.LimitScale
	}
	return l.LimitScale*unitLimit + l.Coarse
}

// ModulusFor returns the modulus at which the sheet, in shape x, would hold the energy that its long-range springs do. It is given twice that.
func (m *Model) ModulusFor(twiceEnergy float64, x []vec.Packed) float64 {
	squares, count := kernel.Tiny, 0.0
	for i := 0; i < len(m.Springs); i += Stride(len(m.Springs)) {
		strain := m.Springs[i].Strain(x)
		squares, count = squares+strain*strain, count+1
	}
	return twiceEnergy * count / (2 * m.Total * squares)
}

// probe is an edge that is watched for the peak strain.
type probe struct {
	v              [2]int32
	inverseSquared float32 // of its length
}

// PlaceProbes picks enough edges to find a point load, which strains a dozen or more.
func (m *Model) PlaceProbes() {
	m.probes = make([]probe, 0, len(m.Springs)/probeEvery+1)
	for i := 0; i < len(m.Springs); i += probeEvery {
		m.probes = append(m.probes, probe{m.Springs[i].V, float32(1 / (m.Springs[i].Length * m.Springs[i].Length))})
	}
}

// peak returns about the largest strain of any edge.
func (m *Model) peak(x []vec.Packed) float64 {
	most := float32(1)
	for _, p := range m.probes {
		if d := x[p.v[1]].Sub(x[p.v[0]]); d.Dot(d)*p.inverseSquared > most {
			most = d.Dot(d) * p.inverseSquared
		}
	}
	return math.Sqrt(float64(most)) - 1
}

// Soften estimates the softening in shape x.
func (m *Model) Soften(material *element.Material, held Limit, x []vec.Packed) Softening {
	var sum Softening
	count := 0.0
	add := func(strain, kept float64) {
		sum.Strain, sum.Kept, count = sum.Strain+math.Abs(strain), sum.Kept+kept, count+1
	}
	switch {
	case len(m.Tets) > 0:
		for i := 0; i < len(m.Tets); i += Stride(len(m.Tets)) {
			t := &m.Tets[i]
			f := t.Deformation(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V(), x[t.V[3]].V())
			kept := KeptOf(held.of(t.UnitLimit(material)), 1)
			add(math.Sqrt(f.Transpose().Mul(f).Plus(-1, vec.Diagonal(1)).NormSquared()/12)*(1-kept), kept)
		}
	case material.Spring > 0:
		for i := 0; i < len(m.Springs); i += Stride(len(m.Springs)) {
			s := &m.Springs[i]
			kept := KeptOf(held.of(s.UnitLimit), material.Spring)
			add(s.Strain(x)*(1-kept), kept)
		}
	default:
		for i := 0; i < len(m.Triangles); i += Stride(len(m.Triangles)) {
			t := &m.Triangles[i]
			u, v := t.Threads(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V())
			limit := held.of(t.UnitLimit)
			warp, weft := KeptOf(limit/(1+material.Poisson), material.Warp), KeptOf(limit/(1+material.Poisson), material.Weft)
			shear := KeptOf(limit/2, material.Shear)
			alongWarp, alongWeft := (u.Len()-1)*(1-warp), (v.Len()-1)*(1-weft)
			add(alongWarp, warp)
			add(alongWeft, weft)
			add(max(math.Abs(alongWarp+alongWeft), math.Abs(u.Unit().Dot(v.Unit()))*(1-shear))/2, shear)
		}
	}
	sum.Strain, sum.Kept = sum.Strain/count, sum.Kept/count
	if held.Coarse > 0 {
		sum.Peak = m.peak(x) * (1 - sum.Kept)
	}
	return sum
}

// KeptOf returns the part of a stiffness that a limit leaves.
func KeptOf(limit, asked float64) float64 {
	if limit >= asked {
		return 1
	}
	return limit / asked
}

// Needs are the limit scales at which a body keeps nearly all of its stiffness.
type Needs struct {
	Stretch, Bend float64
	// Compliance is the strain that unit weight adds at unit limit scale, were the
	// body to hang by one side.
	Compliance float64
}

// Needs returns the body's needs. It allocates.
func (m *Model) Needs(material *element.Material) Needs {
	var stretch, bend []float64
	step := Stride(len(m.Size) / 16) // every element, up to about 50,000 vertices
	modulus := max(material.Warp*(1+material.Poisson), material.Weft*(1+material.Poisson), 2*material.Shear)
	switch {
	case len(m.Tets) > 0:
		modulus = 2*material.Mu + material.Lambda
		for i := 0; i < len(m.Tets); i += step {
			stretch = append(stretch, 1/m.Tets[i].UnitLimit(material))
		}
	case material.Spring > 0:
		modulus = material.Spring
		for i := 0; i < len(m.Springs); i += step {
			stretch = append(stretch, modulus/m.Springs[i].UnitLimit)
		}
	default:
		for i := 0; i < len(m.Triangles); i += step {
			stretch = append(stretch, modulus/m.Triangles[i].UnitLimit)
		}
	}
	for i := 0; i < len(m.Rings) && material.Bend > 0; i += step {
		bend = append(bend, material.Bend/m.Rings[i].UnitLimit)
	}
	needs := Needs{Stretch: nearlyAll(stretch), Bend: nearlyAll(bend)}
	if modulus > 0 {
		needs.Compliance = stretch[len(stretch)/2] / modulus * m.Extent / 4
	}
	return needs
}

// nearlyAll sorts the elements' needs, and returns the least limit scale that loses
// at most 1% of their stiffness. Meeting every need would let one sliver set the step.
func nearlyAll(needs []float64) float64 {
	slices.Sort(needs)
	inverses := 0.0
	for i, need := range slices.Backward(needs) {
		if lost := float64(len(needs)-1-i) - need*inverses; lost > 0.01*float64(len(needs)) {
			return (float64(len(needs)-1-i) - 0.01*float64(len(needs))) / inverses
		}
		inverses += 1 / need
	}
	if len(needs) == 0 {
		return 0
	}
	return needs[0]
}
