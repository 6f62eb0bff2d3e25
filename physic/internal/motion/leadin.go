package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// LeadIn is the part of a pre-roll in which animations go from their rest pose to their first. The zero value is no pre-roll.
type LeadIn struct {
	From, To float64 // s, before 0
}

// Sample writes an animation's positions at a time, which may be in the pre-roll.
func (l *LeadIn) Sample(a geo.Animation, seconds float64, rest, positions []mgl32.Vec3) {
	if *l == (LeadIn{}) {
		a.Sample(max(seconds, 0), positions)
		return
	}
	x := float32(max(0, min(1, (seconds-l.From)/(l.To-l.From))))
	part := x * x * (3 - 2*x)
	if fader, fades := a.(geo.Fader); fades {
		fader.SampleFaded(max(seconds, 0), part, positions)
		return
	}
	a.Sample(max(seconds, 0), positions)
	for i := 0; part < 1 && i < len(rest); i++ {
		positions[i] = geo.Line{From: rest[i], To: positions[i]}.At(part)
	}
}
