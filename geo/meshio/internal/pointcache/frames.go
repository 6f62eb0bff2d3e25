package pointcache

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Frames is an animation held as whole poses, joined by straight lines.
type Frames struct {
	Rest  []mgl32.Vec3
	Poses [][]mgl32.Vec3
	Times []float64 // s, rising; the first pose holds until the first
}

// Duration returns the time of the last pose.
func (f *Frames) Duration() float64 { return max(f.Times[len(f.Times)-1], 0) }

// StartAt moves the poses in time, so that the first falls at a given one.
func (f *Frames) StartAt(seconds float64) {
	first := f.Times[0]
	for i, time := range f.Times {
		f.Times[i] = seconds + (time - first)
	}
}

// Blend writes the pose that lies a fraction of the way from the one at a time
// to the one at another. A negative first time is the rest pose.
func (f *Frames) Blend(from, to float64, fraction float32, positions []mgl32.Vec3) {
	before, after, along := f.around(to)
	for i := range before {
		positions[i] = lerp(before[i], after[i], along)
	}
	if fraction == 1 {
		return
	}
	before, after, along = f.Rest, f.Rest, 0
	if from >= 0 {
		before, after, along = f.around(from)
	}
	for i := range before {
		positions[i] = lerp(lerp(before[i], after[i], along), positions[i], fraction)
	}
}

func (f *Frames) around(seconds float64) (before, after []mgl32.Vec3, along float32) {
	next, exact := slices.BinarySearch(f.Times, seconds)
	if exact || next == 0 || next == len(f.Times) {
		pose := f.Poses[min(next, len(f.Poses)-1)]
		return pose, pose, 0
	}
	return f.Poses[next-1], f.Poses[next], float32((seconds - f.Times[next-1]) / (f.Times[next] - f.Times[next-1]))
}

func lerp(a, b mgl32.Vec3, t float32) mgl32.Vec3 {
	return mgl32.Vec3{a[0] + t*(b[0]-a[0]), a[1] + t*(b[1]-a[1]), a[2] + t*(b[2]-a[2])}
}
