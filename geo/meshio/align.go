package meshio

import (
	"fmt"
	"math"

	"github.com/drape/drape/geo/meshio/internal/pointcache"
)

// FrameOptions say how recorded frames line up with their mesh and with the clock.
type FrameOptions struct {
	FPS   float64  // frames a second, unless the file gives times
	Start *float64 // s at which the first frame plays; nil takes a point cache's own, or 0
	Axes  Axes
}

// Axes say how the upward axis of recorded frames relates to their mesh's.
type Axes int

// The choices of axes.
const (
	FindAxes Axes = iota // turn the frames, with a warning, if the first then fits the mesh far better
	SameAxes
	ZUpFrames // for a mesh with Y up
	YUpFrames // for a mesh with Z up
)

// align turns the frames and moves them in time, and returns what the user may not expect.
func (o FrameOptions) align(name string, frames *pointcache.Frames) (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, name+": "+fmt.Sprintf(format, args...)) }
	turn, size := frames.Compare()
	if o.Axes != FindAxes {
		turn = map[Axes]float32{ZUpFrames: -1, YUpFrames: 1}[o.Axes]
	} else if turn != 0 {
		up := map[float32][2]string{-1: {"Z", "Y"}, 1: {"Y", "Z"}}[turn]
		warn("the cache seems to have %s up and its mesh %s up, so it is turned to match; cache_up settles it", up[0], up[1])
	}
	if turn != 0 {
		frames.Turn(turn)
	}
	const otherUnit = 2.5 // less than from inches to centimetres, and more than any pose
	if size > otherUnit || size < 1/otherUnit {
		warn("the first frame is %.3g times the size of the mesh: are they in different units?", size)
	}
	const usualStart = 1.5 // frames: programs count from 0 or 1
	if first := frames.Times[0]; o.Start != nil {
		frames.StartAt(*o.Start)
	} else if math.Abs(first*o.FPS) > usualStart {
		warn("the cache starts at frame %.6g, which is %.6g s; cache_start moves it", first*o.FPS, first)
	}
	return warnings
}
