package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo/meshio/internal/affine"
	"github.com/drape/drape/geo/meshio/internal/input"
)

// Clip is one animation. The clips of a file share working memory.
type Clip struct {
	Name               string
	FirstKey, Duration float64 // s

	rig      *rig
	tracks   []track
	borrowed *borrowing // in place of tracks
	scratch  []float32  // two values of the widest track
}

// track is the keys of one property of one node.
type track struct {
	node          int
	path          string
	interpolation string
	times         []float32
	values        *array[float32]
	elements      int // in one value: 1, or the number of morph targets
}

// Interpolations other than the linear default.
const (
	step  = "STEP"
	cubic = "CUBICSPLINE"
)

func (r *reader) readClip(a animation, g *rig) (*Clip, error) {
	c := &Clip{Name: a.Name, rig: g}
	for i, ch := range a.Channels {
		ch.Target.Node, ch.Target.Path = ch.target()
		kind := map[string]string{"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3", "weights": "SCALAR"}[ch.Target.Path]
		if ch.Target.Node == nil || kind == "" { // an extension's target
			continue
		}
		t, err := r.readTrack(a, ch, kind, g)
		if err != nil {
			return nil, fmt.Errorf("channel %d: %w", i, err)
		}
		c.Duration = max(c.Duration, float64(t.times[len(t.times)-1]))
		if t.elements > 0 {
			c.tracks = append(c.tracks, t)
			c.scratch = slices.Grow(c.scratch, 2*t.elements*t.values.width)
		}
	}
	c.FirstKey = firstKey(c.tracks)
	// Every clip is about to be sampled, to see whether it is cyclic.
	const verticesPerNode = 16 // at about the same cost
	return c, r.spend(len(g.parents) + g.vertices/verticesPerNode)
}

func (r *reader) readTrack(a animation, ch channel, kind string, g *rig) (track, error) {
	t := track{node: int(*ch.Target.Node), path: ch.Target.Path, elements: 1}
	if _, err := item(g.parents, *ch.Target.Node, "node"); err != nil {
		return t, err
	}
	s, err := item(a.Samplers, ch.Sampler, "sampler")
	if err != nil {
		return t, err
	}
	t.interpolation = s.Interpolation
	if !slices.Contains([]string{"", "LINEAR", step, cubic}, s.Interpolation) {
		return t, fmt.Errorf("unknown interpolation %s", input.Quote(s.Interpolation))
	}
	t.times, err = r.keyTimes(s.Input)
	if err != nil {
		return t, err
	}
	t.values, err = r.floats(s.Output, kind)
	if err != nil {
		return t, err
	}
	if t.path == "weights" { // none for a node outside the scene
		t.elements = len(g.weights(&g.still, t.node))
	}
	want := len(t.times) * t.elements
	if t.interpolation == cubic {
		want *= 3
	}
	if t.elements > 0 && t.values.count != want {
		return t, fmt.Errorf("%d keys need %d values, and there are %d", len(t.times), want, t.values.count)
	}
	return t, r.spend(2 * t.elements)
}

func (r *reader) keyTimes(index integer) ([]float32, error) {
	times, err := r.denseFloats(index, "SCALAR")
	if err != nil {
		return nil, err
	}
	if !times.sorted {
		times.sorted = slices.IsSorted(times.dense)
		if times.count == 0 || !times.sorted {
			return nil, errors.New("the times of its keys are missing or out of order")
		}
	}
	return times.dense, nil
}

// firstKey returns the time at which motion starts. A lone key holds at all times, so it does not count.
func firstKey(tracks []track) float64 {
	first := math.Inf(1)
	for _, t := range tracks {
		if len(t.times) > 1 {
			first = min(first, float64(t.times[0]))
		}
	}
	if math.IsInf(first, 1) {
		return 0
	}
	return max(first, 0)
}

// Pose writes the pose at a time, plus a part of the gap from the first pose to the last, a fraction of the way from the bind pose.
func (c *Clip) Pose(seconds float64, gap, fraction float32, positions []mgl32.Vec3) {
	g := c.rig
	if gap > 0 {
		c.pose(&g.to, 0)
		c.pose(&g.from, c.Duration)
		g.from.subtract(&g.to)
	}
	c.pose(&g.to, seconds)
	if gap > 0 {
		g.to.add(&g.from, gap)
	}
	if fraction == 1 {
		g.deform(&g.to, positions)
		return
	}
	g.from.set(&g.bind)
	g.from.moveTowards(&g.to, fraction)
	g.deform(&g.from, positions)
}

func (c *Clip) pose(p *pose, seconds float64) {
	if c.borrowed != nil {
		c.borrowed.pose(p, c.rig, seconds)
		return
	}
	p.set(&c.rig.still)
	for i := range c.tracks {
		t := &c.tracks[i]
		value, node := t.sample(seconds, c.scratch), &p.nodes[t.node]
		switch t.path {
		case "translation":
			node.translation = affine.Widen(mgl32.Vec3(value))
		case "rotation":
			node.rotation = quaternion(value)
		case "scale":
			node.scale = affine.Widen(mgl32.Vec3(value))
		default:
			copy(c.rig.weights(p, t.node), value)
		}
	}
}

func quaternion(xyzw []float32) mgl64.Quat {
	return mgl64.Quat{V: affine.Widen(mgl32.Vec3(xyzw)), W: float64(xyzw[3])}.Normalize()
}
