package physic

import (
	"errors"
	"fmt"
	"slices"

	"github.com/drape/drape/geo"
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
}

// sync honours the edits to the source.
func (r *rigidBody) sync(seconds float64) error {
	s := r.source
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
	r.known, r.Name, r.Mass, r.Base, r.Keys = *s, s.Name, s.Mass, motion.PoseOf(s.Pose), appendKeys(r.Keys[:0], s.Keys)
	r.Disturbed = r.Disturbed || s.Friction != r.Motion.Friction
	r.Motion.Friction, r.Motion.Restitution = s.Friction, s.Restitution
	refiltered := r.Motion.Filter.Set(s.Name, s.Ignore)
	r.Stale, r.Margin = r.Stale || refiltered || s.Margin != r.Margin, s.Margin
	if r.Animated != nil {
		r.Animated.Animation = s.Animation
	}
	if first {
		r.Began, r.LastBase, r.Velocity, r.Spin = max(seconds, 0), r.Base, vec.From(s.Velocity), vec.From(s.Spin)
		r.Motion.Velocity, r.Motion.Spin = r.Velocity.Vec64(), r.Spin.Vec64()
	}
	switch {
	case r.Free() && moved:
		r.SetPose(r.Base)
		r.Stale = true
	case !r.Free() && reshaped:
		r.SetPose(r.Scripted(motion.Moment{Seconds: seconds}))
	}
	return nil
}

// reshape reads the source's shape and mass.
func (r *rigidBody) reshape(seconds float64) error {
	s := r.source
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
		r.exact = nil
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

func (r *rigidBody) publish() {
	mesh := r.source.Mesh
	if mesh == nil {
		return
	}
	mesh.SetTransform(r.Motion.Pose())
	if r.Animated != nil && len(mesh.Positions) == len(r.Animated.Sampled) {
		copy(mesh.Positions, r.Animated.Sampled)
		mesh.Notify(geo.PositionsChanged)
	}
}
