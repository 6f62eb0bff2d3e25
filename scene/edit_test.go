package scene

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func simulate(t *testing.T, s *Scene) []physic.State {
	t.Helper()
	world, err := physic.NewWorld(s.Settings)
	if err != nil {
		t.Fatal(err)
	}
	defer world.Close()
	if err := s.AddTo(world); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		if err := world.Step(); err != nil {
			t.Fatal(err)
		}
	}
	var states []physic.State
	for _, body := range s.Bodies {
		states = append(states, world.State(body.Physics))
	}
	return states
}

// checkSaving saves a scene in another folder, and checks that the file moves
// just as the rebuilt scene does. It returns the file's scene at frame 0.
func checkSaving(t *testing.T, s *Scene) *Scene {
	t.Helper()
	path := filepath.Join(t.TempDir(), "new folder", "saved.toml")
	if err := s.Save(path); err != nil {
		t.Fatal(err)
	}
	rebuilt, err := s.Rebuild()
	if err != nil {
		t.Fatal(err)
	}
	same(t, simulate(t, open(t, path)), simulate(t, rebuilt))
	return open(t, path)
}

func TestEditsSurviveSaving(t *testing.T) {
	s := openText(t, `
[[cloth]]
mesh = "panels.obj"
stretch = 100
method = "classic"
pin = [{ group = "left" }, { vertices = [5] }]
[[soft]]
grid.cells = 1
translate = [5, 0, 0]
[[rigid]]
radius = 0.1
scale = 2
translate = [0, -5, 0]`)
	cloth, soft, ball := physics[*physic.Cloth](t, s, "cloth"), physics[*physic.Soft](t, s, "soft"), physics[*physic.Rigid](t, s, "rigid")
	s.Settings.Gravity[1], s.Settings.Solver.Tolerance, s.Frames = -1.0/3, 1.0/70, 12
	s.Camera.Eye[0], s.Light.Ambient, s.Ground[2], s.Bodies[0].Look.Color[1] = 7, 0.125, 0.3, 0.7
	cloth.Fabric.Warp, cloth.Fabric.Bend, cloth.Method = 1e3/7, 1e-5/3, ""
	cloth.Pins[1].Vertices[0] = 6
	cloth.Pins = append(cloth.Pins, physic.Pin{Vertices: []int32{7}, Weights: []float32{0.1}, Follow: ball, Release: 2})
	soft.Solid.Young, soft.Pins = 12345, []physic.Pin{{Vertices: []int32{1}, Keys: []physic.Key{{}, {Time: 1, Translate: mgl32.Vec3{1, 0, 0}}}}}
	ball.Shape.Radius, ball.Pose.Translation[0] = 0.5, 0.3

	saved := checkSaving(t, s)
	same(t, []any{saved.Settings, saved.Frames, saved.Camera.Eye, saved.Light, saved.Ground}, []any{s.Settings, s.Frames, s.Camera.Eye, s.Light, s.Ground})
	same(t, saved.Bodies[0].Look, s.Bodies[0].Look)
	savedCloth, savedSoft, savedBall := physics[*physic.Cloth](t, saved, "cloth"), physics[*physic.Soft](t, saved, "soft"), physics[*physic.Rigid](t, saved, "rigid")
	same(t, []any{savedCloth.Fabric, savedCloth.Method, savedSoft.Solid, savedSoft.Pins}, []any{cloth.Fabric, cloth.Method, soft.Solid, soft.Pins})
	same(t, []any{savedBall.Shape, savedBall.Pose}, []any{ball.Shape, ball.Pose})
	cloth.Pins[2].Follow = savedBall
	same(t, savedCloth.Pins, cloth.Pins)
}

func TestAWrittenToleranceWinsOverTheQuality(t *testing.T) {
	const sheet = "[[cloth]]\ngrid.vertices = 12\npin = [{ vertices = [0, 11] }]"
	normal := simulate(t, openText(t, sheet))
	for _, q := range []physic.Quality{physic.Draft, physic.Exact} {
		picked := simulate(t, checkSaving(t, openText(t, sheet, "solver.quality="+string(q))))
		if reflect.DeepEqual(picked, normal) {
			t.Errorf("%s changes nothing", q)
		}
		s := openText(t, sheet, "solver.quality="+string(q), "solver.tolerance=0.004")
		same(t, simulate(t, checkSaving(t, s)), normal)

		for _, unset := range []float64{0, 0.004} { // in Go, either leaves it to the quality
			s.Settings.Solver.Tolerance = unset
			same(t, simulate(t, checkSaving(t, s)), picked)
		}
		s.Settings.Solver.Quality = ""
		same(t, simulate(t, checkSaving(t, s)), normal)
	}
}

func TestRebuildGoesBackToTheStart(t *testing.T) {
	s := open(t, "hanging")
	start := s.Bounds()
	first := simulate(t, s)
	again, err := s.Rebuild()
	if err != nil {
		t.Fatal(err)
	}
	same(t, again.Bounds(), start)
	same(t, simulate(t, again), first)
}

func TestAddMoveAndRemove(t *testing.T) {
	s := openText(t, "[[cloth]]\ngrid.vertices = 3\npin = [{ box = [[-1, -1, -1], [1, 1, -0.4]], follow = 'rigid' }]\n[[rigid]]\ntranslate = [0, -9, 0]")
	for i, addition := range []Addition{
		{Kind: "cloth", Mesh: write(t, "p.obj", panelsOBJ)}, {Kind: "soft"}, {Kind: "rigid", Shape: physic.Capsule, Mass: 1}, {Kind: "rigid", Shape: physic.Box},
	} {
		addition.At, addition.Size = mgl32.Vec3{float32(i), 2, 0}, 0.5
		body, err := s.Add(addition)
		if err != nil {
			t.Fatal(err)
		}
		if box := body.bounds(); !near(box.Center(), addition.At) || mgl32.Abs(longestSide(box)-0.5) > 1e-5 {
			t.Errorf("%s was put in %v", body.Name, box)
		}
	}
	if _, err := s.Move(s.Body("cloth"), mgl32.Vec3{0, 0, 10}); err != nil {
		t.Fatal(err)
	}
	s.Remove(s.Body("rigid"))

	saved := checkSaving(t, s)
	var names []string
	for _, body := range saved.Bodies {
		names = append(names, body.Name)
	}
	same(t, names, []string{"cloth", "cloth2", "soft", "capsule", "box"})
	same(t, saved.Bodies[0].bounds().Center(), mgl32.Vec3{0, 0, 10})
	same(t, physics[*physic.Cloth](t, saved, "cloth").Pins, []physic.Pin{{Vertices: []int32{0, 1, 2}}})
}

func TestReshapeRedrawsInPlace(t *testing.T) {
	s := openText(t, "[[rigid]]")
	events := 0
	defer s.Bodies[0].Mesh.Subscribe(func(geo.Event) { events++ })()
	physics[*physic.Rigid](t, s, "rigid").Shape.Radius = 2
	s.Bodies[0].Reshape()
	if events != 1 || !near(s.Bounds().Size(), mgl32.Vec3{4, 4, 4}) {
		t.Errorf("%d events, and a size of %v", events, s.Bounds().Size())
	}
}

func TestEulerOfInvertsEuler(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		degrees := mgl32.Vec3{random.Float32() * 720, random.Float32() * 720, random.Float32() * 720}
		if i%3 > 0 {
			degrees[1] = float32(i%3*180 - 90) // a pole
		}
		want := geo.Euler(degrees)
		if got := geo.Euler(eulerOf(want)); math.Min(float64(got.Sub(want).Len()), float64(got.Add(want).Len())) > 1e-5 {
			t.Fatalf("%v came back as %v", degrees, eulerOf(want))
		}
	}
}
