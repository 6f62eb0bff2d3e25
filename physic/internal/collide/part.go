package collide

// factorAt returns a per-vertex factor at some of the scene's vertices: the mean of those that are the surface's.
func (f *Surface) factorAt(factors []float32, vertices []int32) float64 {
	if factors == nil {
		return 1
	}
	var sum, count float64
	for _, v := range vertices {
		if i := uint32(v - f.first); i < uint32(len(factors)) {
			sum, count = sum+float64(factors[i]), count+1
		}
	}
	return sum / count
}

func (f *Surface) radiusAt(vertices ...int32) float64 {
	return f.Radius * f.factorAt(f.Thinning, vertices)
}

func (f *Surface) frictionAt(vertices ...int32) float64 {
	return f.Friction * f.factorAt(f.Grip, vertices)
}

// thinningOf returns the part of its surfaces' thickness that a pair has.
func (s *Scene) thinningOf(p *Pair) float64 {
	first, second := s.owner[p.V[0]], s.owner[p.V[3]]
	if first.Thinning == nil && second.Thinning == nil {
		return 1
	}
	return (first.radiusAt(p.V[:p.Split]...) + second.radiusAt(p.V[p.Split:]...)) / (first.Radius + second.Radius)
}
