package conformance

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// agree checks a measurement against theory on each engine, and the engines against each other, to 3%.
func agree(t *testing.T, theory float64, measure func(*rig) float32) {
	var found []float64
	onEachEngine(t, func(r *rig) {
		got := measure(r)
		r.Logf("%.4f; theory gives %.4f", got, theory)
		r.near("the measurement", got, theory, 0.03*theory)
		found = append(found, float64(got))
	})
	if len(found) == 2 && math.Abs(found[0]-found[1]) > 0.03*theory {
		t.Errorf("the engines disagree: %v", found)
	}
}

func TestBounceHeight(t *testing.T) {
	for _, drop := range []float32{0.5, 1, 1.7} {
		agree(t, 0.8*0.8*float64(drop), func(r *rig) (apex float32) {
			ground, b := floor(), ball(1, mgl32.Vec3{0, 0.1 + drop, 0})
			ground.Restitution, b.Restitution = 0.3, 0.8
			r.add(ground, b)
			r.run(math.Sqrt(2*float64(drop)/g) + 0.05)
			for range 40 {
				r.run(1.0 / 60)
				apex = max(apex, r.center(b).Y()-0.1)
			}
			return apex
		})
	}
}

// slope returns a plane through the origin that falls toward +X, and its normal.
func slope(degrees float32) (*physic.Rigid, mgl32.Vec3) {
	ground := floor()
	ground.Pose.Rotation = geo.Euler(mgl32.Vec3{0, 0, -degrees})
	return ground, ground.Pose.Rotation.Rotate(mgl32.Vec3{0, 1, 0})
}

func TestRollingDownASlope(t *testing.T) {
	agree(t, 5.0/7*g*math.Sin(math.Pi/9)*2*2/2, func(r *rig) float32 {
		ground, normal := slope(20)
		b := ball(1, normal.Mul(0.1))
		r.add(ground, b)
		r.run(2)
		s := r.engine.State(b)
		r.near("slip", s.Velocity.Len()/(0.1*s.Spin.Len()), 1, 0.01)
		return s.CenterOfMass.Sub(b.Pose.Translation).Len()
	})
}

func TestFrictionIsTheGeometricMean(t *testing.T) {
	sin, cos := math.Sincos(math.Pi / 9)
	agree(t, g*(sin-0.2*cos), func(r *rig) float32 {
		ground, normal := slope(20)
		sliding, held := cube(1, normal.Mul(0.1)), cube(1, normal.Mul(0.1).Add(mgl32.Vec3{0, 0, 1}))
		sliding.Pose.Rotation, held.Pose.Rotation = ground.Pose.Rotation, ground.Pose.Rotation
		ground.Friction, sliding.Friction, held.Friction = 0.8, 0.05, 0.2
		r.add(ground, sliding, held)
		r.run(1)
		r.at("the held box", r.center(held), held.Pose.Translation, 1e-3)
		return r.velocity(sliding).Len()
	})
}

func TestTenBoxesStandForAMinute(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		r.add(floor())
		var top *physic.Rigid
		for i := range 10 {
			top = cube(1, mgl32.Vec3{0.01 * float32(i%2), 0.1 + 0.201*float32(i), 0})
			r.add(top)
		}
		r.run(60)
		r.at("the top box", r.center(top), mgl32.Vec3{0.01, 1.9, 0}, 0.02)
	})
}

func TestEveryShapeRestsOnEveryFloor(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		r.setDrag(1)
		hull := geo.NewBox(mgl32.Vec3{0.3, 0.2, 0.25})
		hull.Apply(geo.Transform{Translation: mgl32.Vec3{0.1, 0, 0}})
		r.add(floor(),
			solid(physic.Shape{Kind: physic.Box, Size: mgl32.Vec3{6, 0.2, 2}}, 0, mgl32.Vec3{0, 0.9, 3}),
			solid(physic.Shape{Kind: physic.TriangleMesh, Mesh: geo.NewGrid(6, 2, 13, 5)}, 0, mgl32.Vec3{0, 2, 6}))
		heights := map[*physic.Rigid]float64{}
		for level := range 3 {
			for i, shape := range []physic.Shape{
				{Kind: physic.Sphere, Radius: 0.1}, {Kind: physic.Capsule, Radius: 0.1, Height: 0.3},
				{Kind: physic.Box, Size: mgl32.Vec3{0.3, 0.2, 0.2}}, {Kind: physic.Hull, Mesh: hull},
			} {
				b := solid(shape, 1, mgl32.Vec3{float32(i) - 1.5, float32(level) + 0.4, 3 * float32(level)})
				b.Pose.Rotation = geo.Euler(mgl32.Vec3{10, 20, 0})
				if shape.Kind == physic.Capsule {
					b.Pose.Rotation = geo.Euler(mgl32.Vec3{0, 0, 70})
				}
				r.add(b)
				heights[b] = float64(level) + 0.1
			}
		}
		r.run(2)
		for b, height := range heights {
			r.near("height of the "+b.Name, r.center(b).Y(), height, 3e-3)
		}
	})
}

func TestFastBallStaysAboveTheFloor(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		b := ball(1, mgl32.Vec3{0, 2, 0})
		b.Velocity = mgl32.Vec3{0, -200, 0}
		r.add(solid(physic.Shape{Kind: physic.Box, Size: mgl32.Vec3{4, 0.02, 4}}, 0, mgl32.Vec3{0, -0.01, 0}), b)
		r.run(0.5)
		r.near("height", r.center(b).Y(), 0.1, 0.01)
	})
}

func TestImpulseAtAPointTurnsAboutTheCenterOfMass(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		r.turnOffGravity()
		b := cube(3, mgl32.Vec3{1, 0, 0})
		b.CenterOfMass = mgl32.Vec3{0.05, 0, 0}
		r.add(b)
		const inertia = 3 * 0.08 / 12
		r.near("inertia", r.engine.State(b).Inertia.At(2, 2), inertia, 1e-6)
		r.engine.Apply(b, physic.Load{Impulse: mgl32.Vec3{0, 0.6, 0}, AtPoint: true, Point: mgl32.Vec3{1.1, 0, 0}})
		r.run(1)
		s, angle := r.engine.State(b), 0.05*0.6/inertia
		r.at("centre of mass", s.CenterOfMass, mgl32.Vec3{1.05, 0.2, 0}, 1e-4)
		r.at("origin from there", s.Pose.Translation.Sub(s.CenterOfMass), mgl32.Vec3{float32(math.Cos(angle)), float32(math.Sin(angle)), 0}.Mul(-0.05), 1e-4)
	})
}

func TestKeyedPlatformCarriesABox(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		platform, b := solid(physic.Shape{Kind: physic.Box, Size: mgl32.Vec3{2, 0.2, 2}}, 0, mgl32.Vec3{3, -0.1, 0}), cube(1, mgl32.Vec3{3.5, 0.1, 0})
		platform.Keys = []physic.Key{{}, {Time: 4, Translate: mgl32.Vec3{0, 0.4, 0}, Rotate: mgl32.Vec3{0, 90, 0}}}
		r.add(platform, b)
		r.run(4.5)
		r.at("the platform", r.center(platform), mgl32.Vec3{3, 0.3, 0}, 1e-4)
		r.at("the box", r.center(b), mgl32.Vec3{3, 0.5, -0.5}, 0.01)
	})
}

func TestMasslessBodyKeepsItsVelocity(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		b := cube(0, mgl32.Vec3{})
		b.Velocity, b.Spin = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, math.Pi / 2}
		r.add(b)
		r.run(1)
		r.at("a point on it", r.engine.State(b).Pose.Apply(mgl32.Vec3{1, 0, 0}), mgl32.Vec3{1, 1, 0}, 1e-4)
	})
}

func TestRigidEditsActAtOnce(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		ground, b := floor(), ball(1, mgl32.Vec3{0, 0.1, 0})
		r.setDrag(2)
		r.add(ground, b)
		r.run(0.2)
		b.Shape.Radius, b.Mass, b.Pose.Translation = 0.2, 5, mgl32.Vec3{1, 0.5, 0}
		ground.Pose.Translation = mgl32.Vec3{0, -0.1, 0}
		r.run(1.5)
		r.at("the ball", r.center(b), mgl32.Vec3{1, 0.1, 0}, 3e-3)
		r.near("its mass", float32(r.engine.State(b).Mass), 5, 1e-6)
	})
}
