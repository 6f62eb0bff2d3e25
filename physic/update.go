package physic

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic/internal/motion"
)

// longestUpdate is the most seconds that one call catches up on. A program that is too slow would otherwise fall ever further behind.
const longestUpdate = 0.1

// clock places the coming frame among a program's calls.
type clock struct {
	seconds    float64 // at which the frame starts
	lastLength float64 // s, of the frame before
	part       float64 // of the way from the poses that the last call had to the present ones, at which it ends
	owed       float64 // s that have elapsed and are not simulated
}

// Update lets some seconds pass, and returns how many frames it simulated for them, which may be none. Time past 0.1 s, or past one frame if
// that is longer, is dropped. The poses of bodies with no mass and of [Live] animations are taken to move evenly between calls.
//
// It publishes the world as it was one frame ago, between the last two that were simulated, so motion is smooth at any rate of calls.
func (w *World) Update(elapsed float64) (frames int, err error) {
	if err := within("the elapsed time", elapsed, 0, huge); err != nil {
		return 0, err
	}
	length, c := 1/w.settings.FPS, &w.clock
	elapsed, c.owed = min(elapsed, max(longestUpdate, length)), min(c.owed, length)
	due := int((c.owed+elapsed)/length + 1e-6)
	w.events = w.events[:0]
	if due == 0 || !w.sim.Prepared {
		if err := w.prepare(context.Background()); err != nil {
			return 0, err
		}
	}
	w.record(false)
	for frames < due && err == nil {
		c.part = (float64(frames+1)*length - c.owed) / elapsed
		if !(c.part < 1-1e-6) {
			c.part = 1
		}
		err = w.frame(context.Background())
		if err == nil {
			frames++
			w.record(true)
		}
	}
	c.part = 1
	if err != nil {
		return frames, err
	}
	c.owed = math.Max(0, c.owed+elapsed-float64(due)*length)
	w.keepPoses()
	w.publish(float32(c.owed / length))
	return frames, nil
}

// keepPoses notes those that this call was given.
func (w *World) keepPoses() {
	for _, r := range w.rigids {
		r.given = r.asked
		r.track.keep()
	}
	for _, d := range w.deformables {
		if d.skin != nil {
			d.skin.track.keep()
		}
	}
}

// history is some positions in the last two frames.
type history struct {
	before, after []mgl32.Vec3
	version       uint64 // of after; see [deformable.version]
	moving        bool   // the two differ
}

// record brings the histories up to date. A body that has changed other than by a frame has no past to come from.
func (w *World) record(stepped bool) {
	for _, d := range w.deformables {
		h := &d.history
		switch {
		case h.version == d.version && len(h.after) > 0:
			h.moving = h.moving && !stepped
			continue
		case !stepped && d.fits() == nil || len(h.after) == 0:
			h.before, h.after = d.copyPositions(h.before), d.copyPositions(h.after)
		}
		h.before, h.after, h.version, h.moving = h.after, h.before, d.version, stepped
		d.place(h.after, &w.sim)
	}
	for _, r := range w.rigids {
		r.record(stepped, w.sim.Stats.Frame)
	}
}

func (r *rigidBody) record(stepped bool, frame int) {
	h := &r.history
	if !stepped && r.recorded && h.version == uint64(frame) {
		return
	}
	r.poses, r.recorded, h.version, h.moving = [2]motion.Pose{r.poses[1], r.Pose()}, true, uint64(frame), stepped
	h.before, h.after = h.after, h.before[:0]
	if r.Animated != nil {
		h.after = append(h.after, r.Animated.Sampled...)
	}
}

// at writes the positions a part of the way from the frame before.
func (h *history) at(positions []mgl32.Vec3, part float32) {
	if h.moving && len(h.before) == len(h.after) {
		blend(positions, h.before, h.after, part)
	} else {
		copy(positions, h.after)
	}
}

func blend(out, from, to []mgl32.Vec3, part float32) {
	if part == 1 {
		copy(out, to)
		return
	}
	out, from = out[:len(to)], from[:len(to)]
	for i := range to {
		a, b := &from[i], &to[i]
		out[i] = mgl32.Vec3{a[0] + part*(b[0]-a[0]), a[1] + part*(b[1]-a[1]), a[2] + part*(b[2]-a[2])}
	}
}
