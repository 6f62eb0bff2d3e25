//go:build bullet && cgo

package bullet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet/internal/native"
	"github.com/drape/drape/physic/internal/rigid"
)

// build is the fields that cannot change without making Bullet's body afresh.
type build struct {
	shape                       physic.Shape
	mass, friction, restitution float64
	centerOfMass                mgl32.Vec3
}

type rigidBody struct {
	engine *engine
	source *physic.Rigid
	native native.Rigid
	spec   native.RigidSpec

	// The mirror holds the state, and works out mass properties as Drape does. It is never stepped.
	mirror  *rigid.Body
	fetched native.Motion
	built   build
	pose    geo.Transform // source.Pose when it was last looked at
	surface []mgl32.Vec3  // an animated mesh's positions, at the end of the frame
	target  rigid.Body    // a massless body, at the end of the frame

	addedAt        float64    // s
	velocity, spin mgl64.Vec3 // at the start; a massless body keeps them
}

func (e *engine) newRigid(source *physic.Rigid) (*rigidBody, error) {
	r := &rigidBody{engine: e, source: source, mirror: &rigid.Body{}, pose: source.Pose}
	r.addedAt, r.velocity, r.spin = e.stats.Time, widen(source.Velocity), widen(source.Spin)
	if err := r.rebuild(); err != nil {
		return nil, fmt.Errorf("%s: %w", r.name(), err)
	}
	r.moveToScript(r.mirror, e.stats.Time)
	r.mirror.Velocity, r.mirror.Spin = r.velocity, r.spin
	if m := motionOf(r.mirror); !finite(m.Center, m.Rotation.V, m.Velocity, m.Spin) {
		r.free()
		return nil, fmt.Errorf("%s: its pose or velocity is not finite", r.name())
	}
	r.target = *r.mirror
	r.commit(false)
	return r, nil
}

func (r *rigidBody) body() physic.Body { return r.source }
func (r *rigidBody) name() string      { return fmt.Sprintf("rigid body %q", r.source.Name) }

func (r *rigidBody) wanted() build {
	s := r.source
	return build{s.Shape, s.Mass, s.Friction, s.Restitution, s.CenterOfMass}
}

// rebuild makes Bullet's body from the source's fields, or changes nothing.
func (r *rigidBody) rebuild() error {
	want := r.wanted()
	shape, spec, err := describeShape(want.shape)
	if err := cmp.Or(err, notNegative("friction", want.friction), notNegative("restitution", want.restitution)); err != nil {
		return err
	}
	upright, err := rigid.NewBody(shape, want.mass, widen(want.centerOfMass))
	if err != nil {
		return err
	}
	spec.Center, spec.Inertia, spec.InnerRadius = upright.Center, upright.Inertia(), shape.InnerRadius()
	spec.Mass, spec.Friction, spec.Restitution = want.mass, want.friction, want.restitution
	upright.SetPose(r.mirror.Origin(), r.mirror.Rotation)
	upright.Velocity, upright.Spin, upright.Force, upright.Torque = r.mirror.Velocity, r.mirror.Spin, r.mirror.Force, r.mirror.Torque
	r.mirror, r.built, r.spec, r.surface = upright, want, spec, nil
	if r.source.Animation != nil && spec.Kind == native.Mesh {
		r.surface = slices.Clone(spec.Points)
		r.spec.Points = r.surface
		r.source.Animation.Sample(r.engine.stats.Time, r.surface)
		r.engine.warn(fmt.Sprintf("Bullet moves the animated mesh of %s once a frame, with no velocity, so it can pass through things", r.name()))
	}
	r.engine.warnIgnored(r.name(), []feature{{"margin", r.source.Margin > 0}, {"ignore", len(r.source.Ignore) > 0 || r.source.IgnoreGroups != 0}})
	r.replaceNative()
	return nil
}

func (r *rigidBody) replaceNative() {
	r.free()
	r.native = r.engine.world.NewRigid(&r.spec)
	r.commit(false)
}

func describeShape(s physic.Shape) (shape *rigid.Shape, spec native.RigidSpec, err error) {
	if s.Mesh == nil && (s.Kind == physic.Hull || s.Kind == physic.TriangleMesh) {
		return nil, spec, fmt.Errorf("a %s shape needs a mesh", s.Kind)
	}
	switch s.Kind {
	case physic.Plane:
		shape, spec.Kind = rigid.NewPlane(), native.Plane
	case physic.Sphere:
		spec.Kind, spec.Radius = native.Round, s.Radius
		shape, err = rigid.NewSphere(s.Radius)
	case physic.Capsule:
		spec.Kind, spec.Radius, spec.Height = native.Round, s.Radius, s.Height
		shape, err = rigid.NewCapsule(s.Radius, s.Height)
	case physic.Box:
		spec.Kind, spec.Size = native.Box, widen(s.Size)
		shape, err = rigid.NewBox(spec.Size)
	case physic.Hull:
		shape, err = rigid.NewHull(s.Mesh.Positions)
		if err == nil {
			spec.Kind = native.Hull
			spec.Points, _ = shape.Surface()
		}
	case physic.TriangleMesh:
		err = s.Mesh.Validate()
		if err != nil {
			return nil, spec, err
		}
		clean := tidy.CleanSolid(s.Mesh)
		spec.Kind, spec.Points, spec.Closed = native.Mesh, s.Mesh.Positions, clean.Closed
		for _, t := range clean.Triangles {
			spec.Triangles = append(spec.Triangles, [3]int32{clean.Source[t[0]], clean.Source[t[1]], clean.Source[t[2]]})
		}
		shape, err = rigid.NewMesh(spec.Points, spec.Triangles)
	default:
		err = fmt.Errorf("unknown shape %q", s.Kind)
	}
	return shape, spec, err
}

// moveToScript puts a body at the source's pose, moved by its keys and its velocities if it has no mass.
func (r *rigidBody) moveToScript(b *rigid.Body, seconds float64) {
	b.SetPose(widen(r.pose.Translation), rotationOf(r.pose))
	if r.source.Mass > 0 {
		return
	}
	key := physic.KeyAt(r.source.Keys, seconds)
	turn, centroid := rotationOf(geo.Transform{Rotation: geo.Euler(key.Rotate)}), b.Shape().Centroid()
	pivot, rotation := b.Origin().Add(b.Rotation.Rotate(centroid)), turn.Mul(b.Rotation)
	b.SetPose(pivot.Add(widen(key.Translate)).Sub(rotation.Rotate(centroid)), rotation)
	b.Nudge(r.velocity.Mul(seconds-r.addedAt), r.spin.Mul(seconds-r.addedAt))
}

func (r *rigidBody) begin(f frame) error {
	if r.wanted() != r.built {
		if err := r.rebuild(); err != nil {
			return err
		}
	}
	if pose := r.source.Pose; pose != r.pose {
		if !finite(widen(pose.Translation), widen(pose.Rotation.V)) {
			return errors.New("its pose is not finite")
		}
		r.pose = pose
		if r.source.Mass > 0 {
			r.moveToScript(r.mirror, f.start)
			r.commit(false)
		}
	}
	if r.surface != nil && r.source.Animation != nil {
		r.source.Animation.Sample(f.start+f.length, r.surface)
		r.replaceNative()
	}
	r.target = *r.mirror
	if r.source.Mass > 0 {
		r.target.Nudge(r.mirror.Velocity.Mul(f.length), r.mirror.Spin.Mul(f.length))
	} else {
		r.moveToScript(&r.target, f.start+f.length)
	}
	return nil
}

func (r *rigidBody) drive(f frame, substep int) {
	if r.source.Mass > 0 {
		r.native.Load(r.mirror.Force, r.mirror.Torque, r.engine.settings.Drag)
		return
	}
	between, seconds := *r.mirror, f.step()*float64(substep+1)
	between.Aim(r.target.Origin(), r.target.Rotation, f.length)
	between.Nudge(between.Velocity.Mul(seconds), between.Spin.Mul(seconds))
	r.native.Sweep(motionOf(&between))
}

func motionOf(b *rigid.Body) native.Motion {
	return native.Motion{Center: b.Center, Rotation: b.Rotation, Velocity: b.Velocity, Spin: b.Spin}
}

func (r *rigidBody) fetch() bool {
	r.fetched = r.native.Motion()
	return finite(r.fetched.Center, r.fetched.Rotation.V, r.fetched.Velocity, r.fetched.Spin)
}

func (r *rigidBody) commit(keep bool) {
	if !keep {
		r.native.Place(motionOf(r.mirror))
		return
	}
	b, m := r.mirror, r.fetched
	b.Center, b.Rotation, b.Velocity, b.Spin = m.Center, m.Rotation, m.Velocity, m.Spin
	b.Force, b.Torque = mgl64.Vec3{}, mgl64.Vec3{}
	b.Nudge(mgl64.Vec3{}, mgl64.Vec3{}) // to turn its inertia
}

func (r *rigidBody) publish() {
	mesh := r.source.Mesh
	if mesh == nil {
		return
	}
	mesh.SetTransform(r.mirror.Pose())
	if r.surface != nil && len(mesh.Positions) == len(r.surface) {
		copy(mesh.Positions, r.surface)
		mesh.Notify(geo.PositionsChanged)
	}
}

func (r *rigidBody) state() physic.State {
	b := r.mirror
	s := physic.State{Pose: b.Pose(), Velocity: narrow(b.Velocity), Spin: narrow(b.Spin), CenterOfMass: narrow(b.Center), Mass: r.built.mass}
	for i, value := range b.Inertia() {
		s.Inertia[i] = float32(value)
	}
	return s
}

func (r *rigidBody) setState(s physic.State) error {
	if !finite(widen(s.Pose.Translation), widen(s.Pose.Rotation.V), widen(s.Velocity), widen(s.Spin)) {
		return errors.New("the state is not finite")
	}
	r.mirror.SetPose(widen(s.Pose.Translation), rotationOf(s.Pose))
	r.mirror.Velocity, r.mirror.Spin = widen(s.Velocity), widen(s.Spin)
	r.commit(false)
	return nil
}

func (r *rigidBody) apply(load physic.Load) {
	point := r.mirror.Center
	if load.AtPoint {
		point = widen(load.Point)
	}
	r.mirror.ApplyForce(widen(load.Force), point)
	r.mirror.ApplyImpulse(widen(load.Impulse), point)
	r.commit(false)
}

func (r *rigidBody) draw(lines *geo.DebugLines, layers physic.Layers) {
	if layers&physic.ShowColliders != 0 && r.spec.Kind == native.Plane {
		r.mirror.Draw(lines)
	}
}

func (r *rigidBody) free() {
	if r.native != (native.Rigid{}) {
		r.native.Free()
		r.native = native.Rigid{}
	}
}
