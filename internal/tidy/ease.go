package tidy

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// Ease gathers the longer side of each seam onto the shorter. Real cloth does that in folds finer than an edge; without
// them, the longer side would push the other apart, and a gathered skirt would stretch its own waistband.
func (s *Sewn) Ease() {
	shortest := map[[2]int32]float32{}
	s.eachSeamSide(func(edge [2]int32, from, to, _ *mgl32.Vec3) {
		if length, found := shortest[edge]; !found || to.Sub(*from).Len() < length {
			shortest[edge] = to.Sub(*from).Len()
		}
	})
	s.eachSeamSide(func(edge [2]int32, from, to, apex *mgl32.Vec3) {
		if to.Sub(*from).Len() > shortest[edge] {
			*to = narrowed(*from, *to, *apex, shortest[edge])
		}
	})
}

func (s *Sewn) eachSeamSide(visit func(edge [2]int32, from, to, apex *mgl32.Vec3)) {
	for i, t := range s.Triangles {
		for k := range 3 {
			if edge, c := sorted(t[k], t[(k+1)%3]), &s.Corners[i]; s.Seams[edge] {
				visit(edge, &c[k], &c[(k+1)%3], &c[(k+2)%3])
			}
		}
	}
}

// narrowed turns a triangle's corner about its apex until the base has some length, or the apex leastEased radians.
// The other two sides keep their lengths, so the triangle still fits its neighbours.
func narrowed(from, to, apex mgl32.Vec3, base float32) mgl32.Vec3 {
	const leastEased = 0.2
	u, v := vec.Between(apex, from), vec.Between(apex, to)
	along, across := u.Unit(), v.Reject(u.Unit()).Unit()
	cosine := (u.LenSquared() + v.LenSquared() - float64(base)*float64(base)) / (2 * u.Len() * v.Len())
	cosine = max(along.Dot(v.Unit()), min(cosine, math.Cos(leastEased)))
	return vec.From(apex).Plus(v.Len()*cosine, along).Plus(v.Len()*math.Sqrt(max(0, 1-cosine*cosine)), across).Vec3()
}
