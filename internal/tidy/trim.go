package tidy

import "slices"

// Trim drops the triangles that are not marked, and the vertices that only they use. It
// returns each old vertex's new number, or -1.
func (s *Surface) Trim(marked []bool) (numbers []int32) {
	old := *s
	s.Triangles, s.UVs, s.Origins, s.Flipped, s.Positions, s.Source = nil, nil, nil, nil, nil, nil
	numbers = slices.Repeat([]int32{-1}, len(old.Positions))
	for i, t := range old.Triangles {
		if !marked[i] {
			s.Closed = false
			continue
		}
		for k, v := range t {
			if numbers[v] < 0 {
				numbers[v], s.Positions, s.Source = int32(len(s.Positions)), append(s.Positions, old.Positions[v]), append(s.Source, old.Source[v])
			}
			t[k] = numbers[v]
		}
		s.Triangles, s.Origins, s.Flipped = append(s.Triangles, t), append(s.Origins, old.Origins[i]), append(s.Flipped, old.Flipped[i])
		if old.UVs != nil {
			s.UVs = append(s.UVs, old.UVs[i])
		}
	}
	for position, v := range s.Index {
		if v >= 0 {
			s.Index[position] = numbers[v]
		}
	}
	return numbers
}
