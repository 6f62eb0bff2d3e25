package kernel

import "github.com/drape/drape/internal/vec"

func flatRings(batches []RingBatch, spokes []SpokeBatch, x, f []vec.Packed, p *Params) {
	rings(batches, spokes, x, f, p, false)
}

func curvedRings(batches []RingBatch, spokes []SpokeBatch, x, f []vec.Packed, p *Params) {
	rings(batches, spokes, x, f, p, true)
}

// rings gives the forces of element.Ring's energy.
func rings(batches []RingBatch, spokes []SpokeBatch, x, f []vec.Packed, p *Params, curved bool) {
	terms := 3
	if curved {
		terms = 5
	}
	for i := range batches {
		b := &batches[i]
		own := spokes[:b.Spokes]
		spokes = spokes[b.Spokes:]
		for l := range Lanes {
			var sums [5]vec.Packed
			for s := range own {
				d := own[s].Slot[l].of(x).Sub(*b.Center[l].of(x))
				for t := range terms {
					sums[t].Push(own[s].Weight[t][l], d)
				}
			}
			if curved {
				removeRestCurvature(&sums, [3]float32{b.Rest[0][l], b.Rest[1][l], b.Rest[2][l]})
			}
			k := b.Area[l] * lesser(p.Bend, p.LimitScale*b.UnitLimit[l])
			for s := range own {
				var gradient vec.Packed
				for t := range terms {
					gradient.Push(own[s].Weight[t][l], sums[t])
				}
				own[s].Slot[l].of(f).Push(-k, gradient)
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
