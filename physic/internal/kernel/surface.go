package kernel

import "github.com/drape/drape/internal/vec"

// lesser is min without the cost of its rules for NaN.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// pull returns a spring's force over its vector d.
func (p *Params) pull(d vec.Packed, length, unitLimit float32) float32 {
	return lesser(p.Spring, p.LimitScale*unitLimit) * (1 - length/vec.Sqrt(d.Dot(d)+Tiny))
}

func springs(batches []SpringBatch, x, f []vec.Packed, p *Params) {
	for i := range batches {
		b := &batches[i]
		for l := range Lanes {
			from, to := b.Slot[0][l], b.Slot[1][l]
			d := to.of(x).Sub(*from.of(x))
			pull := p.pull(d, b.Length[l], b.UnitLimit[l])
			from.of(f).Push(pull, d)
			to.of(f).Push(-pull, d)
		}
	}
}

func stars(batches []StarBatch, loaded, load, x, f []vec.Packed, p *Params) {
	for i := range len(batches) * Lanes {
		b, l := &batches[i/Lanes], StarLane(i%Lanes)
		loaded[i] = load[i]
		for ray := range Rays {
			to := b.Slot[ray][l]
			d := to.of(x).Sub(x[i])
			pull := p.pull(d, b.Length[ray][l], b.UnitLimit[ray][l])
			loaded[i].Push(pull, d)
			to.of(f).Push(-pull, d)
		}
	}
}

// membranes gives the forces of element.Triangle's energy.
func membranes(batches []MembraneBatch, x, f []vec.Packed, p *Params) {
	for i := range batches {
		b := &batches[i]
		for k := range 2 * Lanes {
			l, side := k/2, k%2
			grad, corners := &b.Grad[side], [2]Slot{b.Slot[1][l], b.Slot[2+side][l]}
			origin := *b.Slot[0][l].of(x)
			e1, e2 := corners[0].of(x).Sub(origin), corners[1].of(x).Sub(origin)
			u := e1.Scale(grad[0][0][l]).Add(e2.Scale(grad[1][0][l]))
			v := e1.Scale(grad[0][1][l]).Add(e2.Scale(grad[1][1][l]))
			suu, suv, svv := p.stress(u.Dot(u)+Tiny, u.Dot(v), v.Dot(v)+Tiny, b.UnitLimit[side][l])
			pu, pv := u.Scale(suu).Add(v.Scale(suv)), u.Scale(suv).Add(v.Scale(svv))
			for corner, slot := range corners {
				gradient := pu.Scale(grad[corner][0][l]).Add(pv.Scale(grad[corner][1][l]))
				slot.of(f).Push(-b.Area[side][l], gradient)
				b.Slot[0][l].of(f).Push(b.Area[side][l], gradient)
			}
		}
	}
}

// stress returns a triangle's, given the products of its threads.
func (p *Params) stress(uu, uv, vv, unitLimit float32) (suu, suv, svv float32) {
	twiceShear := 2 * lesser(p.Shear, p.ShearScale*unitLimit)
	warp, weft := lesser(p.Warp, p.WarpScale*unitLimit), lesser(p.Weft, p.WeftScale*unitLimit)
	coupling := p.Poisson * lesser(warp, weft)

	lengthU, lengthV := vec.Sqrt(uu), vec.Sqrt(vv)
	area := vec.Sqrt(-lesser(uv*uv-uu*vv, -FlatArea))
	turn := twiceShear / (area * vec.Sqrt(uu+vv+2*area))
	suu = twiceShear - turn*(area+vv) + ((warp-twiceShear)*(lengthU-1)+coupling*(lengthV-1))/lengthU
	svv = twiceShear - turn*(area+uu) + ((weft-twiceShear)*(lengthV-1)+coupling*(lengthU-1))/lengthV
	return suu, turn * uv, svv
}

func pressure(batches []MembraneBatch, x, f []vec.Packed, p *Params) {
	for i := range batches {
		b := &batches[i]
		for k := range 2 * Lanes {
			l, side := k/2, k%2
			corners := [3]Slot{b.Slot[side][l], b.Slot[1-side][l], b.Slot[2+side][l]}
			origin := *corners[0].of(x)
			normal := corners[1].of(x).Sub(origin).Cross(corners[2].of(x).Sub(origin))
			most := 2 * MostInflation * b.Area[side][l]
			share := p.Pressure / 6 * lesser(1, most*most/(normal.Dot(normal)+Tiny))
			for _, slot := range corners {
				slot.of(f).Push(share, normal)
			}
		}
	}
}
