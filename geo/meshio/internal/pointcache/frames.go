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

// Pose writes the pose at a time, plus a part of the gap from the first pose to the last, a fraction of the way from the rest pose.
func (f *Frames) Pose(seconds float64, gap, fraction float32, positions []mgl32.Vec3) {
	before, after, along := f.around(seconds)
	for i := range before {
		positions[i] = lerp(before[i], after[i], along)
	}
	first, last := f.Poses[0], f.Poses[len(f.Poses)-1]
	for i := 0; gap > 0 && i < len(first); i++ {
		positions[i] = positions[i].Add(last[i].Sub(first[i]).Mul(gap))
	}
	for i := 0; fraction < 1 && i < len(f.Rest); i++ {
		positions[i] = lerp(f.Rest[i], positions[i], fraction)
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
