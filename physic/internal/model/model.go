// Package model holds what is constant while a body is stepped: its topology, its
// rest shape, its vertices' shares of the mass, and its elements' stability limits.
package model

import (
	"slices"

	"github.com/drape/drape/internal/corner"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/element"
)

// Model is a body at rest. It has either Tets, or the other elements.
type Model struct {
	Size    []float64 // each vertex's share of the area or the volume, times its part's density over the body's
	Total   float64   // their sum
	Spacing float64   // m, a typical edge's length
	Extent  float64   // m, the longest side of the body's box

	Springs   []element.Spring // in order of their vertices
	Unshrunk  []element.Spring // the same, but no shorter than they were cut; nil if none has shrunk
	Triangles []element.Triangle
	Sides     corner.Table // of the triangles
	Rings     []element.Ring
	Curved    bool // some ring is not flat at rest
	Blended   bool // some triangle has a blend
	Tets      []element.Tet

	probes []probe      // see [Model.PlaceProbes]
	Rest   []vec.Packed // a sheet's shape, if its lengths come from that
}

// Clone returns a model that may be pinned otherwise than this one.
func (m *Model) Clone() *Model {
	other := *m
	other.Springs, other.Triangles, other.Rings, other.Tets = slices.Clone(m.Springs), slices.Clone(m.Triangles), slices.Clone(m.Rings), slices.Clone(m.Tets)
	return &other
}

// Energy returns the elastic energy in joules.
func (m *Model) Energy(material *element.Material, at *element.Evaluation) (energy float64) {
	if material.Spring > 0 {
		for i := range m.Springs {
			energy += m.Springs[i].Energy(material.Spring, at)
		}
	} else {
		for i := range m.Triangles {
			energy += m.Triangles[i].Energy(material, at)
		}
	}
	if material.Bend > 0 {
		for i := range m.Rings {
			energy += m.Rings[i].Energy(material.Bend, at)
		}
	}
	for i := range m.Tets {
		energy += m.Tets[i].Energy(material, at)
	}
	return energy
}
