package conformance

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet"
)

const g = 9.81

// rig is an engine under test, with helpers that fail the test on an error.
type rig struct {
	*testing.T
	engine   physic.Engine
	settings physic.Settings
}

type constructor func(physic.Settings) (physic.Engine, error)

func engines() map[string]constructor {
	all := map[string]constructor{"drape": func(s physic.Settings) (physic.Engine, error) { return physic.NewWorld(s) }}
	if bullet.Available {
		all["bullet"] = bullet.New
	}
	return all
}

// newRig returns an empty world on Earth, with no air.
func newRig(t *testing.T, create constructor) *rig {
	r := &rig{T: t, settings: physic.DefaultSettings()}
	r.settings.AirDensity, r.settings.Threads = 0, 1
	var err error
	r.engine, err = create(r.settings)
	r.check(err)
	t.Cleanup(r.engine.Close)
	return r
}

func onEachEngine(t *testing.T, test func(*rig)) {
	for name, create := range engines() {
		t.Run(name, func(t *testing.T) { test(newRig(t, create)) })
	}
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) turnOffGravity() {
	r.settings.Gravity = mgl32.Vec3{}
	r.check(r.engine.Configure(r.settings))
}

func (r *rig) setDrag(drag float64) {
	r.settings.Drag = drag
	r.check(r.engine.Configure(r.settings))
}

func (r *rig) add(bodies ...physic.Body) {
	r.Helper()
	for _, b := range bodies {
		r.check(r.engine.Add(b))
	}
}

func (r *rig) run(seconds float64) {
	r.Helper()
	for range int(math.Round(seconds * r.settings.FPS)) {
		r.check(r.engine.Advance())
	}
	r.engine.Publish()
}

func (r *rig) near(what string, got float32, want, tolerance float64) {
	r.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		r.Errorf("%s = %.5g, want %.5g within %.2g", what, got, want, tolerance)
	}
}

func (r *rig) at(what string, got, want mgl32.Vec3, tolerance float32) {
	r.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		r.Errorf("%s = %.4g, want %.4g within %.2g", what, got, want, tolerance)
	}
}

func (r *rig) center(b physic.Body) mgl32.Vec3   { return r.engine.State(b).CenterOfMass }
func (r *rig) velocity(b physic.Body) mgl32.Vec3 { return r.engine.State(b).Velocity }

func floor() *physic.Rigid { return physic.NewRigid("floor", physic.Shape{Kind: physic.Plane}) }

func solid(shape physic.Shape, mass float64, at mgl32.Vec3) *physic.Rigid {
	b := physic.NewRigid(string(shape.Kind), shape)
	b.Mass, b.Pose.Translation = mass, at
	return b
}

func ball(mass float64, at mgl32.Vec3) *physic.Rigid {
	return solid(physic.Shape{Kind: physic.Sphere, Radius: 0.1}, mass, at)
}

func cube(mass float64, at mgl32.Vec3) *physic.Rigid {
	return solid(physic.Shape{Kind: physic.Box, Size: mgl32.Vec3{0.2, 0.2, 0.2}}, mass, at)
}

// side is the number of vertices along a sheet.
const side = 13

// sheet returns a level square metre of cloth that weighs 0.2 kg.
func sheet(height float32) *physic.Cloth {
	mesh := geo.NewGrid(1, 1, side, side)
	mesh.Apply(geo.Transform{Translation: mgl32.Vec3{0, height, 0}})
	c := physic.NewCloth("sheet", mesh)
	c.Fabric.Density = 0.2
	return c
}

// jelly returns a 20 cm cube that weighs 8 kg.
func jelly(at mgl32.Vec3) *physic.Soft {
	volume := tetra.NewGrid(mgl32.Vec3{0.2, 0.2, 0.2}, [3]int{4, 4, 4})
	volume.Apply(geo.Transform{Translation: at})
	s := physic.NewSoft("jelly", volume)
	s.Solid.Density = 1000
	return s
}

// eachKind returns a body of each kind, 3 m apart along X, from the origin on.
func eachKind() []physic.Body {
	return []physic.Body{sheet(0), jelly(mgl32.Vec3{3, 0, 0}), ball(2, mgl32.Vec3{6, 0, 0})}
}
