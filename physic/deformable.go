package physic

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/contact"
	"github.com/drape/drape/physic/internal/elastic"
	"github.com/drape/drape/physic/internal/embed"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/solver"
)

// deformable is a cloth or a soft body, as the world holds it. Its vertices are
// welded, and are in the solver's order.
type deformable struct {
	source   Body
	describe func() (description, error) // reads the source's editable fields
	mesh     *geo.Mesh                   // a cloth's Mesh or a soft body's Volume
	index    []int32                     // per position of mesh, its vertex, or -1
	tidyUp   func([]mgl32.Vec3)          // places the positions that have no vertex; may be nil
	skin     *geo.Mesh                   // a soft body's separate Mesh
	ties     []embed.Tie                 // of skin to mesh
	closed   bool
	warnings []string
	addedAt  float64 // s

	body    *solver.Body
	surface *contact.Surface
	exact   *exactSurface

	// The state is origin + x. Once the body is in an island, that holds it.
	island *island
	origin vec.V
	x, v   []vec.Packed

	description
	pins    pinSet
	tethers []tether
	seams   []seam
	weights []vec.Packed // per vertex, the force of gravity, and the inverse mass
	gravity vec.V        // that weights are for
	pushes  []push
	ruined  bool

	placing  []mgl32.Vec3 // see place
	placeJob pool.Job
}

// description is what a step reads from a cloth or a soft body.
type description struct {
	material         elastic.Material
	method           Method
	radius, friction float64
	self, tethered   bool
	wantedPins       []Pin
}

// reorder puts vertices in the solver's order. It returns them about a nearby
// origin, which keeps the precision of a body that is far from the world's.
func (d *deformable) reorder(positions []mgl32.Vec3, used []int32) (points []vec.V, renumber []int32) {
	points = make([]vec.V, len(used))
	for i, p := range used {
		points[i] = vec.From(positions[p])
	}
	d.origin = originFor(vec.BoxOf(points))
	renumber = slices.Repeat([]int32{-1}, len(positions))
	for vertex, i := range solver.Order(points) {
		renumber[used[i]] = int32(vertex)
	}
	d.x = make([]vec.Packed, len(used))
	for p, vertex := range renumber {
		if vertex >= 0 {
			points[vertex] = vec.From(positions[p]).Sub(d.origin)
			d.x[vertex] = points[vertex].Pack()
		}
	}
	return points, renumber
}

// originFor returns the world's origin if that is near a box, and otherwise the box's middle.
func originFor(box vec.Box) vec.V {
	if box.Center().Len() <= 2*box.Size().Len() {
		return vec.V{}
	}
	return vec.From(box.Center().Vec3())
}

func renumberTriangles(triangles [][3]int32, renumber []int32) [][3]int32 {
	result := make([][3]int32, 0, len(triangles))
	for _, t := range triangles {
		t = [3]int32{renumber[t[0]], renumber[t[1]], renumber[t[2]]}
		if min(t[0], t[1], t[2]) >= 0 {
			result = append(result, t)
		}
	}
	return result
}

// complete finishes a body whose vertices are in order.
func (d *deformable) complete(model *elastic.Model, triangles [][3]int32, velocity mgl32.Vec3) error {
	d.v = slices.Repeat([]vec.Packed{vec.From(velocity).Pack()}, len(d.x))
	d.body = solver.NewBody(model)
	d.surface = &contact.Surface{Kind: contact.Deformable, Rest: slices.Clone(d.x), Triangles: triangles, Spacing: model.Spacing}
	wanted, err := d.describe()
	for i := 0; err == nil && i < len(wanted.wantedPins); i++ {
		err = wanted.wantedPins[i].check(len(d.index))
	}
	d.body.Material, d.surface.Self = wanted.material, wanted.self
	return err
}

func (d *deformable) state() (origin vec.V, x, v []vec.Packed) {
	if d.island == nil {
		return d.origin, d.x, d.v
	}
	return d.island.origin, d.body.Of(d.island.system.X), d.body.Of(d.island.system.V)
}

func (d *deformable) position(vertex int32) vec.V {
	origin, x, _ := d.state()
	return origin.Add(x[vertex].V())
}

// leaveIsland takes the state back.
func (d *deformable) leaveIsland() {
	origin, x, v := d.state()
	d.island, d.origin, d.x, d.v = nil, origin, slices.Clone(x), slices.Clone(v)
}

// sync honours the edits to the source since the last frame.
func (d *deformable) sync(w *World) error {
	wanted, err := d.describe()
	if err != nil {
		return err
	}
	refixed, err := d.pins.sync(d, wanted.wantedPins, w)
	if err != nil {
		return err
	}
	if wanted.method == "" {
		wanted.method = w.settings.Solver.Method
	}
	w.regroup = w.regroup || wanted.method != d.method
	if refixed {
		d.body.Hold(d.pins.fixed)
	}
	if refixed || wanted.tethered != d.tethered {
		d.tie(wanted.tethered)
	}
	if gravity := vec.From(w.settings.Gravity); refixed || gravity != d.gravity || wanted.material.Density != d.material.Density {
		d.weigh(gravity, wanted.material.Density)
	}
	_, x, _ := d.state()
	d.ruined = d.body.Model.Inverted(x, d.ruined)
	if d.ruined {
		wanted.material.Mu, wanted.material.Lambda = limpness*wanted.material.Mu, limpness*wanted.material.Lambda
	}
	d.description = wanted
	d.body.SetMaterial(wanted.material)
	self := wanted.self && !d.ruined
	w.regroup = w.regroup || self && !d.surface.Self // so that tangles made meanwhile are found
	d.surface.Radius, d.surface.Friction, d.surface.Self = wanted.radius, wanted.friction, self
	return nil
}

func (d *deformable) weigh(gravity vec.V, density float64) {
	d.gravity, d.weights = gravity, slices.Grow(d.weights[:0], len(d.pins.fixed))
	for i, size := range d.body.Model.Size {
		weight := gravity.Scale(density * size).Pack()
		if !d.pins.fixed[i] {
			weight.W = float32(1 / (density * size))
		}
		d.weights = append(d.weights, weight)
	}
}

func (d *deformable) mass() float64 { return d.body.Material.Density * d.body.Model.Total }
