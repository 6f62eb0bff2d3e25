// Package motion describes poses, the keys that script them, and the times at which they are wanted.
package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// Pose is a rotation, then a translation.
type Pose struct {
	Rotation vec.Mat
	Origin   vec.V
}

// PoseOf returns a transform's pose, without its scale.
func PoseOf(t geo.Transform) Pose {
	return Pose{MatrixOf(wideQuat(t.Explicit().Rotation)), vec.From(t.Translation)}
}

// TurnAbout returns the pose that turns about a point, and then shifts.
func TurnAbout(q mgl64.Quat, center, shift vec.V) Pose {
	rotation := MatrixOf(q)
	return Pose{rotation, center.Sub(rotation.Apply(center)).Add(shift)}
}

// TurnBy returns the rotation about an axis, by its length in radians.
func TurnBy(turn vec.V) vec.Mat { return MatrixOf(mgl64.QuatRotate(turn.Len(), turn.Unit().Vec64())) }

// Under returns how to move what a script moves, so that the result is moved by p. The script turns about a centre, which goes along.
func (p Pose) Under(script Pose, center vec.V) Pose {
	rotation := script.Rotation.Transpose().Mul(p.Rotation).Mul(script.Rotation)
	shift := script.Apply(center).Sub(center)
	return Pose{rotation, p.Apply(center.Add(shift)).Sub(shift).Sub(rotation.Apply(center))}
}

// Transform returns the pose in float32.
func (p Pose) Transform() geo.Transform {
	q := p.Quat()
	return geo.Transform{Translation: p.Origin.Vec3(), Rotation: mgl32.Quat{W: float32(q.W), V: vec.From64(q.V).Vec3()}}
}

// Apply moves a point by the pose.
func (p Pose) Apply(v vec.V) vec.V { return p.Rotation.Apply(v).Add(p.Origin) }

// Undo is the inverse of Apply.
func (p Pose) Undo(v vec.V) vec.V { return p.Rotation.Transpose().Apply(v.Sub(p.Origin)) }

// After returns the pose that does first, and then p.
func (p Pose) After(first Pose) Pose {
	return Pose{p.Rotation.Mul(first.Rotation), p.Apply(first.Origin)}
}

// Quat returns the rotation.
func (p Pose) Quat() mgl64.Quat {
	r := p.Rotation
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(r.X.Vec64(), r.Y.Vec64(), r.Z.Vec64()).Mat4()).Normalize()
}

// Toward interpolates to another pose, and gives exactly that at 1.
func (p Pose) Toward(o Pose, part float64) Pose {
	if part == 1 || p == o {
		return o
	}
	from, to := p.Quat(), o.Quat()
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	return Pose{MatrixOf(mgl64.QuatSlerp(from, to, part)), p.Origin.Lerp(o.Origin, part)}
}

// TurnTo returns the axis times the angle of the turn to another pose, the short way round.
func (p Pose) TurnTo(o Pose) vec.V {
	q := o.Quat().Mul(p.Quat().Conjugate())
	return vec.From64(q.V).Unit().Scale(math.Copysign(2, q.W) * math.Atan2(q.V.Len(), math.Abs(q.W)))
}

// MatrixOf returns a quaternion's rotation.
func MatrixOf(q mgl64.Quat) vec.Mat { return vec.MatFrom64(q.Normalize().Mat4().Mat3()) }

func wideQuat(q mgl32.Quat) mgl64.Quat { return mgl64.Quat{W: float64(q.W), V: vec.From(q.V).Vec64()} }

// NearestRotation returns the rotation nearest to any matrix, by turning its axes toward the matrix's columns.
func NearestRotation(m vec.Mat) vec.Mat {
	r := vec.Diagonal(1)
	for range 50 {
		torque := r.X.Cross(m.X).Add(r.Y.Cross(m.Y)).Add(r.Z.Cross(m.Z))
		angle := torque.Len() / (m.X.Len() + m.Y.Len() + m.Z.Len() + 1e-30)
		if angle < 1e-12 {
			break
		}
		r = MatrixOf(mgl64.QuatRotate(angle, torque.Unit().Vec64())).Mul(r)
	}
	return r
}

// Inverse returns the pose that undoes this one.
func (p Pose) Inverse() Pose { return Pose{p.Rotation.Transpose(), p.Undo(vec.V{})} }

// Enclose returns a box round another that the pose has moved.
func (p Pose) Enclose(b vec.Box) vec.Box {
	center, size, r := p.Apply(b.Center()), b.Size(), p.Rotation
	half := r.X.Abs().Scale(size.X/2).Plus(size.Y/2, r.Y.Abs()).Plus(size.Z/2, r.Z.Abs())
	return vec.Box{Min: center.Sub(half), Max: center.Add(half)}
}

// Fit finds the pose that best takes some points to others. The zero value has no points.
type Fit struct {
	Count      float64
	first      [2]vec.V // the sums are about these, for precision
	from, to   vec.V
	covariance vec.Mat
}

// Add includes a point and its goal.
func (f *Fit) Add(from, to vec.V) {
	if f.Count == 0 {
		f.first = [2]vec.V{from, to}
	}
	from, to = from.Sub(f.first[0]), to.Sub(f.first[1])
	f.Count, f.from, f.to, f.covariance = f.Count+1, f.from.Add(from), f.to.Add(to), f.covariance.Plus(1, vec.Outer(to, from))
}

// Pose returns the best pose. Where the points leave its rotation open, as on a line, that is nearest to a guess.
func (f *Fit) Pose(guess vec.Mat) Pose {
	spread := f.covariance.Plus(-1/f.Count, vec.Outer(f.to, f.from))
	rotation := NearestRotation(spread.Mul(guess.Transpose())).Mul(guess)
	return Pose{rotation, f.first[1].Plus(1/f.Count, f.to).Sub(rotation.Apply(f.first[0].Plus(1/f.Count, f.from)))}
}
