package coarse

import (
	"github.com/drape/drape/physic/internal/element"
	"github.com/drape/drape/physic/internal/model"
)

// Stiffen lets the levels make up the stiffness that the elements cannot carry within a
// limit scale. It sets every spring's stiffness, and returns the part of the limit scale that they took.
func (h *Hierarchy) Stiffen(material *element.Material, limitScale float64) (taken float64) {
	if len(h.Levels) == 0 {
		return 0
	}
	use, springs := 0.0, h.Levels[0].Springs
	for i := 0; i < len(springs); i += model.Stride(len(springs)) {
		use += model.KeptOf(springs[i].missing(material, limitScale), limitScale*float64(springs[i].unitLimit))
	}
	// A level that is full of holes is worth less.
	use = min(1, use*float64(model.Stride(len(springs)))/float64(max(len(springs), 4*len(h.Levels[0].Starts))))
	taken, left := levelShare*use, 1.0 // of what is missing
	for level := range h.Levels {
		springs, made := h.Levels[level].Springs, 0.0
		for i := range springs {
			s := &springs[i]
			needed, limit := left*s.missing(material, (1-taken)*limitScale), use*limitScale*float64(s.unitLimit)
			limit *= model.Share(needed, limit)
			s.Stiffness, made = float32(min(needed, limit)), made+model.KeptOf(limit, needed)
		}
		h.Levels[level].pack()
		left *= 1 - made/float64(max(len(springs), 1))
	}
	return taken
}
