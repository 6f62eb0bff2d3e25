package coarse

import "github.com/drape/drape/internal/vec"

// AddReactions adds the springs' pull in the last substep to the forces on the fixed vertices.
func (h *Hierarchy) AddReactions(forces []vec.V) {
	for i := range h.Levels {
		l := &h.Levels[i]
		for _, s := range l.Springs {
			held := s.V[1]
			if held%2 == 0 {
				continue
			}
			d := l.centers[s.V[0]].Sub(l.centers[held]).V()
			pull := d.Unit().Scale(float64(s.Stiffness) * max(0, d.Len()-float64(s.Length)))
			for v := l.Starts[held/2]; v < l.Starts[held/2+1]; v++ {
				if l.Aggregate[v] == held {
					forces[v] = forces[v].Plus(h.model.Size[v]/l.Size[held], pull)
				}
			}
		}
	}
}
