package rigid

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// Body is a shape and its motion, in world space. With no mass it is scripted:
// it keeps the velocities it is given, and nothing pushes it.
//
// The first two groups of fields may be edited between steps.
type Body struct {
	Center   mgl64.Vec3 // m, the centre of mass
	Rotation mgl64.Quat
	Velocity mgl64.Vec3 // m/s, of the centre of mass
	Spin     mgl64.Vec3 // rad/s

	Force       mgl64.Vec3 // N, held until it is changed
	Torque      mgl64.Vec3 // N m, likewise
	Friction    float64    // a pair uses the geometric mean
	Restitution float64    // a pair uses the larger
	Filter      Filter

	InverseMass    float64    // 1/kg; read only
	InverseInertia mgl64.Mat3 // 1/(kg m2); read only, and kept current by Step and the methods

	original                   *Body // that a [Proxy] stands for
	shape                      *Shape
	localCenter                vec.V
	localInertia, localInverse vec.Mat
	reshaped                   bool // so its old contacts cannot be reused

	// The rest is worked out afresh in each step.
	motion
	stashed      motion // while overlap is solved
	frame        frame
	inverse      vec.Mat
	acceleration vec.V // m/s2, before contact
	swept        vec.Box
	pushed       bool // by a contact
}

// motion is a linear and an angular velocity.
type motion struct{ linear, angular vec.V }

// NewBody returns a body at rest, with its shape's origin at the world's. See
// [Body.SetShape] for the arguments.
func NewBody(shape *Shape, mass float64, offset mgl64.Vec3) (*Body, error) {
	b := &Body{Rotation: mgl64.QuatIdent(), Friction: 0.5}
	if err := b.SetShape(shape, mass, offset); err != nil {
		return nil, err
	}
	return b, nil
}

// SetShape changes the shape, the mass in kg, and the offset of the centre of
// mass from the shape's centroid. The shape's origin stays where it is. The
// inertia is that of the uniform solid, whatever the offset.
func (b *Body) SetShape(shape *Shape, mass float64, offset mgl64.Vec3) error {
	switch {
	case !(mass >= 0) || math.IsInf(mass, 0):
		return fmt.Errorf("mass must be zero or positive, not %g", mass)
	case mass > 0 && !shape.isConvex():
		return errors.New("a plane or a triangle mesh cannot have mass; a hull can")
	}
	origin := b.Origin()
	b.shape, b.localCenter, b.reshaped = shape, shape.centroid.Add(vec.From64(offset)), true
	b.InverseMass, b.localInertia, b.localInverse = 0, vec.Mat{}, vec.Mat{}
	if mass > 0 {
		b.InverseMass, b.localInertia = 1/mass, shape.inertia.Scale(mass)
		b.localInverse = b.localInertia.Inverse()
	}
	b.SetPose(origin, b.Rotation)
	return nil
}

// Shape returns the collision shape.
func (b *Body) Shape() *Shape { return b.shape }

// Origin returns where the origin of the shape's space is.
func (b *Body) Origin() mgl64.Vec3 { return b.currentFrame().origin.Vec64() }

// SetPose puts the origin of the shape's space at a point, and turns the body about it.
func (b *Body) SetPose(origin mgl64.Vec3, rotation mgl64.Quat) {
	b.Rotation = normalized(rotation)
	b.Center = origin.Add(b.Rotation.Rotate(b.localCenter.Vec64()))
	b.refresh()
}

// Nudge shifts the body, and turns it about its centre of mass by a rotation
// vector in radians. Its velocities stay as they are.
func (b *Body) Nudge(shift, rotate mgl64.Vec3) {
	b.Center = b.Center.Add(shift)
	b.Rotation = normalized(turn(vec.From64(rotate)).Mul(b.Rotation))
	b.refresh()
}

// Aim sets the velocities that take the body to a pose in some seconds, turning the short way.
func (b *Body) Aim(origin mgl64.Vec3, rotation mgl64.Quat, seconds float64) {
	rotation = normalized(rotation)
	b.Velocity = origin.Add(rotation.Rotate(b.localCenter.Vec64())).Sub(b.Center).Mul(1 / seconds)
	change := rotation.Mul(b.Rotation.Conjugate())
	if change.W < 0 {
		change = change.Scale(-1)
	}
	b.Spin = vec.From64(change.V).Unit().Scale(2 * math.Atan2(change.V.Len(), change.W) / seconds).Vec64()
}

// VelocityAt returns the velocity of the body's material at a point.
func (b *Body) VelocityAt(point mgl64.Vec3) mgl64.Vec3 {
	return b.Velocity.Add(b.Spin.Cross(point.Sub(b.Center)))
}

// ApplyImpulse strikes the body at a point, in N s.
func (b *Body) ApplyImpulse(impulse, point mgl64.Vec3) {
	b.Velocity = b.Velocity.Add(impulse.Mul(b.InverseMass))
	b.Spin = b.Spin.Add(b.InverseInertia.Mul3x1(point.Sub(b.Center).Cross(impulse)))
}

// ApplyForce adds a force at a point to Force and Torque.
func (b *Body) ApplyForce(force, point mgl64.Vec3) {
	b.Force = b.Force.Add(force)
	b.Torque = b.Torque.Add(point.Sub(b.Center).Cross(force))
}

// Inertia returns the inertia tensor about the centre of mass, in kg m2.
func (b *Body) Inertia() mgl64.Mat3 {
	rotation := rotationOf(b.Rotation)
	return mat3(turned(&b.localInertia, &rotation))
}

// Bounds returns a box around the shape. A plane's is infinite.
func (b *Body) Bounds() geo.AABB {
	f := b.currentFrame()
	return enclosing(b.shape.boundsIn(&f))
}

// enclosing rounds outward.
func enclosing(b vec.Box) geo.AABB {
	box, inf := geo.AABB{Min: b.Min.Vec3(), Max: b.Max.Vec3()}, float32(math.Inf(1))
	for k := range 3 {
		box.Min[k], box.Max[k] = math.Nextafter32(box.Min[k], -inf), math.Nextafter32(box.Max[k], inf)
	}
	return box
}

func (b *Body) hasMass() bool { return b.InverseMass > 0 }

func (b *Body) currentFrame() frame {
	rotation := rotationOf(b.Rotation)
	return frame{rotation, vec.From64(b.Center).Sub(rotation.Times(b.localCenter))}
}

// refresh works out what follows from the pose.
func (b *Body) refresh() {
	b.frame = b.currentFrame()
	b.inverse = turned(&b.localInverse, &b.frame.rotation)
	b.InverseInertia = mat3(b.inverse)
}

// normalized is exact where mgl64's Normalize leaves nearly unit quaternions alone.
func normalized(q mgl64.Quat) mgl64.Quat {
	if length := q.Len(); length != 0 {
		return q.Scale(1 / length)
	}
	return mgl64.QuatIdent()
}
