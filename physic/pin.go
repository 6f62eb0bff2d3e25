package physic

import "github.com/go-gl/mathgl/mgl32"

// Pin holds some vertices of a body where they are when it is added, or moves
// them from there.
type Pin struct {
	Vertices []int32 // in the mesh's own order

	// Weight is how firmly the vertices are held. At 1, or left at 0, they are
	// fixed. In between, a vertex may stray up to (1 - weight) Reach from its place.
	Weight  float64
	Weights []float32 // for each of Vertices, multiplying Weight; nil means all 1
	Reach   float64   // m; 0 means a quarter of the body's size

	Keys    []Key   // motion about the centre of the vertices
	Follow  *Rigid  // a body whose surface carries the pin
	Release float64 // s at which the pin lets go; 0 means never
}

// Key is a pose at a time, as an offset from the start pose. Offsets are
// interpolated linearly, and hold before the first key and after the last.
type Key struct {
	Time      float64    // s
	Translate mgl32.Vec3 // m
	Rotate    mgl32.Vec3 // degrees about X, then Y, then Z; may pass 360
}

// KeyAt interpolates keys that are in order of time.
func KeyAt(keys []Key, seconds float64) Key {
	if len(keys) == 0 {
		return Key{Time: seconds}
	}
	before := keys[0]
	for _, after := range keys {
		if after.Time <= seconds {
			before = after
			continue
		}
		if after.Time > before.Time {
			t := float32((seconds - before.Time) / (after.Time - before.Time))
			before.Translate = before.Translate.Add(after.Translate.Sub(before.Translate).Mul(t))
			before.Rotate = before.Rotate.Add(after.Rotate.Sub(before.Rotate).Mul(t))
		}
		break
	}
	before.Time = seconds
	return before
}
