package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
)

// limitStrain keeps colliders that cannot give way from tearing cloth. An edge that is far too long is
// held (Provot, 1995), and its vertices yield: their contacts with such colliders keep only a part of their force.
func (s *Scene) limitStrain(set *constraint.Set) {
	if len(s.yields) > 0 {
		return
	}
	s.yields = slices.Grow(s.yields, int(s.movers))[:s.movers]
	for v := range s.yields {
		s.yields[v] = 1
	}
	for _, f := range s.surfaces {
		for i := range f.Edges {
			e := &f.Edges[i]
			from, to := f.first+e.V[0], f.first+e.V[1]
			d, length := s.Start[to].Sub(s.Start[from]), float32(e.Length)
			if d.Dot(d) <= (1+yieldingStrain)*(1+yieldingStrain)*length*length {
				continue
			}
			yield := max(0, 2-(d.Len()/length-1)/yieldingStrain)
			s.yields[from], s.yields[to] = min(s.yields[from], yield), min(s.yields[to], yield)
			set.MaxDistances = append(set.MaxDistances, constraint.MaxLength(from, to, length*(1+limitingStrain), f.Spacing))
		}
	}
}

// PastLimit returns the most strain by which an edge is past the limit, in a shape.
func (f *Surface) PastLimit(x []vec.Packed) float64 {
	most := float32((1 + limitingStrain) * (1 + limitingStrain))
	for i := range f.Edges {
		e := &f.Edges[i]
		if d, length := x[e.V[1]].Sub(x[e.V[0]]), float32(e.Length); d.Dot(d) > most*length*length {
			most = d.Dot(d) / (length * length)
		}
	}
	return max(0, math.Sqrt(float64(most))-1-limitingStrain)
}
