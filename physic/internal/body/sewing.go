package body

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/state"
)

// sewing is what a cloth needs to go from its open form to its welded one, and back for a state that is restored.
type sewing struct {
	Shut bool // it has the welded form

	open, shut Form    // both are zero if it has no seams
	sewn       []int32 // per open vertex, the welded one
	slid       []bool  // per open vertex: it has no say in where that is
}

// Sew adds stitches, each as the difference between its two sides, and the form that the body has once they are welded.
// Stitches that all start shut are not drawn.
func (d *Deformable) Sew(stitches []constraint.Point, shut Form, sewn []int32, slid []bool) {
	stitched := make([]bool, len(d.Model.Size))
	open := slices.ContainsFunc(stitches, func(s constraint.Point) bool { return float64(s.At(d.X()).Len()) > shutAlready*d.Model.Spacing })
	for _, s := range stitches {
		for _, v := range s.V[:s.Count] {
			stitched[v] = true
		}
		if open && (s.Count > 2 || s.V[0] != s.V[1]) {
			d.Seams.Add(s, d.X())
		}
	}
	d.sealed = !slices.ContainsFunc(d.Model.Border(), func(v int32) bool { return !stitched[v] })
	// The triangles along a seam must not push it open.
	d.Surface.Seam, shut.Surface.Seam = slices.Clone(stitched), make([]bool, len(shut.Model.Size))
	for _, t := range d.Surface.Triangles {
		for k := 0; k < 3 && (stitched[t[0]] || stitched[t[1]] || stitched[t[2]]); k++ {
			d.Surface.Seam[t[k]], shut.Surface.Seam[sewn[t[k]]] = true, true
		}
	}
	d.sewing = sewing{open: d.Form, shut: shut, sewn: sewn, slid: slid}
}

// Stitches counts those that hold its seams, and are not welded.
func (d *Deformable) Stitches() int {
	if d.Shut {
		return len(d.Seams.Layered)
	}
	return d.Seams.Count()
}

// Stitched reports whether there are any.
func (d *Deformable) Stitched() bool { return d.Stitches() > 0 }

// FormOf returns the body's welded form if it has one and that is asked for, and otherwise its open one.
func (d *Deformable) FormOf(shut bool) *Form {
	switch {
	case d.shut.Body == nil:
		return &d.Form
	case shut:
		return &d.shut
	}
	return &d.open
}

// Open returns the body's open form, with each vertex where it now is.
func (d *Deformable) Open() *constraint.Body {
	if d.Shut {
		x, v := d.X(), d.V()
		own := &state.State{Origin: d.State.Origin}
		for _, vertex := range d.sewn {
			own.X, own.V = append(own.X, x[vertex]), append(own.V, v[vertex])
		}
		d.open.State, d.open.First = own, 0
	}
	return &d.FormOf(false).Body.Body
}

// Present returns the number that a vertex of the open form now has.
func (d *Deformable) Present(vertex int32) int32 {
	if d.Shut {
		return d.sewn[vertex]
	}
	return vertex
}

// SetShut changes the body's form. [Deformable.Update] must follow.
func (d *Deformable) SetShut(shut bool) {
	if d.shut.Body == nil || shut == d.Shut {
		return
	}
	if shut {
		d.weld()
	} else {
		d.Open()
		d.Pins.Renumber(nil)
		d.Drag, d.pushes = constraint.Drag{}, d.pushes[:0]
	}
	filter := d.Surface.Filter
	d.Form, d.Shut, d.Stale, d.Pins.Fixed = *d.FormOf(shut), shut, true, nil
	d.Surface.Filter = filter
}

// weld puts each vertex of the welded form at the centre of mass of those that it joins, with their momentum.
func (d *Deformable) weld() {
	x, v, n := d.X(), d.V(), len(d.shut.Model.Size)
	own, masses := &state.State{Origin: d.State.Origin, X: make([]vec.Packed, n), V: make([]vec.Packed, n)}, make([]float64, n)
	for i, vertex := range d.sewn {
		if d.slid[i] && masses[vertex] > 0 {
			continue
		}
		share := float32(d.Model.Size[i] / (masses[vertex] + d.Model.Size[i]))
		own.X[vertex].Push(share, x[i].Sub(own.X[vertex]))
		own.V[vertex].Push(share, v[i].Sub(own.V[vertex]))
		if !d.slid[i] {
			masses[vertex] += d.Model.Size[i]
		}
	}
	d.shut.State, d.shut.First = own, 0
	d.Pins.Renumber(d.sewn)
	for k, vertex := range d.Drag.Point.V {
		d.Drag.Point.V[k] = d.sewn[vertex]
	}
	for i, p := range d.pushes {
		if p.vertex >= 0 {
			d.pushes[i].vertex = d.sewn[p.vertex]
		}
	}
}
