package physic

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/motion"
)

var errAbsent = errors.New("it is not in the world")

// Pose returns where a rigid body is now. Its field Pose is only where it started, if it has mass or keys. For one that is not in the world, it returns that.
func (w *World) Pose(b *Rigid) geo.Transform {
	if r := w.rigid(b); r != nil {
		return r.Motion.Pose()
	}
	if b == nil {
		return geo.Transform{}
	}
	return b.Pose
}

// SetPose puts a rigid body somewhere, by [World.Teleport].
func (w *World) SetPose(b *Rigid, pose geo.Transform) error {
	r := w.rigid(b)
	if r == nil {
		return bodyError(b, errAbsent)
	}
	if err := cmp.Or(checkPose(pose), w.sync()); err != nil {
		return err
	}
	r.Base, r.given = r.LastBase, r.LastBase // this replaces any edit to its Pose
	w.teleport(motion.PoseOf(pose).After(r.Pose().Inverse()), []Body{b})
	if !r.Free() && !r.Coasts() {
		r.rebase(pose)
	}
	return nil
}

// Teleport moves some bodies together, by a turn about the origin and then a shift. They sweep through nothing and gain no speed, and
// their velocities turn with them. So do their pins, and every body that is pinned or tacked to a rigid one, or has that as its Wearer.
func (w *World) Teleport(by geo.Transform, bodies ...Body) error {
	for _, b := range bodies {
		if _, known := w.members[b]; !known {
			return bodyError(b, errAbsent)
		}
	}
	if err := cmp.Or(checkPose(by), w.sync()); err != nil {
		return err
	}
	w.teleport(motion.PoseOf(by), bodies)
	return nil
}

func (w *World) teleport(by motion.Pose, bodies []Body) {
	var moved []*rigidBody
	seconds := w.sim.Stats.Time
	for _, r := range w.rigids {
		if !slices.Contains(bodies, Body(r.source)) {
			continue
		}
		r.given, r.recorded = r.Teleport(by, seconds).After(r.given), false
		r.drawn, moved = r.Pose(), append(moved, r)
		if !r.Free() {
			r.rebase(r.Base.Transform())
		}
	}
	for _, d := range w.deformables {
		if !slices.Contains(bodies, d.source) && !slices.ContainsFunc(moved, d.goesWith) {
			continue
		}
		d.Teleport(by, seconds)
		d.version++
		if d.skin != nil {
			d.skin.track.teleport(by)
			d.skin.forget()
		}
	}
}

func (d *deformable) goesWith(r *rigidBody) bool {
	return d.wearer == r.source || d.Pins.Ride(&r.Rigid) || slices.ContainsFunc(d.Tacks, func(t body.Tack) bool { return t.Rigid == &r.Rigid })
}

// rebase changes the Pose of a body with no mass, without that counting as an edit.
func (r *rigidBody) rebase(pose geo.Transform) {
	pose.Scale = r.source.Pose.Scale
	exact := motion.PoseOf(pose)
	if r.LastBase == r.Base { // rounding must not pass for motion
		r.LastBase, r.given = exact, exact
	}
	r.source.Pose, r.known.Pose, r.Base, r.asked = pose, pose, exact, exact
}

func movePositions(positions []mgl32.Vec3, by motion.Pose) {
	for i := range positions {
		p, out := by.Apply(vec.At(&positions[i])), &positions[i]
		out[0], out[1], out[2] = float32(p.X), float32(p.Y), float32(p.Z)
	}
}
