package conformance

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func TestEveryKindFallsAtG(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		bodies := eachKind()
		r.add(bodies...)
		r.run(1)
		for i, b := range bodies {
			r.at("centre", r.center(b), mgl32.Vec3{3 * float32(i), -g / 2, 0}, 0.01*g/2)
			r.near("mass", float32(r.engine.State(b).Mass), []float64{0.2, 8, 2}[i], 1e-4)
		}
		if stats := r.engine.Stats(); stats.Frame != 60 || math.Abs(stats.Time-1) > 1e-9 {
			r.Errorf("the stats say frame %d and time %g", stats.Frame, stats.Time)
		}
	})
}

func TestDragGivesATerminalSpeed(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		bodies := eachKind()
		r.add(bodies...)
		r.setDrag(5)
		r.run(1.5)
		for _, b := range bodies {
			r.near("speed", -r.velocity(b).Y(), g/5, 0.02*g/5)
		}
	})
}

func TestImpulsesActAtOnceAndForcesForOneFrame(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		r.turnOffGravity()
		bodies := eachKind()
		r.add(bodies...)
		for _, b := range bodies {
			mass := float32(r.engine.State(b).Mass)
			r.engine.Apply(b, physic.Load{Impulse: mgl32.Vec3{0, mass, 0}, Force: mgl32.Vec3{0, 0, 30 * mass}})
			r.at("velocity at once", r.velocity(b), mgl32.Vec3{0, 1, 0}, 1e-4)
		}
		r.run(0.25)
		for _, b := range bodies {
			r.at("velocity later", r.velocity(b), mgl32.Vec3{0, 1, 0.5}, 5e-3)
		}
	})
}

func TestStateCanBeSetAndRead(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		r.turnOffGravity()
		bodies := eachKind()
		r.add(bodies...)
		for _, b := range bodies {
			s, up, velocity := r.engine.State(b), mgl32.Vec3{0, 2, 0}, mgl32.Vec3{0, 0, 1}
			s.Pose.Translation, s.Velocity = s.Pose.Translation.Add(up), velocity
			for i := range s.Positions {
				s.Positions[i], s.Velocities[i] = s.Positions[i].Add(up), velocity
			}
			r.check(r.engine.SetState(b, s))
		}
		r.run(0.5)
		for i, b := range bodies {
			r.at("centre", r.center(b), mgl32.Vec3{3 * float32(i), 2, 0.5}, 2e-3)
		}
		if r.engine.SetState(bodies[0], physic.State{Positions: make([]mgl32.Vec3, 2)}) == nil {
			r.Error("a state of the wrong size was accepted")
		}
	})
}

func TestOnlyPublishTouchesMeshes(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		cloth, soft, rigid := sheet(0), jelly(mgl32.Vec3{3, 0, 0}), ball(1, mgl32.Vec3{6, 0, 0})
		soft.Mesh, rigid.Mesh = geo.NewSphere(0.08, 8), geo.NewSphere(0.1, 8)
		soft.Mesh.Apply(geo.Transform{Translation: mgl32.Vec3{3, 0, 0}})
		r.add(cloth, soft, rigid)
		r.run(1.0 / 60)
		meshes, events := []*geo.Mesh{cloth.Mesh, soft.Mesh, rigid.Mesh}, 0
		for _, mesh := range meshes {
			mesh.Subscribe(func(geo.Event) { events++ })
		}
		before := slices.Clone(cloth.Mesh.Positions)
		for range 29 {
			r.check(r.engine.Advance())
		}
		if events > 0 || !slices.Equal(before, cloth.Mesh.Positions) {
			r.Error("Advance touched a mesh")
		}
		r.engine.Publish()
		if events != len(meshes) {
			r.Errorf("%d events, want one for each mesh", events)
		}
		for i, mesh := range meshes {
			r.at("drawn centre", mesh.Transform().Apply(mesh.Bounds().Center()), mgl32.Vec3{3 * float32(i), -g / 8, 0}, 0.02)
		}
	})
}

func TestBodiesComeAndGoWhileRunning(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		support, cloth, soft := cube(0, mgl32.Vec3{0, 0.1, 0}), sheet(3), jelly(mgl32.Vec3{3, 0.11, 0})
		r.add(floor(), support, cloth, soft)
		r.run(0.2)
		late := cube(1, mgl32.Vec3{0, 0.31, 0})
		r.add(late)
		r.engine.Remove(cloth)
		left := slices.Clone(cloth.Mesh.Positions)
		r.run(0.5)
		r.near("height on the support", r.center(late).Y(), 0.3, 3e-3)
		r.engine.Remove(support)
		r.engine.Remove(support)
		r.run(1)
		r.near("height on the floor", r.center(late).Y(), 0.1, 3e-3)
		r.near("height of the jelly", r.center(soft).Y(), 0.1, 0.015)
		if !slices.Equal(left, cloth.Mesh.Positions) {
			r.Error("a removed cloth went on moving")
		}
	})
}

func TestBadBodiesAreRefusedByName(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		heavyFloor, pinned, weightless, twice := floor(), sheet(0), jelly(mgl32.Vec3{}), cube(1, mgl32.Vec3{})
		heavyFloor.Mass, pinned.Pins, weightless.Solid.Density = 1, []physic.Pin{{Vertices: []int32{9999}}}, 0
		r.add(twice)
		for name, b := range map[string]physic.Body{
			"floor": heavyFloor, "sheet": pinned, "jelly": weightless, "box": twice,
			"sphere": solid(physic.Shape{Kind: physic.Sphere, Radius: -1}, 1, mgl32.Vec3{}),
			"hull":   solid(physic.Shape{Kind: physic.Hull}, 1, mgl32.Vec3{}),
			"empty":  physic.NewCloth("empty", &geo.Mesh{}),
		} {
			if err := r.engine.Add(b); err == nil || !strings.Contains(err.Error(), name) {
				r.Errorf("adding a bad %s gave the error %v", name, err)
			}
		}
		bad := r.settings
		bad.FPS = -1
		if r.engine.Configure(bad) == nil {
			r.Error("a negative frame rate was accepted")
		}
		r.run(0.1)
	})
}

func TestDebugDrawingShowsWhatIsAsked(t *testing.T) {
	onEachEngine(t, func(r *rig) {
		ground, cloth := cube(0, mgl32.Vec3{5, -0.1, 0}), sheet(1)
		cloth.Pins = []physic.Pin{{Vertices: []int32{0}}}
		r.add(ground, ball(1, mgl32.Vec3{5, 0.1, 0}), cloth)
		r.run(0.1)
		for layer, want := range map[physic.Layers]mgl32.Vec3{
			physic.ShowColliders: {5, 0, 0}, physic.ShowContacts: {5, 0, 0}, physic.ShowPins: {-0.5, 1, -0.5},
		} {
			var lines geo.DebugLines
			r.engine.DebugDraw(&lines, layer)
			box := geo.BoundsOf()
			for _, line := range lines.Lines {
				box = box.Union(geo.BoundsOf(line.From, line.To))
			}
			r.at("middle of the drawing", box.Center(), want, 0.03)
		}
	})
}
