package physic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/rigid"
	"github.com/drape/drape/physic/internal/state"
)

// deformable ties a [Cloth] or a [Soft] to the body that is simulated for it.
type deformable struct {
	*body.Deformable
	source   Body
	describe func() (description, error) // reads the source's editable fields
	pins     []Pin                       // a copy of those that the body has; nil before the first frame

	carriers []*rigidBody // per pin, what it followed when it was made; may be nil
	wearer   *Rigid       // may be nil

	outlet
	sources  []int32            // for each vertex of the open form, in any order, a position of the simulated mesh
	tidyUp   func([]mgl32.Vec3) // places the positions that have no vertex; may be nil
	exact    *exactSurface
	warnings []string

	garment

	placing  []mgl32.Vec3 // see place
	placeJob pool.Job
}

// description is what a frame reads from a cloth or a soft body.
type description struct {
	body.Properties
	pins   []Pin
	filter rigid.Filter
	policy body.Policy
	wearer Wearer
}

// sync honours the edits to the source since the last frame.
func (d *deformable) sync(w *World) error {
	wanted, err := d.describe()
	if err == nil {
		err = d.fits()
	}
	if err != nil {
		return err
	}
	if d.pins == nil {
		if err := d.skin.start(d, &w.sim); err != nil {
			return err
		}
	}
	d.skin.aim(&w.clock)
	if d.pins == nil || !samePins(d.pins, wanted.pins) || d.carrierReturned(w) {
		if err := d.repin(wanted.pins, w); err != nil {
			return err
		}
	}
	if err := d.fade(wanted.pins); err != nil {
		return err
	}
	d.wearer, d.Wearer = wanted.wearer.Body, body.Wearer{Linear: wanted.wearer.Linear, Angular: wanted.wearer.Angular}
	if d.wearer != nil && w.rigid(d.wearer) != nil {
		d.Wearer.Body = &w.rigid(d.wearer).Rigid
	}
	d.SetPolicy(wanted.policy)
	wanted.Method, wanted.Gravity = cmp.Or(wanted.Method, integrate.Method(w.settings.Solver.Method)), vec.From(w.settings.Gravity)
	d.Name = d.source.label()
	refiltered := d.Surface.Filter.Set(wanted.filter)
	d.Stale = d.Stale || refiltered
	d.Update(wanted.Properties, w.sim.Stats.Time)
	return nil
}

func (d *deformable) repin(wanted []Pin, w *World) error {
	copies, pins, carriers := clonePins(wanted), make([]constraint.Pin, len(wanted)), make([]*rigidBody, len(wanted))
	for i, p := range copies {
		if err := p.check(d.count); err != nil {
			return err
		}
		if p.Skinned && d.skin == nil {
			return errors.New("a pin follows the skin, but it has no skin animation")
		}
		copies[i].Fade, pins[i], carriers[i] = 0, d.resolve(&p), w.rigid(p.Follow)
		if left := slices.IndexFunc(d.pins, func(old Pin) bool { return old.Follow == p.Follow }); carriers[i] == nil && left >= 0 {
			carriers[i] = d.carriers[left] // it has left the world, and the pin has let go
		}
		if carriers[i] != nil {
			pins[i].Carrier = &carriers[i].Rigid
		} else if p.Follow != nil {
			return fmt.Errorf("a pin follows %q, which is not in the world", p.Follow.Name)
		}
	}
	d.pins, d.carriers, d.Disturbed = copies, carriers, true
	d.Pins.Replace(d.Open(), &d.Seams, pins)
	d.skin.hold(d)
	return nil
}

// carrierReturned reports whether a body that some pin follows has been removed and added again.
func (d *deformable) carrierReturned(w *World) bool {
	return slices.ContainsFunc(d.carriers, func(r *rigidBody) bool { return r != nil && r.Gone && w.rigid(r.source) != nil })
}

// fade honours the pins' Fade, which needs nothing to be made again.
func (d *deformable) fade(wanted []Pin) error {
	for i := range d.pins {
		p, fade := &d.pins[i], wanted[i].Fade
		if fade == p.Fade {
			continue
		}
		if err := within("a pin's fade", fade, 0, 1); err != nil {
			return err
		}
		unfixed := (fade == 0) != (p.Fade == 0)
		p.Fade, d.Disturbed = fade, true
		d.Pins.Loosen(i, fade/(1-fade)*d.reachOf(p))
		if unfixed {
			d.skin.hold(d)
		}
	}
	return nil
}

func (d *deformable) reachOf(p *Pin) float64 {
	return cmp.Or(p.Reach, cmp.Or(d.extent, d.Model.Extent)/4)
}

// putAt puts a body that has not been stepped at some positions of the user's mesh.
func (d *deformable) putAt(positions []mgl32.Vec3) {
	if d.proxy != nil {
		simulated := make([]mgl32.Vec3, len(d.Index))
		d.proxy.Up.Place(simulated, positions, pool.New(1))
		positions = simulated
	}
	box, x := vec.BoxAt(positions), d.X()
	d.State.Origin = state.OriginFor(box)
	for _, position := range d.sources {
		x[d.Index[position]] = vec.At(&positions[position]).Sub(d.State.Origin).Pack()
	}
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
			slack = (1 - weight) * d.reachOf(p)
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
