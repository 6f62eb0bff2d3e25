package meshio

import (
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
	start        float64 // s for which the first pose holds; a loop leaves them out
	startsAtRest bool
}

// motion is a clip in the terms of its format.
type motion interface {
	// Blend writes the pose that lies a fraction of the way from the one at a
	// time to the one at another. A negative first time is the bind pose.
	Blend(from, to float64, fraction float32, positions []mgl32.Vec3)
}

const bindPose = -1

func newClip(name string, duration float64, m motion, rest []mgl32.Vec3) *Clip {
	c := &Clip{Name: name, Duration: duration, motion: m}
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
	c.motion.Blend(bindPose, max(0, min(seconds, c.Duration)), 1, positions)
}

// Play returns the clip as an animation with no jumps, fit to move a collider.
// Over its first ease seconds it fades in from the bind pose, which is the mesh
// as it was read. The clip's clock runs meanwhile, so later times match the
// source. A looped clip that is not cyclic fades from its end in the same way.
func (c *Clip) Play(ease float64, loop bool) geo.Animation {
	return playback{clip: c, ease: ease, loop: loop && c.Duration > c.start}
}

type playback struct {
	clip *Clip
	ease float64
	loop bool
}

func (p playback) Sample(seconds float64, positions []mgl32.Vec3) {
	c := p.clip
	seconds = max(seconds, 0)
	from, to, fraction := float64(bindPose), min(seconds, c.Duration), fade(seconds, p.ease)
	if c.startsAtRest {
		fraction = 1
	}
	if p.loop && c.Cyclic {
		to = c.wrap(seconds)
	} else if p.loop {
		ease := min(p.ease, c.Duration-c.start)
		to = c.wrap(seconds)
		if seconds >= c.Duration {
			from, fraction = c.Duration, fade(to-c.start, ease)
		} else if !c.startsAtRest {
			fraction = fade(to, ease)
		}
	}
	c.motion.Blend(from, to, fraction, positions)
}

// wrap returns the time in the first lap of a loop that stands for a later one.
func (c *Clip) wrap(seconds float64) float64 {
	if seconds < c.Duration {
		return seconds
	}
	return c.start + math.Mod(seconds-c.start, c.Duration-c.start)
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
