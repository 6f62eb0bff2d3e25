package physic

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// pose is a rotation, then a translation.
type pose struct {
	rotation vec.Mat
	origin   vec.V
}

func (p pose) apply(v vec.V) vec.V { return p.rotation.Apply(v).Add(p.origin) }
func (p pose) undo(v vec.V) vec.V  { return p.rotation.Transpose().Apply(v.Sub(p.origin)) }

// after returns the pose that does first, and then p.
func (p pose) after(first pose) pose {
	return pose{p.rotation.Mul(first.rotation), p.apply(first.origin)}
}

func (p pose) quat() mgl64.Quat {
	r := p.rotation
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(wide(r.X), wide(r.Y), wide(r.Z)).Mat4()).Normalize()
}

// toward interpolates to another pose, and gives exactly that at 1.
func (p pose) toward(o pose, part float64) pose {
	if part == 1 || p == o {
		return o
	}
	from, to := p.quat(), o.quat()
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	return pose{matrixOf(mgl64.QuatSlerp(from, to, part)), p.origin.Lerp(o.origin, part)}
}

// turnAbout returns the pose that turns about a point, and then shifts.
func turnAbout(q mgl64.Quat, center, shift vec.V) pose {
	rotation := matrixOf(q)
	return pose{rotation, center.Sub(rotation.Apply(center)).Add(shift)}
}

func keyPose(keys []Key, seconds float64, center vec.V) pose {
	if len(keys) == 0 {
		return pose{rotation: vec.Diagonal(1)}
	}
	key := KeyAt(keys, seconds)
	return turnAbout(wideQuat(geo.Euler(key.Rotate)), center, vec.From(key.Translate))
}

// keyTurning returns how fast keys turn in an interval, in degrees a second.
func keyTurning(keys []Key, during interval) float64 {
	return float64(KeyAt(keys, during.to.seconds).Rotate.Sub(KeyAt(keys, during.from.seconds).Rotate).Len()) / during.length
}

func poseOf(t geo.Transform) pose {
	return pose{matrixOf(wideQuat(t.Explicit().Rotation)), vec.From(t.Translation)}
}

func matrixOf(q mgl64.Quat) vec.Mat { return fromMat3(q.Normalize().Mat4().Mat3()) }

func fromMat3(m mgl64.Mat3) vec.Mat {
	return vec.Mat{X: fromWide(m.Col(0)), Y: fromWide(m.Col(1)), Z: fromWide(m.Col(2))}
}

func wide(v vec.V) mgl64.Vec3          { return mgl64.Vec3{v.X, v.Y, v.Z} }
func fromWide(v mgl64.Vec3) vec.V      { return vec.V{X: v[0], Y: v[1], Z: v[2]} }
func widen(v mgl32.Vec3) mgl64.Vec3    { return wide(vec.From(v)) }
func narrow(v mgl64.Vec3) mgl32.Vec3   { return fromWide(v).Vec3() }
func wideQuat(q mgl32.Quat) mgl64.Quat { return mgl64.Quat{W: float64(q.W), V: widen(q.V)} }

// moment is a time, and how far through its frame that is.
type moment struct{ seconds, part float64 }

// interval is a frame or a step. While the world is being prepared, its two ends are one moment.
type interval struct {
	from, to moment
	length   float64 // s
}

// slice returns the interval from one part of this one to another.
func (i interval) slice(from, to float64) interval {
	at := func(part float64) moment {
		return moment{i.from.seconds*(1-part) + i.to.seconds*part, i.from.part*(1-part) + i.to.part*part}
	}
	return interval{at(from), at(to), i.length * (to - from)}
}

// rotationVector returns a rotation's axis times its angle, the short way round.
func rotationVector(q mgl64.Quat) vec.V {
	return fromWide(q.V).Unit().Scale(math.Copysign(2, q.W) * math.Atan2(q.V.Len(), math.Abs(q.W)))
}
