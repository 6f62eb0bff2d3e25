package model

import (
	"slices"

	"github.com/drape/drape/physic/internal/element"
)

// Gradient adds that of the elements which touch some vertices, with their moduli held to a limit.
func (m *Model) Gradient(material *element.Material, held Limit, wanted []bool, at *element.Evaluation) {
	touches := func(vertices []int32) bool {
		return slices.ContainsFunc(vertices, func(v int32) bool { return wanted[v] })
	}
	for i := 0; i < len(m.Springs) && material.Spring > 0; i++ {
		if s := &m.Springs[i]; touches(s.V[:]) {
			s.Energy(held.spring(material, s), at)
		}
	}
	for i := 0; i < len(m.Triangles) && material.Spring == 0; i++ {
		if t := m.Triangles[i]; touches(t.V[:]) {
			carried := held.Membrane(material, &t)
			t.Blend = nil // that has it
			t.Energy(&carried, at)
		}
	}
	for i := 0; i < len(m.Rings) && material.Bend > 0; i++ {
		if r := &m.Rings[i]; wanted[r.Center] || slices.ContainsFunc(r.Spokes, func(s element.Spoke) bool { return wanted[s.V] }) {
			r.Energy(min(material.Bend, held.Bend*r.UnitLimit), at)
		}
	}
	for i := range m.Tets {
		if t := &m.Tets[i]; touches(t.V[:]) {
			kept := held.solid(material, t)
			t.Energy(&element.Material{Mu: kept * material.Mu, Lambda: kept * material.Lambda}, at)
		}
	}
}
