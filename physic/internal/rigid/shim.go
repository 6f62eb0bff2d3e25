package rigid

import "github.com/drape/drape/internal/vec"

// Shim keeps two bodies apart at one place, for something that lies between them.
type Shim struct {
	A, B     int32   // in the order that they were added
	At       vec.V   // on A's surface
	Outward  vec.V   // A's normal there
	Normal   vec.V   // from B toward A
	Gap      float64 // m that they may still close
	Friction float64
	Flow     vec.V // m/s, over B, of what A rubs on
}

// placeShims fixes the shims to their bodies, as contacts.
func (w *World) placeShims() {
	w.shimmed = w.shimmed[:0]
	for _, s := range w.Shims {
		a, b := w.bodies[s.A], w.bodies[s.B]
		core := s.At.Plus(-a.shape.radius, s.Outward)
		w.shimmed = append(w.shimmed, contact{
			onA: a.frame.toLocal(core), onB: b.frame.toLocal(core.Plus(-(s.Gap + a.shape.radius + b.shape.radius), s.Normal)),
			normal: b.frame.rotation.TransposeTimes(s.Normal), flow: s.Flow,
		})
	}
}

// contactOf returns a row's contact. The shims' rows come last.
func (w *World) contactOf(row int) *contact {
	if row < len(w.contacts) {
		return &w.contacts[row]
	}
	return &w.shimmed[row-len(w.contacts)]
}

// ShimLoad returns the force, in N, that a range of the last step's shims carried at its end.
func (w *World) ShimLoad(first, end int) (load float64) {
	for i := first; i < end; i++ {
		load += w.shimmed[i].load
	}
	return load
}
