package physic

import (
	"cmp"
	"math"
	"slices"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/model"
)

// Measures are figures that take a pass over the whole world to find.
type Measures struct {
	StretchMean float64 // |l/l0 - 1| over cloth edges
	StretchP99  float64
	Kinetic     float64 // J
	Elastic     float64 // J
	Potential   float64 // J, from gravity
}

// Quantity names something that varies over a body.
type Quantity int

// The quantities that [World.Field] gives.
const (
	Strain Quantity = iota // the largest principal strain
	Stress                 // von Mises: N/m in cloth, Pa in a soft body
	Speed                  // m/s
	Mass                   // kg
)

// Measure returns the stretch and the energies of the present state.
func (w *World) Measure() (m Measures) {
	gravity, stretches := vec.From(w.settings.Gravity), w.scratch.stretches[:0]
	for _, d := range w.deformables {
		origin, v := d.State.Origin, d.V()
		x := w.scratch.widen(d)
		for i := range x {
			m.Kinetic += d.Mass(i) * v[i].V().Dot(v[i].V()) / 2
			m.Potential -= d.Mass(i) * gravity.Dot(origin.Add(x[i]))
		}
		for _, s := range d.Model.Springs {
			stretch := math.Abs(x[s.V[1]].Sub(x[s.V[0]]).Len()/s.Length - 1)
			m.StretchMean, stretches = m.StretchMean+stretch, append(stretches, float32(stretch))
		}
		m.Elastic += d.read(x, func(model.Reading) {})
	}
	for _, r := range w.rigids {
		if b := r.Motion; r.Free() {
			m.Kinetic += (r.Mass*b.Velocity.Dot(b.Velocity) + b.Spin.Dot(b.Inertia().Mul3x1(b.Spin))) / 2
			m.Potential -= r.Mass * gravity.Dot(vec.From64(b.Center))
		}
	}
	w.scratch.stretches = stretches
	if len(stretches) > 0 {
		slices.Sort(stretches)
		m.StretchMean, m.StretchP99 = m.StretchMean/float64(len(stretches)), float64(stretches[len(stretches)*99/100])
	}
	return m
}

// MostStretch returns the largest l/l0 - 1 of any edge of a cloth or of a soft body's boundary, or 0. It is cheap beside [World.Measure].
func (w *World) MostStretch() float64 {
	most := 1.0
	for _, d := range w.deformables {
		x, edges := d.X(), d.Surface.Edges
		if d.Model.Unshrunk != nil {
			edges = d.Model.Springs
		}
		for i := range edges {
			e := &edges[i]
			edge := x[e.V[1]].Sub(x[e.V[0]])
			if squared := float64(edge.Dot(edge)); squared > most*e.Length*e.Length {
				most = squared / (e.Length * e.Length)
			}
		}
	}
	return math.Sqrt(most) - 1
}

func (d *deformable) read(x []vec.V, visit func(model.Reading)) (energy float64) {
	return d.Model.Read(&d.Material, d.Limit(), x, visit)
}

// Field appends a quantity for each vertex of a cloth's Mesh or a soft body's Volume.
func (w *World) Field(body Body, quantity Quantity, values []float32) []float32 {
	d := w.deformable(body)
	if d == nil {
		return values
	}
	v := d.V()
	field := w.scratch.zeros(len(v)) // W is the weight of a mean
	switch quantity {
	case Speed:
		for i := range field {
			field[i].X = v[i].Len()
		}
	case Mass:
		for i := range field {
			field[i].X = float32(d.Mass(i))
		}
	case Strain, Stress:
		d.read(w.scratch.widen(d), func(r model.Reading) {
			value := r.Strain
			if quantity == Stress {
				value = r.Stress
			}
			for _, vertex := range r.Vertices {
				field[vertex].X += float32(value * r.Size)
				field[vertex].W += float32(r.Size)
			}
		})
	}
	for position := range int32(d.count) {
		values = append(values, 0)
		if vertex := d.vertexAt(position); vertex >= 0 {
			values[len(values)-1] = field[vertex].X / cmp.Or(field[vertex].W, 1)
		}
	}
	return values
}

// scratch is memory that a world reuses.
type scratch struct {
	packed    []vec.Packed
	wide      []vec.V
	stretches []float32
}

func (s *scratch) zeros(n int) []vec.Packed {
	s.packed = slices.Grow(s.packed[:0], n)[:n]
	clear(s.packed)
	return s.packed
}

// widen returns a body's positions, about its origin.
func (s *scratch) widen(d *deformable) []vec.V {
	x := d.X()
	s.wide = s.wide[:0]
	for _, p := range x {
		s.wide = append(s.wide, p.V())
	}
	return s.wide
}
