package island

import (
	"math"
	"slices"

	"github.com/drape/drape/physic/internal/constraint"
	"github.com/drape/drape/physic/internal/integrate"
	"github.com/drape/drape/physic/internal/motion"
)

// adrift reports whether nothing holds the island's bodies, and they have inner forces that do not quite
// cancel. Pressure is missing from the gaps in seams, and friction across a thickness has a couple.
func (is *island) adrift() bool {
	set := &is.system.Set
	return len(set.Contacts)+len(set.MaxDistances) > 0 && is.method != integrate.ClassicMethod &&
		!slices.ContainsFunc(is.members, func(m *member) bool { return m.Pinned() || m.Sail() }) &&
		!slices.ContainsFunc(set.Contacts, func(c constraint.Contact) bool { return c.Anchored() }) &&
		!slices.ContainsFunc(set.MaxDistances, func(d constraint.MaxDistance) bool { return d.Anchored() })
}

// advanceAdrift solves a span, and then gives the bodies just the momentum that their loads explain.
func (is *island) advanceAdrift(span integrate.Span) {
	s := &is.system
	var due, rates, got motion.Momentum
	for i, load := range s.Load {
		due.Add(1/float64(load.W), s.X[i].V(), s.V[i].V())
		rates.Add(1/float64(load.W), s.X[i].V(), load.V().Scale(float64(load.W)))
	}
	for range span.Substeps {
		due.Coast(&rates, span.H, math.Exp(-s.Drag*span.H))
	}
	is.stepper.Advance(span)
	for i, load := range s.Load {
		got.Add(1/float64(load.W), s.X[i].V(), s.V[i].V())
	}
	missing, shift := got.Toward(&due), due.Center().Sub(got.Center()).Pack()
	for i := range s.X {
		s.X[i], s.V[i] = s.X[i].Add(shift), s.V[i].Add(missing.At(s.X[i].V()).Pack())
	}
}
