package rigid

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/vec"
)

// onEachFloor runs a test for each kind of floor, at the longest, a usual and the shortest step.
func onEachFloor(t *testing.T, test func(t *testing.T, w *World, floor *Body, dt float64)) {
	t.Helper()
	for name, add := range floors() {
		for _, dt := range []float64{0.1, 1.0 / 480, 1e-4} {
			t.Run(fmt.Sprintf("%s/%.2g", name, dt), func(t *testing.T) {
				w := earth()
				test(t, w, add(w), dt)
			})
		}
	}
}

func slope(w *World, degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(mgl64.DegToRad(degrees))
	w.Gravity = mgl64.Vec3{0.6 * g * sin, -g * cos, 0.8 * g * sin}
	return sin, cos
}

func TestFreeFlightAndDrag(t *testing.T) {
	w := earth()
	b := place(w, box(1, 2, 3), 2, mgl64.Vec3{})
	run(w, 1, 0.1)
	near(t, "fall", b.Center.Y(), -g/2, 1e-9)

	w.Drag, b.Velocity = 2, mgl64.Vec3{}
	run(w, 1, 0.1)
	near(t, "speed with drag", b.Velocity.Y(), -g/2*(1-math.Exp(-2)), 1e-9)
}

func TestForcesAndImpulses(t *testing.T) {
	w := &World{}
	b := place(w, ball(0.5), 2, mgl64.Vec3{})
	b.ApplyImpulse(mgl64.Vec3{0, 4, 0}, mgl64.Vec3{0.5, 0, 0})
	near(t, "speed", b.Velocity.Y(), 2, 1e-12)
	near(t, "spin", b.Spin.Z(), 2/0.2, 1e-12)
	b.ApplyForce(mgl64.Vec3{0, -4, 0}, mgl64.Vec3{0.5, 0, 0})
	run(w, 1, 0.1)
	near(t, "speed after the force", b.Velocity.Len()+b.Spin.Len(), 0, 1e-9)
}

func TestTumblingKeepsMomentumAndEnergy(t *testing.T) {
	w := &World{}
	b := place(w, box(0.02, 1, 0.3), 1, mgl64.Vec3{})
	b.Spin = mgl64.Vec3{0.1, 0.1, 40} // near the unstable middle axis
	momentum, before, flipped := b.Inertia().Mul3x1(b.Spin), energy(w), false
	for range 100 {
		w.Step(0.1)
		flipped = flipped || b.Rotation.Rotate(mgl64.Vec3{0, 0, 1}).Z() < -0.9
	}
	near(t, "change in momentum", b.Inertia().Mul3x1(b.Spin).Sub(momentum).Len(), 0, 1e-4*momentum.Len())
	near(t, "energy", energy(w), before, 1e-4*before)
	if !flipped {
		t.Error("the plate never turned over")
	}
}

func TestBounceHeight(t *testing.T) {
	onEachFloor(t, func(t *testing.T, w *World, floor *Body, dt float64) {
		floor.Restitution = 0.8
		for i, shape := range []*Shape{ball(0.1), box(0.2, 0.2, 0.2)} {
			place(w, shape, 1, mgl64.Vec3{float64(i), 1.1, 0}).Restitution = 0.2
		}
		run(w, 0.7, dt)
		for _, b := range w.bodies[1:] {
			near(t, "apex", b.Center.Y()-0.1+b.Velocity.Y()*b.Velocity.Y()/(2*g), 0.64, 0.003)
		}
	})
}

func TestRollingDownASlope(t *testing.T) {
	onEachFloor(t, func(t *testing.T, w *World, _ *Body, dt float64) {
		sin, _ := slope(w, 20)
		b := place(w, ball(0.1), 1, mgl64.Vec3{0, 0.1, 0})
		run(w, 1.5, dt)
		want := 5.0 / 7 * g * sin * 1.5
		near(t, "speed", b.Velocity.Len(), want, 0.001*want)
		near(t, "rim speed", b.Spin.Len()*0.1, want, 0.001*want)
	})
}

func TestFrictionHoldsInsideTheConeAndSlidesOutside(t *testing.T) {
	onEachFloor(t, func(t *testing.T, w *World, floor *Body, dt float64) {
		sin, cos := slope(w, 25) // its tangent is 0.466
		held, sliding := place(w, box(0.3, 0.1, 0.3), 1, mgl64.Vec3{-1, 0.05, 0}), place(w, box(0.3, 0.1, 0.3), 1, mgl64.Vec3{0, 0.05, 0})
		floor.Friction, held.Friction, sliding.Friction = 1, 0.48*0.48, 0.3*0.3
		run(w, 2, dt)
		near(t, "creep", held.Center.Sub(mgl64.Vec3{-1, 0.05, 0}).Len(), 0, 1e-6)
		want := 2 * g * (sin - 0.3*cos)
		near(t, "sliding speed", sliding.Velocity.Len(), want, 0.002*want)
		near(t, "heading", sliding.Velocity.X()/sliding.Velocity.Z(), 0.75, 0.002)
	})
}

func TestTenBoxesStand(t *testing.T) {
	for name, addFloor := range floors() {
		w, r := earth(), rand.New(rand.NewPCG(1, 0))
		addFloor(w)
		var top *Body
		for i := range 10 {
			top = place(w, box(0.2, 0.2, 0.2), 1, mgl64.Vec3{})
			top.SetPose(mgl64.Vec3{0.02 * r.Float64(), 0.1 + 0.205*float64(i), 0.02 * r.Float64()}, turn(vec.V{Y: r.Float64()}))
		}
		start := top.Center
		run(w, 55, 1.0/60)
		for range 3000 { // the step may change from call to call
			w.Step(1e-4 + 3e-3*r.Float64())
		}
		near(t, name+": top's shift", top.Center.Sub(mgl64.Vec3{start.X(), 1.9, start.Z()}).Len(), 0, 0.005)
		near(t, name+": top's speed", top.Velocity.Len(), 0, 1e-4)
	}
}

func TestLightBoxBearsAHeavyOne(t *testing.T) {
	onEachFloor(t, func(t *testing.T, w *World, _ *Body, dt float64) {
		place(w, box(0.2, 0.2, 0.2), 1, mgl64.Vec3{0, 0.1, 0})
		heavy := place(w, box(0.4, 0.4, 0.4), 100, mgl64.Vec3{0.02, 0.42, 0})
		run(w, 2, dt)
		near(t, "shift", heavy.Center.Sub(mgl64.Vec3{0.02, 0.4, 0}).Len(), 0, 0.005)
	})
}

func TestFastBodiesDoNotTunnel(t *testing.T) {
	for name, addFloor := range floors() {
		r := rand.New(rand.NewPCG(2, 0))
		for trial := range 40 {
			w := earth()
			addFloor(w)
			b := place(w, randomShape(r), 1, mgl64.Vec3{})
			b.SetPose(mgl64.Vec3{r.Float64(), 1 + r.Float64(), r.Float64()}, randomRotation(r))
			b.Velocity, b.Spin = mgl64.Vec3{0, -300, 0}, randomVec(r).Scale(30).Vec64()
			w.Step(0.05)
			if low := b.Bounds().Min.Y(); !(low > -0.005) {
				t.Errorf("%s, trial %d: the body reaches down to %g", name, trial, low)
			}
		}
	}
}

func TestCollisionKeepsMomentum(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	for range 100 {
		w := &World{}
		a, b := place(w, randomShape(r), 1, mgl64.Vec3{}), place(w, randomShape(r), 3, mgl64.Vec3{})
		a.SetPose(mgl64.Vec3{-0.6, 0.03, 0}, randomRotation(r))
		a.Velocity, a.Restitution = mgl64.Vec3{4, 0, 0}, r.Float64()
		angular := func() (l mgl64.Vec3) {
			for _, b := range w.bodies {
				l = l.Add(b.Inertia().Mul3x1(b.Spin)).Add(b.Center.Cross(b.Velocity).Mul(1 / b.InverseMass))
			}
			return l
		}
		spin, joules := angular(), energy(w)
		run(w, 0.5, 1.0/60)
		near(t, "momentum", a.Velocity.Add(b.Velocity.Mul(3)).Sub(mgl64.Vec3{4, 0, 0}).Len(), 0, 1e-9)
		near(t, "angular momentum", angular().Sub(spin).Len(), 0, 0.03)
		if b.Velocity.X() < 0.1 || energy(w) > 1.01*joules {
			t.Errorf("the struck body moves at %v, and energy went from %g to %g", b.Velocity, joules, energy(w))
		}
	}
}

func TestOffsetCenterOfMassRightsABall(t *testing.T) {
	w := earth()
	w.Drag = 3
	place(w, NewPlane(), 0, mgl64.Vec3{})
	b := must(NewBody(ball(0.1), 1, mgl64.Vec3{0.05, 0, 0}))
	b.SetPose(mgl64.Vec3{0, 0.1, 0}, mgl64.QuatIdent())
	w.Add(b)
	run(w, 8, 0.1)
	near(t, "height of the centre of mass", b.Center.Y(), 0.05, 1e-3)
	near(t, "distance rolled", b.Origin().X(), 0.1*math.Pi/2, 2e-3)
}

func TestScriptedBodiesCarryOthers(t *testing.T) {
	onEachFloor(t, func(t *testing.T, w *World, floor *Body, dt float64) {
		b := place(w, box(0.2, 0.1, 0.2), 1, mgl64.Vec3{1, 0.05, 0})
		floor.Aim(floor.Origin().Add(mgl64.Vec3{0, 0.2, 0}), turn(vec.V{Y: 0.5}), 1)
		b.Velocity, b.Spin = floor.VelocityAt(b.Center), floor.Spin
		run(w, 1, dt)
		near(t, "error", b.Center.Sub(mgl64.Vec3{math.Cos(0.5), 0.25, -math.Sin(0.5)}).Len(), 0, 2e-3)
	})
}

func TestDeformingMeshCarriesABox(t *testing.T) {
	w, grid := earth(), geo.NewGrid(2, 2, 9, 9)
	floor := place(w, must(NewMesh(grid.Positions, grid.Triangles)), 0, mgl64.Vec3{})
	b := place(w, box(0.2, 0.1, 0.2), 1, mgl64.Vec3{0, 0.05, 0})
	for range 60 {
		for i := range grid.Positions {
			grid.Positions[i] = grid.Positions[i].Add(vec.V{X: 0.1 / 60, Y: 0.5 / 60, Z: 0}.Vec3())
		}
		floor.Deform(grid.Positions, 1.0/60)
		run(w, 1.0/60, 1.0/480)
	}
	near(t, "error", b.Center.Sub(mgl64.Vec3{0.1, 0.55, 0}).Len(), 0, 1e-3)
}

func TestOverlapPartsGently(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	for trial := range 60 {
		w := &World{}
		a, b := place(w, randomShape(r), 1, mgl64.Vec3{}), place(w, randomShape(r), 1, mgl64.Vec3{})
		run(w, 1, 0.1)
		w.collider.collide(a, b, 1)
		for _, touch := range w.collider.touches {
			if gap := touch.gap - a.shape.radius - b.shape.radius; !(gap > -1e-3) {
				t.Errorf("trial %d: still %g apart", trial, gap)
			}
		}
		near(t, "energy", energy(w), 0, 1e-12)
	}
}

func TestPileSettlesWithoutGainingEnergy(t *testing.T) {
	w := pile(5, 36)
	w.Drag = 0.5
	last := energy(w)
	for frame := range 100 {
		w.Step(0.1)
		if now := energy(w); now > last+0.05 {
			t.Fatalf("energy rose from %g to %g in frame %d", last, now, frame)
		}
		last = energy(w)
	}
	for i, b := range w.bodies[1:] {
		if b.Center.Y() < 0.3*(b.Center.X()*b.Center.X()+b.Center.Z()*b.Center.Z()) || b.Velocity.Len() > 0.02 {
			t.Errorf("body %d is at %v, moving at %v", i, b.Center, b.Velocity)
		}
	}
}

func TestRemovingASupport(t *testing.T) {
	w := earth()
	support := place(w, box(0.2, 0.2, 0.2), 1, mgl64.Vec3{0, 0.1, 0})
	place(w, NewPlane(), 0, mgl64.Vec3{})
	log := place(w, must(NewCapsule(0.05, 0.3)), 1, mgl64.Vec3{})
	log.SetPose(mgl64.Vec3{0, 0.25, 0}, turn(vec.V{Z: math.Pi / 2}))
	run(w, 1, 0.1)
	near(t, "height on the support", log.Center.Y(), 0.25, 1e-3)
	old := w
	w = earth()
	for _, b := range old.bodies {
		if b != support {
			w.Add(b)
		}
	}
	w.Inherit([]*World{old})
	run(w, 1, 0.1)
	near(t, "height without it", log.Center.Y(), 0.05, 1e-3)
	if got := w.Contacts(); got != 2 {
		t.Errorf("the lying capsule has %d contacts, want 2", got)
	}
}
