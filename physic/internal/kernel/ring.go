package kernel

import "github.com/drape/drape/internal/vec"

func flatRings(batches []RingBatch, spokes []SpokeBatch, x, f []vec.Packed, p *Params) {
	curvedRings(batches, spokes, nil, x, f, p)
}

// curvedRings gives the forces of element.Ring's energy.
func curvedRings(batches []RingBatch, spokes []SpokeBatch, tangents []TangentBatch, x, f []vec.Packed, p *Params) {
	terms, curved, end := 3, tangents != nil, 0
	if curved {
		terms = 5
	}
	weight := func(spoke, term, l int) float32 {
		if term < 3 {
			return spokes[spoke].Weight[term][l]
		}
		return tangents[spoke][term-3][l]
	}
	for i := range batches {
		b, first := &batches[i], end
		end += int(b.Spokes)
		for l := range Lanes {
			var sums [5]vec.Packed
			for s := first; s < end; s++ {
				d := spokes[s].Slot[l].of(x).Sub(*b.Center[l].of(x))
				for t := range terms {
					sums[t].Push(weight(s, t, l), d)
				}
			}
			if curved {
				removeRestCurvature(&sums, [3]float32{b.Rest[0][l], b.Rest[1][l], b.Rest[2][l]})
			}
			k := b.Area[l] * lesser(p.Bend, p.LimitScale*b.UnitLimit[l])
			for s := first; s < end; s++ {
				var gradient vec.Packed
				for t := range terms {
					gradient.Push(weight(s, t, l), sums[t])
				}
				spokes[s].Slot[l].of(f).Push(-k, gradient)
				b.Center[l].of(f).Push(k, gradient)
			}
		}
	}
}

// removeRestCurvature turns three curvatures and two tangents into the energy's derivatives by them.
func removeRestCurvature(sums *[5]vec.Packed, rest [3]float32) {
	a, b := sums[3], sums[4]
	normal := a.Cross(b)
	inverse := 1 / vec.Sqrt(normal.Dot(normal)+NormalSoftening)
	normal = normal.Scale(inverse)
	var byNormal vec.Packed
	for t, r := range rest {
		sums[t].Push(-r, normal)
		byNormal.Push(-r, sums[t])
	}
	byCross := byNormal.Sub(normal.Scale(normal.Dot(byNormal))).Scale(inverse)
	sums[3], sums[4] = b.Cross(byCross), byCross.Cross(a)
}
