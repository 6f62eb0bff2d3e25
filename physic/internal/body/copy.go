package body

import (
	"slices"

	"github.com/drape/drape/physic/internal/constraint"
)

// Warm does now what the first frame would, for some fixed vertices of the open form, so that copies need not.
func (d *Deformable) Warm(wanted Properties, fixed []bool) {
	warm := func(f *Form, fixed []bool) {
		f.Pin(fixed)
		f.SetMaterial(wanted.Asked)
		f.Pack()
		f.Surface.Copy()
	}
	warm(&d.Form, fixed)
	if wanted.Tethered {
		d.tether(fixed)
	}
	if d.shut.Body != nil {
		welded := make([]bool, len(d.shut.Model.Size))
		for v, into := range d.sewn {
			welded[into] = welded[into] || fixed[v]
		}
		warm(&d.shut, welded)
	}
}

// Copy returns another of a body that has been in no world. The two share what is constant.
func (d *Deformable) Copy() *Deformable {
	other, own := *d, func(f Form) Form {
		f.Body, f.Surface = f.Copy(), f.Surface.Copy()
		return f
	}
	other.Form = own(d.Form)
	if d.shut.Body != nil {
		other.open, other.shut = other.Form, own(d.shut)
	}
	return &other
}

// tether finds the tethers to some fixed vertices, unless it has them.
func (d *Deformable) tether(fixed []bool) {
	if d.tethers == nil || !slices.Equal(fixed, d.tetheredTo) {
		d.tethers, d.tetheredTo = constraint.NewTethers(d.Model.Triangles, fixed), fixed
	}
}
