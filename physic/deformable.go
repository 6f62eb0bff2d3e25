package physic

import (
	"cmp"
	"errors"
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

	garment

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
	if d.pins == nil {
		d.skin.start(d, &w.sim)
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
		if err := p.check(len(d.mesh.Positions)); err != nil {
			return err
		}
		if p.Skinned && d.skin == nil {
			return errors.New("a pin follows the skin, but it has no skin animation")
		}
		if p.Backstop != nil {
			p.Backstop = new(*p.Backstop)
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
	d.Pins.Replace(d.Open(), &d.Seams, pins)
	d.skin.hold(d)
	return nil
}

// resolve puts a pin in terms of the vertices of the body's open form. A
// vertex that stands for several positions takes the weight of the first, or on a proxy, of the nearest.
func (d *deformable) resolve(p *Pin) constraint.Pin {
	pin := constraint.Pin{Keys: appendKeys(nil, p.Keys), Release: p.Release, Grab: p.Grab, Skinned: p.Skinned, Backstop: p.backstop()}
	index, seen := d.FormOf(false).Index, map[int32]bool{}
	add := func(position int32, weight float64, place *mgl32.Vec3) {
		vertex, slack := index[d.simulated(position)], 0.0
		if vertex < 0 || weight == 0 || seen[vertex] {
			return
		}
		if weight < fixedWeight {
			slack = (1 - weight) * cmp.Or(p.Reach, cmp.Or(d.extent, d.Model.Extent)/4)
		}
		if place != nil {
			pin.Lags = append(pin.Lags, make([]vec.V, len(pin.Vertices)-len(pin.Lags))...)
			pin.Lags = append(pin.Lags, d.Position(d.Present(vertex)).Sub(vec.From(*place)))
		}
		seen[vertex], pin.Vertices, pin.Slack = true, append(pin.Vertices, vertex), append(pin.Slack, slack)
	}
	for _, k := range d.nearestFirst(p.Vertices) {
		ends, loose := d.loose[p.Vertices[k]]
		for i := range ends {
			add(ends[i].onto, p.weightOf(k), &ends[i].place)
		}
		if !loose {
			add(p.Vertices[k], p.weightOf(k), nil)
		}
	}
	if pin.Lags != nil {
		pin.Lags = append(pin.Lags, make([]vec.V, len(pin.Vertices)-len(pin.Lags))...)
	}
	return pin
}

// nearestFirst orders the places in a list of positions by how near each is to the vertex that stands for it.
func (d *deformable) nearestFirst(positions []int32) []int {
	order := make([]int, len(positions))
	for k := range order {
		order[k] = k
	}
	if d.proxy != nil {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(d.proxy.Miss[positions[a]], d.proxy.Miss[positions[b]]) })
	}
	return order
}
