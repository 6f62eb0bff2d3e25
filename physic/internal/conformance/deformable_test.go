package conformance

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// row returns the vertices of a sheet that have the nth least Z.
func row(n int32) (vertices []int32) {
	for i := range int32(side) {
		vertices = append(vertices, n*side+i)
	}
	return vertices
}

func TestPinsHoldFollowKeysAndLetGo(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		c := sheet(0)
		keys := []physic.Key{{}, {Time: 1, Translate: mgl32.Vec3{0, 0.5, 0}, Rotate: mgl32.Vec3{0, 90, 0}}}
		c.Pins = []physic.Pin{{Vertices: row(0), Keys: keys, Release: 3}}
		r.setDrag(3)
		r.add(c)
		r.run(3)
		r.at("a pinned corner", c.Mesh.Positions[0], mgl32.Vec3{0, 0.5, 0}, 1e-4)
		r.at("the hanging centre", r.center(c), mgl32.Vec3{0, 0, -0.5}, 0.03)
		r.run(1)
		r.near("speed once released", -r.velocity(c).Y(), g/3*0.95, 0.1)
	})
}

func TestPinFollowsARigidBody(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		c, hook := sheet(0), ball(0, mgl32.Vec3{-0.5, 0.2, -0.5})
		hook.Keys = []physic.Key{{}, {Time: 1, Translate: mgl32.Vec3{1, 0, 0}}}
		c.Pins = []physic.Pin{{Vertices: []int32{0}, Follow: hook}}
		r.add(hook, c)
		r.run(0.5)
		r.at("the pinned corner", c.Mesh.Positions[0], mgl32.Vec3{0, 0, -0.5}, 1e-3)
	})
}

func TestStiffnessIsInRealUnitsAndCanBeEdited(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		c := sheet(0)
		c.Mesh.Apply(geo.Transform{Rotation: geo.Euler(mgl32.Vec3{90, 0, 0})})
		c.Pins = []physic.Pin{{Vertices: row(0)}}
		r.settings.Solver.Tolerance = 2e-4
		r.setDrag(10)
		r.add(c)
		for _, stretch := range []float64{50, 15} {
			c.Fabric.Warp, c.Fabric.Weft, c.Fabric.Shear = stretch, stretch, stretch/2
			r.run(2)
			// A quarter allows for Bullet's springs, which only resemble a membrane.
			want := 0.2 * g / (2 * stretch)
			r.near("lengthening", c.Mesh.Bounds().Size().Y()-1, want, want/4)
		}
	})
}

func TestSoftColumnSagsByItsModulus(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		s := jelly(mgl32.Vec3{})
		s.Solid.Poisson, s.Pins = 0.25, []physic.Pin{{}}
		for v, p := range s.Volume.Positions {
			if p.Y() > 0.099 {
				s.Pins[0].Vertices = append(s.Pins[0].Vertices, int32(v))
			}
		}
		r.setDrag(20)
		r.add(s)
		r.run(1)
		want := 1000 * g * 0.2 * 0.2 / (3 * s.Solid.Young)
		r.near("drop of the centre", -r.center(s).Y(), want, want/3)
	})
}

func TestClothDrapesOverABall(t *testing.T) {
	for _, shape := range []physic.Shape{{Kind: physic.Sphere, Radius: 0.25}, {Kind: physic.TriangleMesh, Mesh: geo.NewSphere(0.25, 48)}} {
		onEachEngine(t, func(r *rig) {
			c := sheet(0.6)
			r.setDrag(1)
			r.add(floor(), solid(shape, 0, mgl32.Vec3{0, 0.25, 0}), c)
			r.run(2)
			r.at("the middle", c.Mesh.Positions[side*side/2], mgl32.Vec3{0, 0.5, 0}, 0.03)
			r.near("the lowest point", c.Mesh.Bounds().Min.Y(), 0.05, 0.055)
			for _, p := range c.Mesh.Positions {
				if p.Sub(mgl32.Vec3{0, 0.25, 0}).Len() < 0.247 {
					r.Fatalf("%v is inside the %s", p, shape.Kind)
				}
			}
		})
	}
}

func TestHammockHoldsABallAndAJelly(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		c, b, s := sheet(0), ball(0.5, mgl32.Vec3{0.2, 0.15, 0}), jelly(mgl32.Vec3{-0.2, 0.15, 0})
		s.Solid.Density = 100
		c.Pins = []physic.Pin{{Vertices: row(0)}, {Vertices: row(side - 1)}}
		c.Fabric.Thickness = 0.01
		r.setDrag(3)
		r.add(c, b, s)
		r.run(1)
		r.near("height of the ball", r.center(b).Y(), 0.03, 0.075)
		r.near("height of the jelly", r.center(s).Y(), 0.03, 0.075)
		if sag := -c.Mesh.Bounds().Min.Y(); sag < 0.03 {
			r.Errorf("the cloth sags only %g m", sag)
		}
	})
}

func TestRigidAndSoftKeepMomentum(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		r.turnOffGravity()
		b, s := ball(4, mgl32.Vec3{-0.4, 0.02, 0}), jelly(mgl32.Vec3{})
		b.Velocity = mgl32.Vec3{1, 0, 0}
		r.add(b, s)
		r.run(1)
		r.at("momentum", r.velocity(b).Mul(4).Add(r.velocity(s).Mul(8)), mgl32.Vec3{4, 0, 0}, 0.04)
		// Between what a dead collision and a perfectly elastic one would give.
		r.near("speed of the jelly", r.velocity(s).X(), 0.5, 0.18)
	})
}

func TestWindBlowsClothAway(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		c := sheet(0)
		c.Velocity = mgl32.Vec3{0, 0.01, 0} // Bullet's air does nothing to a cloth at rest
		r.settings.AirDensity, r.settings.Wind = 1.2, mgl32.Vec3{0, 2, 0}
		r.turnOffGravity()
		r.add(c)
		r.run(1)
		r.near("speed", r.velocity(c).Y(), 1.7, 0.3)
	})
}

func TestPressureInflatesABall(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		c := physic.NewCloth("balloon", geo.NewSphere(0.2, 16))
		c.Fabric = physic.Fabric{Density: 0.5, Warp: 300, Weft: 300, Shear: 112, Poisson: 0.33, Thickness: 0.002}
		c.Pressure = 100
		before := c.Mesh.Volume()
		r.turnOffGravity()
		r.setDrag(20)
		r.add(c)
		r.run(1)
		want := 3 * (1 - 0.33) * 100 * 0.2 / 2 / 300
		r.near("growth in volume", float32(c.Mesh.Volume()/before-1), want, want/2)
	})
}
