package coarse

import "slices"

// Copy returns the same levels for another body, with their own stiffness and their own centres.
func (h *Hierarchy) Copy() Hierarchy {
	other := *h
	other.Levels = slices.Clone(h.Levels)
	for i := range other.Levels {
		l := &other.Levels[i]
		l.Springs, l.batches = slices.Clone(l.Springs), slices.Clone(l.batches)
		l.centers, l.next, l.pulls = slices.Clone(l.centers), slices.Clone(l.next), slices.Clone(l.pulls)
	}
	return other
}
