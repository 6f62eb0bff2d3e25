package physic

import (
	"errors"
	"fmt"
	"slices"

	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/collide"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/rigid"
)

// rigidBody ties a [Rigid] to the body that is simulated for it.
type rigidBody struct {
	body.Rigid
	source *Rigid
	known  Rigid // the source, as it was last read
	exact  *exactSurface
	leadIn *motion.LeadIn // the world's

	asked, given motion.Pose // its Pose, and what that was at the last call to step
	track        *track      // if its animation is live

	poses    [2]motion.Pose // in the last two frames
	history  history        // of an animated shape; its version is the frame's number
	recorded bool           // those two are up to date with any edit
	drawn    motion.Pose    // as it was last published
	target   target
}

// sync honours the edits to the source.
func (r *rigidBody) sync(c *clock) error {
	s, seconds := r.source, c.seconds
	if err := s.check(); err != nil {
		return err
	}
	first := r.Motion == nil
	reshaped := first || s.Shape != r.known.Shape || s.Mass != r.Mass || s.CenterOfMass != r.known.CenterOfMass ||
		(s.Animation == nil) != (r.Animated == nil)
	if reshaped {
		if err := r.reshape(seconds); err != nil {
			return err
		}
	}
	moved := first || s.Pose != r.known.Pose
	if moved {
		r.asked = motion.PoseOf(s.Pose)
	}
	r.known, r.Name, r.Mass, r.Base, r.Keys = *s, s.Name, s.Mass, r.asked, appendKeys(r.Keys[:0], s.Keys)
	if first || r.Free() {
		r.given = r.asked
	}
	r.Base = r.given.Toward(r.asked, c.part)
	r.SetPolicy(s.Sleep.policy(0))
	r.Disturbed = r.Disturbed || s.Friction != r.Motion.Friction
	r.Motion.Friction, r.Motion.Restitution = s.Friction, s.Restitution
	refiltered := r.Motion.Filter.Set(filterOf(s.Name, s.Ignore, s.Groups, s.IgnoreGroups))
	r.Stale, r.Margin = r.Stale || refiltered || s.Margin != r.Margin, s.Margin
	if r.Animated != nil {
		animation, track, err := r.track.follow(s.Animation, len(r.Animated.Sampled), seconds)
		if err != nil {
			return err
		}
		r.Animated.Animation, r.track = animation, track
	}
	r.aim(c)
	if first {
		r.Began, r.LastBase, r.Velocity, r.Spin = max(seconds, 0), r.Base, vec.From(s.Velocity), vec.From(s.Spin)
		r.Motion.Velocity, r.Motion.Spin = r.Velocity.Vec64(), r.Spin.Vec64()
	}
	switch {
	case r.Free() && moved:
		r.SetPose(r.Base)
		r.Stale, r.recorded, r.drawn = true, false, r.Pose()
	case !r.Free() && reshaped:
		r.SetPose(r.Scripted(motion.Moment{Seconds: seconds}))
		r.drawn = r.Pose()
	}
	return nil
}

// aim takes a live animation's pose for the coming frame.
func (r *rigidBody) aim(c *clock) {
	if r.track.aim(c) {
		r.Sample(c.seconds)
	}
}

// reshape reads the source's shape and mass.
func (r *rigidBody) reshape(seconds float64) error {
	s := r.source
	if s.Shape.Mesh != nil {
		if _, _, err := r.track.follow(s.Animation, len(s.Shape.Mesh.Positions), seconds); err != nil {
			return err
		}
	}
	shape, animated, err := s.shape(seconds, r.leadIn)
	switch {
	case err != nil:
	case r.Motion == nil:
		r.Motion, err = rigid.NewBody(shape.Solid, s.Mass, vec.From(s.CenterOfMass).Vec64())
	default:
		err = r.Motion.SetShape(shape.Solid, s.Mass, vec.From(s.CenterOfMass).Vec64())
	}
	if err == nil {
		r.SetShape(shape, animated)
		r.exact, r.track, r.target, r.recorded = nil, nil, target{}, false
	}
	return err
}

// shape makes the body's shape, as it is at a time.
func (r *Rigid) shape(seconds float64, leadIn *motion.LeadIn) (_ body.Shape, _ *body.Animated, err error) {
	var solid *rigid.Shape
	switch s := r.Shape; s.Kind {
	case Plane:
		return body.Plane(), nil, nil
	case Sphere:
		solid, err = rigid.NewSphere(s.Radius)
		return body.Round(solid, s.Radius, 0), nil, err
	case Capsule:
		solid, err = rigid.NewCapsule(s.Radius, s.Height)
		return body.Round(solid, s.Radius, s.Height), nil, err
	case TriangleMesh:
		return r.meshShape(seconds, leadIn)
	case Box:
		solid, err = rigid.NewBox(vec.From(s.Size).Vec64())
	case Hull:
		err = checkMesh(s.Mesh)
		if err == nil {
			solid, err = rigid.NewHull(s.Mesh.Positions)
		}
	default:
		err = fmt.Errorf("there is no shape %q", s.Kind)
	}
	if err != nil {
		return body.Shape{}, nil, err
	}
	return body.Polyhedron(solid), nil, nil
}

func (r *Rigid) meshShape(seconds float64, leadIn *motion.LeadIn) (shape body.Shape, animated *body.Animated, err error) {
	if err := checkMesh(r.Shape.Mesh); err != nil {
		return shape, nil, err
	}
	clean := tidy.CleanSolid(r.Shape.Mesh)
	if len(clean.Triangles) == 0 {
		return shape, nil, errors.New("its mesh has no faces with any area")
	}
	shape = body.Shape{Kind: collide.Mesh, From: clean.Positions, To: clean.Positions, Triangles: clean.Triangles, Modelled: true}
	if r.Animation != nil {
		rest := slices.Clone(r.Shape.Mesh.Positions)
		animated = &body.Animated{Animation: r.Animation, LeadIn: leadIn, Rest: rest, Sampled: slices.Clone(rest), Picks: clean.Source}
		animated.Sample(seconds, shape.To)
		shape.From = slices.Clone(shape.To)
	}
	shape.Solid, err = rigid.NewMesh(shape.To, shape.Triangles)
	return shape, animated, err
}
