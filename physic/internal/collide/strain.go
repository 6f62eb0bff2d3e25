package collide

import (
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

// PastLimit returns the most by which an edge is longer than contact can make it, in typical edges. Along a seam that is the stitches' doing.
func (f *Surface) PastLimit(x []vec.Packed) (most float64) {
	for i := range f.Edges {
		e := &f.Edges[i]
		if d, limit := x[e.V[1]].Sub(x[e.V[0]]), (1+2*yieldingStrain)*e.Length; float64(d.Dot(d)) > limit*limit && (f.Seam == nil || !f.Seam[e.V[0]] && !f.Seam[e.V[1]]) {
			most = max(most, (float64(d.Len())-limit)/max(e.Length, f.Spacing))
		}
	}
	return most
}
