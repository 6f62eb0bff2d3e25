package volume

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
)

// Sagittas holds, for each vertex of a shape, how far the surface near it bulges over a chord of some length.
// A mesh with such edges hides the surface if its vertices keep that much further off.
type Sagittas struct {
	heights []float32
	chord   float32
}

// Sagittas measures the shape at rest, once for each length of chord.
func (s *Shape) Sagittas(chord float64) *Sagittas {
	s.measuring.Lock()
	defer s.measuring.Unlock()
	known := slices.IndexFunc(s.sagittas, func(g *Sagittas) bool { return g.chord == float32(chord) })
	if known >= 0 {
		return s.sagittas[known]
	}
	v, g := s.atRest(), &Sagittas{chord: float32(chord)}
	g.heights = make([]float32, len(v.x))
	for i := range int32(len(v.x)) {
		v.raiseChords(g, i)
	}
	s.sagittas = append(s.sagittas, g)
	return g
}

// raiseChords lays chords across a vertex, and raises it and their ends until they clear it.
func (v *Volume) raiseChords(g *Sagittas, vertex int32) {
	const chords = 3
	var sum vec.V
	around := v.around.At(vertex)
	for _, t := range around {
		sum = sum.Add(v.normal(t).V().Unit())
	}
	if len(around) == 0 || v.Hidden(vertex) {
		return
	}
	top, normal := v.x[vertex].V(), sum.Unit()
	c := v.Triangles[around[0]]
	tangent := v.x[c[(slices.Index(c[:], vertex)+1)%3]].V().Sub(top).Reject(normal).Unit()
	for k := range chords {
		sin, cos := math.Sincos(math.Pi * float64(k) / chords)
		half := tangent.Scale(cos).Plus(sin, normal.Cross(tangent)).Scale(chordReach * float64(g.chord))
		a, b := v.Walk(around[0], top.Add(half).Pack()), v.Walk(around[0], top.Sub(half).Pack())
		height := min(float32(top.Sub(a.Point.Add(b.Point).V().Scale(0.5)).Dot(normal)), MostSagitta*g.chord)
		for _, corners := range [][3]int32{{vertex, vertex, vertex}, v.Triangles[a.Triangle], v.Triangles[b.Triangle]} {
			for _, w := range corners {
				if height > g.heights[w] {
					g.heights[w] = height
				}
			}
		}
	}
}

// SagittaAt returns the height at a hit. It fades far from the vertices, where the surface is flat.
func (v *Volume) SagittaAt(g *Sagittas, h *Hit) (height float32) {
	weights := [3]float32{1 - h.s - h.t, h.s, h.t}
	for k, vertex := range &v.Triangles[h.Triangle] {
		part := weights[k]
		if away := v.x[vertex].Sub(h.Point); away.Dot(away) > 4*g.chord*g.chord {
			part *= unit(2 - away.Len()/(2*g.chord))
		}
		height += part * g.heights[vertex]
	}
	return height
}
