package collide

import (
	"slices"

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
			set.MaxDistances = append(set.MaxDistances, constraint.MaxLength(from, to, length*(1+1.5*yieldingStrain), f.Spacing))
		}
	}
}
