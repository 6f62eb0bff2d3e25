package body

import (
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/pool"
)

// push is a force on a vertex, or shared by mass over the whole body if that is negative.
type push struct {
	vertex int32
	force  vec.V
}

func (d *Deformable) weigh(gravity vec.V, density float64) {
	d.weights = slices.Grow(d.weights[:0], len(d.Model.Size))
	for i, size := range d.Model.Size {
		weight := gravity.Scale(density * size).Pack()
		if !d.Pins.Fixed[i] {
			weight.W = float32(1 / (density * size))
		}
		d.weights = append(d.weights, weight)
	}
}

// Weigh sets the state's load to the body's weight.
func (d *Deformable) Weigh(workers *pool.Pool) { workers.Copy(d.Of(d.State.Load), d.weights) }

// Load sets the forces from outside at a time, to be held for some seconds. Scratch has room for each vertex.
func (d *Deformable) Load(around *air.Air, weightless bool, now, held float64, scratch []vec.Packed) {
	load, v := d.Of(d.State.Load), d.V()
	switch {
	case d.Collapsed:
		d.pullToRest(load, held)
	case weightless || d.Seams.Sewing(now):
		for i := range load {
			load[i] = vec.Packed{W: load[i].W}
			load[i].Push(float32(-d.Mass(i)*oilDrag/(1+oilDrag*held)), v[i])
		}
	default:
		if d.AirRate(around, 1) > 0 {
			around.Blow(&d.Body.Body, &d.Unfelt, d.Surface.Triangles, d.Closed, scratch[:len(load)], now, held)
		}
		for _, p := range d.pushes {
			d.share(p, func(i int, force vec.V) { load[i].Push(1, force.Pack()) })
		}
	}
}

// AirRate returns how fast air at some speed changes the body's own, in 1/s. It does not act on solids.
func (d *Deformable) AirRate(around *air.Air, speed float64) float64 {
	if len(d.Model.Triangles) == 0 {
		return 0
	}
	return around.Rate(speed, d.Asked.Density)
}

// Push gives a vertex an impulse now, and a force through the next frame. Vertex -1 is the whole body.
func (d *Deformable) Push(vertex int32, force, impulse vec.V) {
	if force != (vec.V{}) {
		d.pushes = append(d.pushes, push{vertex, force})
	}
	v := d.V()
	d.Disturbed = true
	d.share(push{vertex, impulse}, func(i int, impulse vec.V) { v[i].Push(float32(1/d.Mass(i)), impulse.Pack()) })
}

// PushNear shares a push among the vertices within a radius of a point, by their mass and their nearness. It reports whether there are any.
func (d *Deformable) PushNear(point vec.V, radius float64, force, impulse vec.V) bool {
	weight := func(vertex int) float64 {
		near := max(0, 1-d.Position(int32(vertex)).Sub(point).LenSquared()/(radius*radius))
		return d.Model.Size[vertex] * near * near
	}
	total := 0.0
	for vertex := range d.Model.Size {
		total += weight(vertex)
	}
	for vertex := 0; vertex < len(d.Model.Size) && total > 0; vertex++ {
		if share := weight(vertex) / total; share > 0 {
			d.Push(int32(vertex), force.Scale(share), impulse.Scale(share))
		}
	}
	return total > 0
}

// EndFrame drops the forces that were for one frame.
func (d *Deformable) EndFrame() { d.pushes = d.pushes[:0] }

func (d *Deformable) share(p push, give func(vertex int, part vec.V)) {
	if p.vertex >= 0 {
		give(int(p.vertex), p.force)
		return
	}
	for i, size := range d.Model.Size {
		give(i, p.force.Scale(size/d.Model.Total))
	}
}

// Pushed returns the total of the forces applied for the next frame, in N.
func (d *Deformable) Pushed() (total float64) {
	for _, p := range d.pushes {
		total += p.force.Len()
	}
	return total
}

// Sail reports whether the body's pressure pushes it from outside, since it has an open border.
func (d *Deformable) Sail() bool { return d.Material.Pressure != 0 && !d.Closed && !d.sealed }
