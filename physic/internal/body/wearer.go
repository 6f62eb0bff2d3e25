package body

import (
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/air"
	"github.com/drape/drape/physic/internal/motion"
)

// Wearer is a scripted body, and the parts of its motion that a cloth feels.
type Wearer struct {
	Body            *Rigid // may be nil
	Linear, Angular float64
}

func (w *Wearer) present() bool { return w.Body != nil && !w.Body.Gone }

func (w *Wearer) moves() bool { return w.present() && w.Body.Step[0] != w.Body.Step[1] }

// Ride hides a part of the wearer's motion in a frame. The cloth is given the change in that part's velocity, and its air moves
// with it, so it behaves as it would on a wearer that moved less. Moving its vertices would take them through colliders.
//
// A cloth that has its new velocity already is not kicked.
func (d *Deformable) Ride(frame motion.Interval, kick bool) {
	last := d.Unfelt
	d.Unfelt = air.Draught{}
	if d.Wearer.moves() {
		poses := d.Wearer.Body.Poses(frame)
		travel := poses[1].Origin.Sub(poses[0].Origin).Scale(1 / frame.Length)
		d.Unfelt = air.Draught{
			Velocity: travel.Scale(1 - d.Wearer.Linear),
			Spin:     poses[0].TurnTo(poses[1]).Scale((1 - d.Wearer.Angular) / frame.Length),
			Pivot:    poses[0].Origin, Travel: travel, Seconds: frame.From.Seconds,
		}
	}
	if !kick || last.Still() && d.Unfelt.Still() || !d.Wearer.present() {
		return
	}
	wearer := d.Wearer.Body
	pivot := wearer.Pose().Origin
	along := vec.From64(wearer.Motion.VelocityAt(pivot.Vec64()))
	// Chords, and not tangents, so that a point that is at rest on the wearer stays so.
	back, ahead := motion.TurnBy(last.Spin.Scale(-frame.Length)), motion.TurnBy(d.Unfelt.Spin.Scale(frame.Length))
	gain, v := along.Add(d.Unfelt.Velocity).Sub(last.Velocity), d.V()
	for i := range v {
		arm := d.Position(int32(i)).Sub(pivot)
		own := v[i].V().Sub(along).Plus(-1/frame.Length, arm.Sub(back.Apply(arm)))
		v[i] = ahead.Apply(own).Add(gain).Plus(1/frame.Length, ahead.Apply(arm).Sub(arm)).Pack()
	}
}
