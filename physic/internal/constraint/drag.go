package constraint

import "github.com/drape/drape/internal/vec"

// Drag pulls a point of a body toward a target, as a mouse does. The zero value holds nothing.
type Drag struct {
	Point  Point // of the body's own vertices
	Target vec.V
}

// Constrain adds the pull on a body of some mass to a set, for a step of some seconds.
func (d *Drag) Constrain(b *Body, set *Set, mass, seconds float64) {
	if d.Point.Count == 0 {
		return
	}
	point := d.Point
	for k := range point.Count {
		point.V[k] += b.First
	}
	at := point.At(b.State.X)
	point.Drift = d.velocity(b.State.Origin.Add(at.V()), b.Model.Extent, seconds).Scale(-1).Pack()
	set.MaxDistances = append(set.MaxDistances, MaxDistance{Point: point, Anchor: at, MaxForce: float32(dragPull * mass), Give: float32(dragGive * b.Model.Spacing)})
}

// Kick returns the change of velocity, in some seconds, for a rigid body of some size that is held at a moving point.
func (d *Drag) Kick(at, velocity vec.V, size, seconds float64) vec.V {
	const gain = 0.2 // more overshoots, as the point also turns the body
	change := d.velocity(at, size, seconds).Sub(velocity)
	return change.Unit().Scale(min(gain*change.Len(), dragPull*seconds))
}

func (d *Drag) velocity(at vec.V, size, seconds float64) vec.V {
	way := d.Target.Sub(at)
	return way.Unit().Scale(min(way.Len()/max(seconds, dragResponse), dragSpeed*size))
}
