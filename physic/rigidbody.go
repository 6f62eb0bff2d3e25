package physic

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/contact"
	"github.com/drape/drape/physic/internal/rigid"
)

// rigidBody is a [Rigid], as the world holds it.
type rigidBody struct {
	source  *Rigid
	known   Rigid // the source, as it was last read
	motion  *rigid.Body
	addedAt float64 // s
	removed bool

	// What cloth meets, in the body's space. An animation makes from and to
	// differ: they are the two ends of the frame.
	kind      contact.Kind
	from, to  []mgl32.Vec3
	triangles [][3]int32
	solid     bool
	exact     *exactSurface

	animation geo.Animation
	sampled   []mgl32.Vec3 // the source's mesh, at the end of the frame
	sampledAt float64      // s
	picks     []int32      // per vertex, its place in sampled

	base, lastBase pose // the source's Pose in this frame and in the last
	frame, step    [2]pose
	velocityBefore vec.V // the step
	velocity, spin vec.V // at the start; a scripted body keeps them
}

func (r *rigidBody) free() bool { return r.known.Mass > 0 }

func (r *rigidBody) pose() pose {
	return pose{matrixOf(r.motion.Rotation), fromWide(r.motion.Origin())}
}

func (r *rigidBody) setPose(p pose) { r.motion.SetPose(wide(p.origin), p.quat()) }

// moves reports whether anything may move the body in this frame.
func (r *rigidBody) moves() bool {
	return r.free() || r.animation != nil || len(r.known.Keys) > 0 || r.base != r.lastBase || r.velocity != vec.V{} || r.spin != vec.V{}
}

// scripted returns the pose of a body with no mass.
func (r *rigidBody) scripted(m moment) pose {
	base := r.lastBase.toward(r.base, m.part)
	center, age := base.apply(fromWide(r.motion.Shape().Centroid())), m.seconds-r.addedAt
	coasting := turnAbout(mgl64.QuatRotate(r.spin.Len()*age, wide(r.spin.Unit())), center, r.velocity.Scale(age))
	return coasting.after(keyPose(r.known.Keys, m.seconds, center)).after(base)
}

// reshape reads the source's shape and mass.
func (r *rigidBody) reshape(seconds float64) error {
	s := r.source
	shape, err := r.outline(s.Shape, seconds)
	switch {
	case err != nil:
		return err
	case r.motion == nil:
		r.motion, err = rigid.NewBody(shape, s.Mass, widen(s.CenterOfMass))
		return err
	}
	return r.motion.SetShape(shape, s.Mass, widen(s.CenterOfMass))
}

// outline makes a shape, and what cloth meets of it.
func (r *rigidBody) outline(s Shape, seconds float64) (shape *rigid.Shape, err error) {
	kind, points := contact.Mesh, []mgl32.Vec3{{}}
	switch s.Kind {
	case Plane:
		kind, points, shape = contact.Plane, append(points, mgl32.Vec3{0, 1, 0}), rigid.NewPlane()
	case Sphere:
		kind = contact.Round
		shape, err = rigid.NewSphere(s.Radius)
	case Capsule:
		kind = contact.Round
		if s.Height > 0 {
			points = []mgl32.Vec3{{0, float32(-s.Height / 2), 0}, {0, float32(s.Height / 2), 0}}
		}
		shape, err = rigid.NewCapsule(s.Radius, s.Height)
	case Box:
		shape, err = rigid.NewBox(widen(s.Size))
	case Hull:
		err = checkMesh(s.Mesh)
		if err == nil {
			shape, err = rigid.NewHull(s.Mesh.Positions)
		}
	case TriangleMesh:
		return r.outlineMesh(s.Mesh, seconds)
	default:
		err = fmt.Errorf("there is no shape %q", s.Kind)
	}
	if err != nil {
		return nil, err
	}
	r.triangles = nil
	if kind == contact.Mesh {
		points, r.triangles = shape.Surface()
	}
	r.kind, r.from, r.to, r.solid, r.animation, r.exact = kind, points, points, kind == contact.Mesh, nil, nil
	return shape, nil
}

func (r *rigidBody) outlineMesh(mesh *geo.Mesh, seconds float64) (*rigid.Shape, error) {
	if err := checkMesh(mesh); err != nil {
		return nil, err
	}
	clean := tidy.CleanSolid(mesh)
	if len(clean.Triangles) == 0 {
		return nil, errors.New("its mesh has no faces with any area")
	}
	r.kind, r.from, r.to, r.triangles, r.solid, r.exact = contact.Mesh, clean.Positions, clean.Positions, clean.Triangles, clean.Closed, nil
	r.animation = r.source.Animation
	if r.animation != nil {
		r.from, r.sampled, r.picks = slices.Clone(r.to), slices.Clone(mesh.Positions), clean.Source
		r.sample(seconds)
		copy(r.from, r.to)
	}
	return rigid.NewMesh(r.to, r.triangles)
}

// sample sets to from the animation.
func (r *rigidBody) sample(seconds float64) {
	r.sampledAt = seconds
	r.animation.Sample(seconds, r.sampled)
	for i, pick := range r.picks {
		r.to[i] = r.sampled[pick]
	}
}

// sync honours the edits to the source, and reports whether its shape changed.
func (r *rigidBody) sync(seconds float64) (reshaped bool, err error) {
	s := r.source
	if err := s.check(); err != nil {
		return false, err
	}
	first := r.motion == nil
	reshaped = first || s.Shape != r.known.Shape || s.Mass != r.known.Mass || s.CenterOfMass != r.known.CenterOfMass ||
		(s.Animation == nil) != (r.animation == nil)
	if reshaped {
		if err := r.reshape(seconds); err != nil {
			return false, err
		}
	}
	moved := first || s.Pose != r.known.Pose
	r.known, r.base, r.animation = *s, poseOf(s.Pose), s.Animation
	r.motion.Friction, r.motion.Restitution = s.Friction, s.Restitution
	if first {
		r.addedAt, r.lastBase, r.velocity, r.spin = seconds, r.base, vec.From(s.Velocity), vec.From(s.Spin)
		r.motion.Velocity, r.motion.Spin = widen(s.Velocity), widen(s.Spin)
	}
	switch {
	case r.free() && moved:
		r.setPose(r.base)
		reshaped = true
	case !r.free() && reshaped:
		r.setPose(r.scripted(moment{seconds: seconds}))
	}
	if reshaped {
		r.step = [2]pose{r.pose(), r.pose()}
	}
	return reshaped, nil
}

func (r *rigidBody) publish() {
	mesh := r.source.Mesh
	if mesh == nil {
		return
	}
	mesh.SetTransform(r.motion.Pose())
	if r.animation != nil && len(mesh.Positions) == len(r.sampled) {
		copy(mesh.Positions, r.sampled)
		mesh.Notify(geo.PositionsChanged)
	}
}
