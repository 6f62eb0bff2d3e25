package bullet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet"
)

func ExampleNew() {
	engine, err := bullet.New(physic.DefaultSettings())
	if err != nil {
		fmt.Println(err) // in a build without the tag
		return
	}
	defer engine.Close()
	ball := physic.NewRigid("ball", physic.Shape{Kind: physic.Sphere, Radius: 0.1})
	ball.Mass = 1
	if engine.Add(ball) == nil && engine.Advance() == nil {
		fmt.Println(engine.State(ball).Velocity)
	}
}

// open returns an engine that holds the bodies, or skips the test if the build has no Bullet.
func open(t *testing.T, bodies ...physic.Body) physic.Engine {
	t.Helper()
	engine, err := bullet.New(physic.DefaultSettings())
	if !bullet.Available {
		if err == nil || !strings.Contains(err.Error(), "-tags bullet") {
			t.Fatalf("without Bullet, the error is %v", err)
		}
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	for _, b := range bodies {
		if err := engine.Add(b); err != nil {
			t.Fatal(err)
		}
	}
	return engine
}

func TestWhatBulletLacksIsSaidOnce(t *testing.T) {
	cloth := physic.NewCloth("100%s", geo.NewGrid(1, 1, 5, 5))
	cloth.Tethers, cloth.Pins = true, []physic.Pin{{Vertices: []int32{0}, Weight: 0.6}}
	engine := open(t, cloth)
	said := strings.Join(engine.Warnings(), "\n")
	for _, want := range []string{`"100%s"`, "self-collision", "tethers", "pin weights"} {
		if !strings.Contains(said, want) {
			t.Errorf("no warning mentions %s:\n%s", want, said)
		}
	}
	if err := engine.Advance(); err != nil {
		t.Fatal(err)
	}
	if again := engine.Warnings(); len(again) > 0 {
		t.Errorf("said again: %q", again)
	}
}

func TestDivergenceKeepsTheLastGoodState(t *testing.T) {
	ball := physic.NewRigid("ball", physic.Shape{Kind: physic.Sphere, Radius: 0.1})
	ball.Mass = 1e-6
	engine := open(t, ball)
	engine.Apply(ball, physic.Load{Force: mgl32.Vec3{1e8, 0, 0}})
	if err := engine.Advance(); err == nil || !strings.Contains(err.Error(), `"ball" diverged in frame 1`) {
		t.Errorf("the error is %v", err)
	}
	if state := engine.State(ball); state.CenterOfMass.Len()+state.Velocity.Len() != 0 {
		t.Errorf("the state is %+v", state)
	}
}

// rise lifts a mesh at 0.1 m/s.
type rise []mgl32.Vec3

func (r rise) Sample(seconds float64, positions []mgl32.Vec3) {
	for i, p := range r {
		positions[i] = p.Add(mgl32.Vec3{0, 0.1 * float32(seconds), 0})
	}
}

func TestAnimatedMeshLiftsABall(t *testing.T) {
	mesh := geo.NewGrid(1, 1, 3, 3)
	lift, ball := physic.NewRigid("lift", physic.Shape{Kind: physic.TriangleMesh, Mesh: mesh}), physic.NewRigid("ball", physic.Shape{Kind: physic.Sphere, Radius: 0.1})
	lift.Mesh = mesh
	lift.Animation, ball.Mass, ball.Pose.Translation = rise(mesh.Clone().Positions), 1, mgl32.Vec3{0.1, 0.1, 0.3}
	engine := open(t, lift, ball)
	for range 60 {
		if err := engine.Advance(); err != nil {
			t.Fatal(err)
		}
	}
	engine.Publish()
	if got, floor := engine.State(ball).CenterOfMass.Y(), mesh.Positions[0].Y(); mgl32.Abs(got-0.2) > 0.005 || mgl32.Abs(floor-0.1) > 1e-5 {
		t.Errorf("the ball is at %g and the mesh at %g, want 0.2 and 0.1", got, floor)
	}
}

func TestClosedEngineRefusesWork(t *testing.T) {
	cloth := physic.NewCloth("sheet", geo.NewGrid(1, 1, 3, 3))
	engine := open(t, cloth)
	engine.Close()
	engine.DebugDraw(&geo.DebugLines{}, physic.ShowColliders)
	if engine.Advance() == nil || engine.Add(cloth) == nil {
		t.Error("a closed engine went on")
	}
}
