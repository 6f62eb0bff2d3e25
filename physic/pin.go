package physic

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic/internal/motion"
)

// Pin holds some vertices of a body where they are when it is added, or moves
// them from there.
type Pin struct {
	Vertices []int32 // in the mesh's own order

	// Weight is how firmly the vertices are held. At 1, or left at 0, they are
	// fixed. In between, a vertex may stray up to (1 - weight) Reach from its place.
	// So it cannot fade to nothing, as Fade can.
	Weight  float64
	Weights []float32 // for each of Vertices, multiplying Weight; nil means all 1
	Reach   float64   // m; 0 means a quarter of the body's size

	// Fade loosens the pin smoothly, from 0, which leaves it as it is, to 1, at which it holds nothing. Its vertices may stray
	// Fade / (1 - Fade) Reach further. It keeps their places, so it can fade in again, and is cheap to change in every frame.
	Fade float64

	Keys    []Key   // motion about the centre of the vertices
	Follow  *Rigid  // a body whose surface carries the pin
	Release float64 // s at which the pin lets go; 0 means never
	Grab    float64 // s at which it takes hold, wherever its vertices then are; 0 means from the start

	// Skinned says that the cloth's Skin carries the pin. Faces that such pins fix for
	// good when the cloth is added are left out of the simulation, and collide with nothing.
	Skinned bool
	// Backstop is the m that a vertex which may stray can sink behind its place, against the mesh's normal. Nil means no limit.
	Backstop *float64
}

// Key is a pose at a time, as an offset from the start pose. Offsets are
// interpolated linearly, and hold before the first key and after the last.
type Key struct {
	Time      float64    // s
	Translate mgl32.Vec3 // m
	Rotate    mgl32.Vec3 // degrees about X, then Y, then Z; may pass 360
}

// KeyAt interpolates keys that are in order of time.
func KeyAt(keys []Key, seconds float64) Key { return motion.KeyAt(keys, seconds) }

func appendKeys(to []motion.Key, keys []Key) []motion.Key {
	for _, key := range keys {
		to = append(to, key)
	}
	return to
}

func clonePins(pins []Pin) []Pin {
	copies := make([]Pin, len(pins))
	for i, p := range pins {
		if p.Backstop != nil {
			p.Backstop = new(*p.Backstop)
		}
		p.Vertices, p.Weights, p.Keys = slices.Clone(p.Vertices), slices.Clone(p.Weights), slices.Clone(p.Keys)
		copies[i] = p
	}
	return copies
}

func samePins(a, b []Pin) bool {
	same := len(a) == len(b)
	for i := 0; i < len(a) && same; i++ {
		same = samePin(&a[i], &b[i])
	}
	return same
}

// samePin leaves Fade out.
func samePin(a, b *Pin) bool {
	return a.Weight == b.Weight && a.Reach == b.Reach && a.Follow == b.Follow && a.Release == b.Release &&
		a.Grab == b.Grab && a.Skinned == b.Skinned && a.backstop() == b.backstop() &&
		slices.Equal(a.Vertices, b.Vertices) && slices.Equal(a.Weights, b.Weights) && slices.Equal(a.Keys, b.Keys)
}

func (p *Pin) backstop() float64 {
	if p.Backstop == nil {
		return math.Inf(1)
	}
	return *p.Backstop
}

func (p *Pin) weightOf(k int) float64 {
	weight := p.Weight
	if weight == 0 {
		weight = 1
	}
	if p.Weights != nil {
		weight *= float64(p.Weights[k])
	}
	return weight
}
