package physic

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic/internal/motion"
)

// Live is an animation that a program poses from frame to frame, as a game does. It may be a [Rigid]'s Animation or a
// [Cloth]'s Skin, and several bodies may share it. Each frame sweeps from the last pose to the present one.
type Live struct {
	rest, posed []mgl32.Vec3
	influences  []Influence
	joints      int // one more than the highest that has some weight
}

// Influence is the joints that move one vertex. Its weights are scaled to add up to 1.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

// NewLive returns an animation of some vertices, in their bind pose. Influences are per vertex, and may be nil if [Live.SetJoints] is not wanted.
func NewLive(rest []mgl32.Vec3, influences []Influence) (*Live, error) {
	l := &Live{rest: slices.Clone(rest), posed: make([]mgl32.Vec3, len(rest)), influences: slices.Clone(influences)}
	if influences != nil && len(influences) != len(rest) {
		return nil, fmt.Errorf("there are %d influences for %d vertices", len(influences), len(rest))
	}
	for v, in := range influences {
		sum := in.Weights[0] + in.Weights[1] + in.Weights[2] + in.Weights[3]
		if !(sum > 0 && sum < huge && slices.Min(in.Weights[:]) >= 0) {
			return nil, fmt.Errorf("vertex %d has the weights %v; none may be negative, and some must be above 0", v, in.Weights)
		}
		for k, weight := range in.Weights {
			l.influences[v].Weights[k] = weight / sum
			if weight > 0 {
				l.joints = max(l.joints, int(in.Joints[k])+1)
			}
		}
	}
	if err := l.SetVertices(rest); err != nil {
		return nil, err
	}
	return l, nil
}

// SetVertices copies a pose. After an error the last one stands.
func (l *Live) SetVertices(positions []mgl32.Vec3) error {
	if len(positions) != len(l.posed) {
		return fmt.Errorf("the pose has %d vertices, and the animation %d", len(positions), len(l.posed))
	}
	for _, p := range positions {
		if err := finite("a vertex of the pose", p); err != nil {
			return err
		}
	}
	copy(l.posed, positions)
	return nil
}

// SetJoints poses the vertices by linear blend skinning. Each matrix takes the bind pose to the present
// one: it is the joint's transform times its inverse bind matrix. After an error the last pose stands.
func (l *Live) SetJoints(matrices []mgl32.Mat4) error {
	if l.influences == nil || len(matrices) < l.joints {
		return fmt.Errorf("there are %d matrices, for an animation with %d joints", len(matrices), l.joints)
	}
	for joint := range matrices[:l.joints] {
		for column := range 4 {
			if err := finite("a column of its matrix", matrices[joint].Col(column).Vec3()); err != nil {
				return fmt.Errorf("joint %d: %w", joint, err)
			}
		}
	}
	for v, p := range l.rest {
		var sum mgl32.Vec3
		for k, weight := range l.influences[v].Weights {
			if weight > 0 {
				m := &matrices[l.influences[v].Joints[k]]
				sum[0] += weight * (m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12])
				sum[1] += weight * (m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13])
				sum[2] += weight * (m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14])
			}
		}
		l.posed[v] = sum
	}
	return nil
}

// Sample implements [geo.Animation]. It gives the present pose, whatever the time.
func (l *Live) Sample(_ float64, positions []mgl32.Vec3) { copy(positions, l.posed) }

// track is one body's record of a [Live] animation, at the two ends of a frame. The methods of nil do nothing.
type track struct {
	live     *Live
	from, to []mgl32.Vec3
	given    []mgl32.Vec3 // the pose that the last call to step had
	start    float64      // s, of the frame
}

// follow returns an animation as a body of some vertices is to sample it, and the track that this needs if it is live. The old one may be nil.
func (k *track) follow(animation geo.Animation, vertices int, seconds float64) (geo.Animation, *track, error) {
	live, isLive := animation.(*Live)
	switch {
	case !isLive:
		return animation, nil, nil
	case live == nil:
		return nil, nil, errors.New("its live animation is nil")
	case len(live.posed) != vertices:
		return nil, nil, fmt.Errorf("its live animation has %d vertices, and its mesh %d", len(live.posed), vertices)
	case k == nil || len(k.to) != vertices:
		k = &track{from: slices.Clone(live.posed), to: slices.Clone(live.posed), given: slices.Clone(live.posed), start: seconds}
	}
	k.live = live
	return k, k, nil
}

// Sample implements [geo.Animation].
func (k *track) Sample(seconds float64, positions []mgl32.Vec3) {
	if seconds > k.start {
		copy(positions, k.to)
	} else {
		copy(positions, k.from)
	}
}

// aim makes the coming frame end at the pose that it is due. It reports whether the frame's start has changed too, as it does if the clock was set.
func (k *track) aim(c *clock) (reset bool) {
	if k == nil {
		return false
	}
	if c.seconds != k.start {
		k.from, k.to, reset = k.to, k.from, math.Abs((c.seconds-k.start)/c.lastLength-1) > 0.5
		k.start = c.seconds
	}
	if reset {
		copy(k.from, k.live.posed)
		k.keep()
	}
	blend(k.to, k.given, k.live.posed, float32(c.part))
	return reset
}

// keep notes the pose that a call to step has had.
func (k *track) keep() {
	if k != nil {
		copy(k.given, k.live.posed)
	}
}

func (k *track) teleport(by motion.Pose) {
	if k == nil {
		return
	}
	for _, positions := range [][]mgl32.Vec3{k.from, k.to, k.given} {
		movePositions(positions, by)
	}
}
