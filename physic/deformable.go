package physic

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/skin"
)

// deformable ties a [Cloth] or a [Soft] to the body that is simulated for it.
type deformable struct {
	*body.Deformable
	source   Body
	describe func() (description, error) // reads the source's editable fields
	pins     []Pin                       // a copy of those that the body has; nil before the first frame

	mesh       *geo.Mesh          // a cloth's Mesh or a soft body's Volume
	tidyUp     func([]mgl32.Vec3) // places the positions that have no vertex; may be nil
	drawn      *geo.Mesh          // a soft body's separate Mesh
	embeddings []skin.Embedding   // of drawn in mesh
	exact      *exactSurface
	warnings   []string

	placing  []mgl32.Vec3 // see place
	placeJob pool.Job
}

// description is what a frame reads from a cloth or a soft body.
type description struct {
	body.Properties
	pins   []Pin
	ignore []string
}

// sync honours the edits to the source since the last frame.
func (d *deformable) sync(w *World) error {
	wanted, err := d.describe()
	if err != nil {
		return err
	}
	if d.pins == nil || !slices.EqualFunc(d.pins, wanted.pins, samePin) {
		if err := d.repin(wanted.pins, w); err != nil {
			return err
		}
	}
	wanted.Method, wanted.Gravity = cmp.Or(wanted.Method, integrate.Method(w.settings.Solver.Method)), vec.From(w.settings.Gravity)
	d.Name = d.source.label()
	refiltered := d.Surface.Filter.Set(d.Name, wanted.ignore)
	d.Stale = d.Stale || refiltered
	d.Update(wanted.Properties, w.sim.Stats.Time)
	return nil
}

func (d *deformable) repin(wanted []Pin, w *World) error {
	copies, pins := make([]Pin, len(wanted)), make([]constraint.Pin, len(wanted))
	for i, p := range wanted {
		if err := p.check(len(d.Index)); err != nil {
			return err
		}
		p.Vertices, p.Weights, p.Keys = slices.Clone(p.Vertices), slices.Clone(p.Weights), slices.Clone(p.Keys)
		copies[i], pins[i] = p, d.resolve(&p)
		if r := w.rigid(p.Follow); r != nil {
			pins[i].Carrier = &r.Rigid
		} else if p.Follow != nil {
			return fmt.Errorf("a pin follows %q, which is not in the world", p.Follow.Name)
		}
	}
	d.pins, d.Disturbed = copies, true
	d.Pins.Replace(&d.Body.Body, &d.Seams, pins)
	return nil
}

// resolve puts a pin in terms of the body's vertices.
func (d *deformable) resolve(p *Pin) constraint.Pin {
	pin, seen := constraint.Pin{Keys: appendKeys(nil, p.Keys), Release: p.Release}, map[int32]bool{}
	for k, position := range p.Vertices {
		vertex, weight, slack := d.Index[position], p.weightOf(k), 0.0
		if vertex < 0 || weight == 0 || seen[vertex] {
			continue
		}
		if weight < fixedWeight {
			slack = (1 - weight) * cmp.Or(p.Reach, d.Model.Extent/4)
		}
		seen[vertex], pin.Vertices, pin.Slack = true, append(pin.Vertices, vertex), append(pin.Slack, slack)
	}
	return pin
}
