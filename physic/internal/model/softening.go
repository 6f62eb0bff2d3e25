package model

import (
	"math"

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
func Stride(n int) int {
	k := n / (3 * samples)
	return 3*k + 1 + k%2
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

// Peak returns about the largest strain of any edge, in one of some equal parts of the sheet.
func (m *Model) Peak(x []vec.Packed, part, parts int) float64 {
	most := float32(1)
	for _, p := range m.probes[part*len(m.probes)/parts : (part+1)*len(m.probes)/parts] {
		if d := x[p.v[1]].Sub(x[p.v[0]]); d.Dot(d)*p.inverseSquared > most {
			most = d.Dot(d) * p.inverseSquared
		}
	}
	return math.Sqrt(float64(most)) - 1
}

// Soften estimates the softening in shape x, but for its peak.
func (m *Model) Soften(material *element.Material, held Limit, x []vec.Packed) Softening {
	var sum Softening
	var count, total float64
	add := func(size, strain, kept float64) {
		sum.Strain, sum.Kept, count, total = sum.Strain+size*math.Abs(strain), sum.Kept+kept, count+1, total+size
	}
	switch {
	case len(m.Tets) > 0:
		for i := 0; i < len(m.Tets); i += Stride(len(m.Tets)) {
			t := &m.Tets[i]
			f := t.Deformation(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V(), x[t.V[3]].V())
			kept := held.solid(material, t)
			add(t.Volume, math.Sqrt(f.Transpose().Mul(f).Plus(-1, vec.Diagonal(1)).NormSquared()/12)*(1-kept), kept)
		}
	case material.Spring > 0:
		for i := 0; i < len(m.Springs); i += Stride(len(m.Springs)) {
			s := &m.Springs[i]
			kept := held.spring(material, s) / material.Spring
			add(s.Length*s.Length, s.Strain(x)*(1-kept), kept)
		}
	default:
		sum, count, total = m.softenTriangles(material, &held, x)
	}
	sum.Strain, sum.Kept = sum.Strain/total, sum.Kept/count
	return sum
}

// softenTriangles sums over a sample of them, with three terms for each.
func (m *Model) softenTriangles(material *element.Material, held *Limit, x []vec.Packed) (sum Softening, count, total float64) {
	var blend *element.Blend
	asked := *material
	for i, stride := 0, Stride(len(m.Triangles)); i < len(m.Triangles); i += stride {
		t := &m.Triangles[i]
		if t.Blend != blend {
			blend, asked = t.Blend, t.Blend.Of(material)
		}
		u, v := t.Threads(x[t.V[0]].V(), x[t.V[1]].V(), x[t.V[2]].V())
		warp, weft, shear := held.mostModuli(t, asked.Poisson)
		warp, weft, shear = KeptOf(warp, asked.Warp), KeptOf(weft, asked.Weft), KeptOf(shear, asked.Shear)
		lengthU, lengthV := u.Len(), v.Len()
		alongWarp, alongWeft, skew := (lengthU-1)*(1-warp), (lengthV-1)*(1-weft), math.Abs(u.Dot(v))/(lengthU*lengthV+kernel.Tiny)*(1-shear)
		sum.Strain += t.Area * (math.Abs(alongWarp) + math.Abs(alongWeft) + max(math.Abs(alongWarp+alongWeft), skew)/2)
		sum.Kept, count, total = sum.Kept+warp+weft+shear, count+3, total+3*t.Area
	}
	return sum, count, total
}
