package collide

import (
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/state"
)

// Lift gives a side to cloth that starts exactly on another surface, by raising
// it to the upper one. Of two cloths, the later goes on top. It reports whether
// it moved any of the vertices, after which the scene must [Scene.Teleport].
func (s *Scene) Lift(at *state.State, up vec.V) (lifted bool) {
	for i := range s.chunks {
		for vertices := range slices.Chunk(s.chunks[i].touching, 4) {
			under, over := s.owner[slices.Min(vertices)], s.owner[slices.Max(vertices)]
			if over.Kind != Deformable {
				under, over = over, under
			}
			if under == over || under.Solid {
				continue
			}
			var q quad
			q.gather((*[4]int32)(vertices), s.Start)
			normal := q[1].Sub(q[0]).Cross(q[3].Sub(q[2]))
			if other := q[2].Sub(q[1]).Cross(q[3].Sub(q[1])); other.Len() > normal.Len() {
				normal = other
			}
			// An upright surface has no upper side, so a fixed slant picks one.
			normal = normal.Unit().Scale(math.Copysign(over.Radius+under.Radius, normal.Dot(up.Unit().Add(vec.V{X: 0.01, Y: 0.02, Z: 0.03}))))
			for _, v := range vertices {
				if s.owner[v] == over && at.X[v] == s.Start[v] && at.Load[v].W > 0 {
					at.X[v], lifted = s.Start[v].Add(normal.Pack()), true
				}
			}
		}
	}
	return lifted
}
