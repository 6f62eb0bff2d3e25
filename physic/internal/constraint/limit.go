package constraint

import "github.com/drape/drape/physic/internal/element"

// LimitStrain holds the edges that have stretched far more than their material would (Provot, 1995),
// when the solver gives it only a part of its stiffness.
func LimitStrain(b *Body, edges []element.Spring, kept float64, set *Set) {
	x, limit := b.Of(b.State.X), mostAddedStrain/(1-kept)
	near := float32((1 + limit/2) * (1 + limit/2))
	for i := range edges {
		e := &edges[i]
		if d := x[e.V[1]].Sub(x[e.V[0]]); d.Dot(d) > near*float32(e.Length*e.Length) {
			set.MaxDistances = append(set.MaxDistances, MaxDistance{
				Point:  Point{V: [4]int32{b.First + e.V[0], b.First + e.V[1]}, Weight: [4]float32{1, -1}, Count: 2},
				Length: float32(e.Length * (1 + limit)), MaxForce: Unlimited, Give: float32(tetherGive * b.Model.Spacing), Recovery: recoverySpeed,
			})
		}
	}
}
