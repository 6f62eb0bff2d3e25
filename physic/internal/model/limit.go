package model

import (
	"math"
	"slices"

	"github.com/drape/drape/physic/internal/element"
)

// Limit is what each modulus is held to, as a multiple of an element's unit stability limit.
type Limit struct {
	Whole                   float64 // for a spring or a tetrahedron
	Warp, Weft, Shear, Bend float64
	Coarse                  float64 // N/m that the coarse levels add
}

// NoLimit leaves every modulus whole.
var NoLimit = Limit{Whole: math.MaxFloat32, Warp: math.MaxFloat32, Weft: math.MaxFloat32, Shear: math.MaxFloat32, Bend: math.MaxFloat32}

func (l *Limit) spring(material *element.Material, s *element.Spring) float64 {
	return min(material.Spring, l.Whole*s.UnitLimit+l.Coarse)
}

// solid returns the part of its moduli that a tetrahedron keeps.
func (l *Limit) solid(material *element.Material, t *element.Tet) float64 {
	return min(1, l.Whole*t.UnitLimit(material))
}

// Membrane returns the material that a triangle is left with.
func (l *Limit) Membrane(material *element.Material, t *element.Triangle) element.Material {
	m := t.Blend.Of(new(material.Membrane()))
	warp, weft, shear := l.mostModuli(t, m.Poisson)
	m.Warp, m.Weft, m.Shear = min(m.Warp, warp), min(m.Weft, weft), min(m.Shear, shear)
	return m
}

// mostModuli returns the highest that a triangle can carry, with the coarse levels' help.
func (l *Limit) mostModuli(t *element.Triangle, poisson float64) (warp, weft, shear float64) {
	direct := l.Coarse / (1 + poisson)
	return l.Warp*t.UnitLimit + direct, l.Weft*t.UnitLimit + direct, l.Shear*t.UnitLimit + l.Coarse/2
}

// Share returns the part of a stability limit that a modulus may use. It grows with the modulus, so
// that the stiffer of two stays stiffer, however far both are cut. Far past the limit, that is
// the limit in series with seriesShare of the material's own compliance.
func Share(modulus, limit float64) float64 { return share(modulus, limit, seriesShare) }

func share(modulus, limit, series float64) float64 {
	return 1 - series*limit/(modulus+limit+math.SmallestNonzeroFloat64)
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
	WholeBend     float64 // at which bending loses no more than stretching may
	// Compliance is the strain that unit weight adds at unit limit scale, were the
	// body to hang by one side.
	Compliance float64

	ofStretch, ofBend float64 // the median element's unit stability limit
}

// Needs returns the body's needs. It allocates.
func (m *Model) Needs(material *element.Material) (n Needs) {
	var stretch, bend []float64      // inverses of unit stability limits
	step := Stride(len(m.Size) / 32) // every element, up to about 50,000 vertices
	modulus := max(material.Warp*(1+material.Poisson), material.Weft*(1+material.Poisson), 2*material.Shear)
	switch {
	case len(m.Tets) > 0:
		modulus = solidModulus(material)
		for i := 0; i < len(m.Tets); i += step {
			stretch = append(stretch, 1/(modulus*m.Tets[i].UnitLimit(material)))
		}
	case material.Spring > 0:
		modulus = material.Spring
		for i := 0; i < len(m.Springs); i += step {
			stretch = append(stretch, 1/m.Springs[i].UnitLimit)
		}
	default:
		for i := 0; i < len(m.Triangles); i += step {
			stretch = append(stretch, 1/m.Triangles[i].UnitLimit)
		}
	}
	for i := 0; i < len(m.Rings) && material.Bend > 0; i += step {
		bend = append(bend, 1/m.Rings[i].UnitLimit)
	}
	if modulus > 0 {
		n.Stretch, n.ofStretch = scaleFor(modulus, stretch, seriesShare, mostLost)
		n.Compliance = m.Extent / (4 * n.ofStretch)
	}
	if len(bend) > 0 {
		n.Bend, n.ofBend = scaleFor(material.Bend, bend, bendSeriesShare, mostBendLost)
		n.WholeBend, _ = scaleFor(material.Bend, bend, bendSeriesShare, mostLost)
	}
	return n
}

func solidModulus(material *element.Material) float64 { return 2*material.Mu + material.Lambda }

// scaleFor returns the limit scale whose [share] leaves elements nearly all of a modulus, and their median unit limit.
func scaleFor(modulus float64, inverses []float64, series, lost float64) (scale, median float64) {
	slices.Sort(inverses)
	need, typical := modulus*nearlyAll(inverses, lost), modulus*inverses[len(inverses)/2]
	root := math.Sqrt((need-typical)*(need-typical) + 4*(1-series)*need*typical)
	return (need - typical + root) / (2 * (1 - series)), 1 / inverses[len(inverses)/2]
}

// nearlyAll returns the least of some sorted needs that loses at most a part of
// their stiffness. Meeting every need would let one sliver set the step.
func nearlyAll(needs []float64, lost float64) float64 {
	inverses, allowed := 0.0, lost*float64(len(needs))
	for i, need := range slices.Backward(needs) {
		if above := float64(len(needs) - 1 - i); above-need*inverses > allowed {
			return (above - allowed) / inverses
		}
		inverses += 1 / need
	}
	return needs[0]
}

// LimitAt shares a limit scale out among the moduli of stretching.
func (n *Needs) LimitAt(material *element.Material, scale float64) Limit {
	of := func(modulus, scale float64) float64 { return scale * Share(modulus, scale*n.ofStretch) }
	m := material.Membrane()
	direct := scale / (1 + m.Poisson)
	return Limit{Whole: of(m.Spring+solidModulus(&m), scale), Warp: of(m.Warp, direct), Weft: of(m.Weft, direct), Shear: of(m.Shear, scale/2)}
}

// BendLimitAt returns the part of a limit scale that bending uses.
func (n *Needs) BendLimitAt(material *element.Material, scale float64) float64 {
	return scale * share(material.Bend, scale*n.ofBend, bendSeriesShare)
}
