package meshio

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Clip is a recorded animation of a mesh. The clips of one file share working
// memory, so they must not be sampled from two goroutines at once.
type Clip struct {
	Name     string  // may be empty
	Duration float64 // s
	Cyclic   bool    // it ends as it starts

	motion       motion
	firstKey     float64 // s
	startsAtRest bool
}

// motion is a clip in the terms of its format.
type motion interface {
	// Pose writes the pose at a time, plus a part of the gap from the first pose to the last, a fraction of the way from the bind pose.
	Pose(seconds float64, gap, fraction float32, positions []mgl32.Vec3)
}

func newClip(name string, firstKey, duration float64, m motion, rest []mgl32.Vec3) *Clip {
	c := &Clip{Name: name, Duration: duration, motion: m, firstKey: firstKey}
	first, last := make([]mgl32.Vec3, len(rest)), make([]mgl32.Vec3, len(rest))
	c.Sample(0, first)
	c.Sample(duration, last)
	size := geo.BoundsOf(rest...).Size().Len()
	c.Cyclic, c.startsAtRest = within(first, last, 1e-3*size), within(first, rest, 1e-5*size)
	return c
}

func within(a, b []mgl32.Vec3, distance float32) bool {
	for i := range a {
		if a[i].Sub(b[i]).Len() > distance {
			return false
		}
	}
	return true
}

// Sample writes every vertex's position at a time in seconds. Outside the clip
// it holds the first or the last pose.
func (c *Clip) Sample(seconds float64, positions []mgl32.Vec3) {
	c.motion.Pose(max(0, min(seconds, c.Duration)), 0, 1, positions)
}

// Play returns the clip as a [geo.Fader] with no jumps, fit to move a collider.
// Over its first ease seconds it fades in from the bind pose, which is the mesh
// as it was read. The clip's clock runs meanwhile, so later times match the source.
//
// A loop runs from the first key to the last. Each lap starts where the one before
// ended, and plays on while what is left of that pose fades out in the same way.
func (c *Clip) Play(ease float64, loop bool) geo.Animation {
	return playback{clip: c, ease: ease, loop: loop && c.Duration > c.firstKey}
}

type playback struct {
	clip *Clip
	ease float64
	loop bool
}

func (p playback) Sample(seconds float64, positions []mgl32.Vec3) {
	part := fade(max(seconds, 0), p.ease)
	if p.clip.startsAtRest {
		part = 1
	}
	p.SampleFaded(seconds, part, positions)
}

func (p playback) SampleFaded(seconds float64, part float32, positions []mgl32.Vec3) {
	c := p.clip
	if !p.loop || seconds < c.Duration {
		c.motion.Pose(max(0, min(seconds, c.Duration)), 0, part, positions)
		return
	}
	lap := c.Duration - c.firstKey
	along := math.Mod(seconds-c.firstKey, lap)
	c.motion.Pose(c.firstKey+along, 1-fade(along, min(cmp.Or(p.ease, lap), lap)), part, positions)
}

// fade goes from 0 to 1 over a length of time, starting and ending at rest.
func fade(seconds, length float64) float32 {
	if seconds >= length {
		return 1
	}
	x := seconds / length
	return float32(x * x * (3 - 2*x))
}

// Clip finds a clip by its name or, failing that, by its number from 0.
func (f *File) Clip(key string) (*Clip, error) {
	choices := make([]string, len(f.Clips))
	for i, c := range f.Clips {
		if c.Name == key {
			return c, nil
		}
		choices[i] = fmt.Sprintf("%d %q", i, c.Name)
	}
	if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(f.Clips) {
		return f.Clips[i], nil
	}
	if len(choices) == 0 {
		return nil, fmt.Errorf("no clip %q: the file has no animation", key)
	}
	return nil, fmt.Errorf("no clip %q: the file has %s", key, strings.Join(choices, ", "))
}
