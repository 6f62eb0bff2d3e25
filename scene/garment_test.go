package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
)

// play takes a scene through some frames, and calls each after every one. Each may be nil.
func play(t *testing.T, s *Scene, frames int, each func(frame int)) *physic.World {
	t.Helper()
	s.Settings.Threads = 1
	world, err := physic.NewWorld(s.Settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(world.Close)
	err = s.AddTo(world)
	for frame := 1; frame <= frames && err == nil; frame++ {
		err = world.Step()
		if each != nil {
			each(frame)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func within(t *testing.T, what string, got, want, by float64) {
	t.Helper()
	if !(math.Abs(got-want) <= by) {
		t.Errorf("%s is %g, want %g within %g", what, got, want, by)
	}
}

func apart(a, b mgl32.Vec3) float64 { return float64(a.Sub(b).Len()) }

// objOf writes the positions, and then the faces, of some meshes.
func objOf(meshes ...*geo.Mesh) string {
	var text strings.Builder
	mesh := geo.Model{Meshes: meshes}.Join()
	for _, p := range mesh.Positions {
		fmt.Fprintln(&text, "v", p[0], p[1], p[2])
	}
	for _, v := range mesh.Triangles {
		fmt.Fprintln(&text, "f", v[0]+1, v[1]+1, v[2]+1)
	}
	return text.String()
}

func moved(mesh *geo.Mesh, by geo.Transform) *geo.Mesh {
	mesh.Apply(by)
	return mesh
}

func TestGarmentErrorsListWhatTheFileHas(t *testing.T) {
	const panels = "[[cloth]]\nmesh = 'panels.obj'\n"
	for text, parts := range map[string][]string{
		panels + "[[cloth.part]]\ngroup = 'cuff'":                  {"s.toml:4:", `no group or material "cuff"`, "left", "right"},
		panels + "[[cloth.part]]\nshrink = 0.5":                    {"s.toml:3:", "group, box, weights"},
		panels + "[[cloth.part]]\nbox = [[5,5,5],[6,6,6]]":         {"s.toml:4:", "selects nothing"},
		panels + "[[cloth.part]]\nweights = [1, 0]":                {"s.toml:4:", "2 weights for 9 vertices"},
		panels + "[[cloth.tack]]\nvertices = [0]\nto = 'belt'":     {"s.toml:5:", `no body is called "belt"`, "cloth"},
		panels + "[[cloth.tack]]\ntop = 0\nto_vertices = [99]":     {"s.toml:5:", "99"},
		panels + "[[cloth.pin]]\ntop = 0\nfollow = 'skin'":         {"s.toml:5:", "no animation"},
		panels + "[[cloth.pin]]\ntop = 0\ngrab = 2\nrelease = 1":   {"s.toml:5:", "before the release"},
		panels + "object = 'sleeve'":                               {`no object "sleeve"`, "left", "right"},
		panels + "start = 'builtin:meshes/cloth.obj'":              {"s.toml:3:", "3000 vertices", "has 9"},
		panels + "proxy = 'builtin:meshes/cloth.obj'":              {"s.toml:1:", "does not cover", "3000 vertices span"},
		panels + "proxy = -1":                                      {"s.toml:3:", "above 0"},
		panels + "shrink = [0.5, 0]":                               {"s.toml:3:", "at least"},
		"[[cloth]]\nanimation = 'Walk'":                            {"s.toml:2:", "not a grid"},
		"[world]\nwind_keys = [{time = 2}, {time = 1}]\n[[cloth]]": {"s.toml:2:", "time"},
	} {
		s, err := Open(write(t, "s.toml", text, "panels.obj", panelsOBJ), Options{Library: models.FS})
		if err == nil {
			err = s.AddTo(play(t, openText(t, "[world]"), 0, nil))
		}
		wantError(t, err, parts...)
	}
}

func TestAMissingJointIsNamedBesideThoseThatTheFileHas(t *testing.T) {
	text := fmt.Sprintf("[[cloth]]\nmesh = %q\nanimation = 'Walk'\nanimation_from = 'builtin:meshes/mannequin.glb'",
		fixture.Shared(t, "data/characters/peasant/Female_Peasant.gltf"))
	_, err := Open(write(t, "s.toml", text), Options{Library: models.FS})
	wantError(t, err, "s.toml:4:", `no joint "pelvis"`, `"thigh.L"`)
}

func TestPartsWeighAsTheirFabrics(t *testing.T) {
	for part, mass := range map[string]float64{
		"group = 'right'":                    0.1 + 0.5,
		"box = [[-1, -1, -1], [1.05, 2, 1]]": 0.5 + 0.1,
		"group = ['left', 'right']":          1,
		"weights = 'red'":                    0.2 + 0.4*(1./3+1./2)/2, // the left one's two triangles have these means
	} {
		s := openText(t, "[[cloth]]\nmesh = 'panels.obj'\ndensity = 0.1\n[[cloth.part]]\ndensity = 0.5\n"+part)
		within(t, part, play(t, s, 0, nil).State(s.Bodies[0].Physics).Mass, mass, 0.01)
	}
}

func TestAnElasticBandGripsAMovingBodyWithoutSinkingIn(t *testing.T) {
	const around, rows = 24, 4
	tube := geo.NewGrid(1, 1, around+1, rows)
	for i := range tube.Positions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%(around+1)%around) / around)
		tube.Positions[i] = mgl32.Vec3{0.16 * float32(cos), 1.06 + 0.02*float32(i/(around+1)), 0.13 * float32(sin)}
	}
	for _, shrink := range []string{"0.6", "0.3"} {
		s := open(t, write(t, "s.toml", "[[cloth]]\nmesh = 'm.obj'\nmaterial = 'jersey'\nshrink = "+shrink+
			"\n[[rigid]]\nmesh = 'builtin:meshes/mannequin.glb'\nanimation = 'Walk'\nmargin = 0.003", "m.obj", objOf(tube)))
		world := play(t, s, 40, nil)
		box := s.Bodies[0].Mesh.Bounds()
		within(t, "the band's height", float64(box.Center().Y()), 1.08, 0.06)
		within(t, "the band's width", float64(box.Size().X()), 0.245, 0.025)
		within(t, "the crossings", float64(world.Crossings()), 0, 0)
	}
}

func TestAStartFileGivesThePlaceButNotTheRestShape(t *testing.T) {
	start := moved(geo.NewGrid(0.5, 0.4, 6, 5), geo.Transform{Translation: mgl32.Vec3{1, 2, 3}, Scale: mgl32.Vec3{1.1, 1, 1}})
	s := open(t, write(t, "s.toml", "world = { gravity = [0, 0, 0], drag = 5 }\n[[cloth]]\ngrid = { size = [0.5, 0.4], vertices = [6, 5] }\nbend = 0.01\nstart = 'm.obj'", "m.obj", objOf(start)))
	play(t, s, 60, nil)
	mesh := s.Bodies[0].Mesh
	within(t, "its distance from the start", apart(mesh.Bounds().Center(), mgl32.Vec3{1, 2, 3}), 0, 0.005)
	within(t, "its width", apart(mesh.Positions[12], mesh.Positions[17]), 0.5, 0.003)
}

func TestAMeshOnAProxyFileMovesAsTheProxyAloneDoes(t *testing.T) {
	const rest = "\nrotate = [0, 20, 0]\ntranslate = [0, 1, 0]\nbend = 0.003\n[[cloth.pin]]\nbox = [[-9, 0, -9], [-0.22, 2, 9]]"
	coarse := objOf(geo.NewGrid(0.6, 0.4, 7, 5))
	alone := open(t, write(t, "s.toml", "[[cloth]]\nmesh = 'p.obj'"+rest, "p.obj", coarse))
	fine := open(t, write(t, "s.toml", "[[cloth]]\nmesh = 'm.obj'\nproxy = 'p.obj'\nsubdivide = 1"+rest, "p.obj", coarse, "m.obj", objOf(geo.NewGrid(0.6, 0.4, 25, 17))))
	pins := physics[*physic.Cloth](t, fine, "cloth").Pins
	pins[0].Vertices = nil
	under := func(v int32) int32 { return v/7*4*25 + v%7*4 }
	for _, v := range physics[*physic.Cloth](t, alone, "cloth").Pins[0].Vertices {
		pins[0].Vertices = append(pins[0].Vertices, under(v))
	}
	play(t, alone, 20, nil)
	play(t, fine, 20, nil)
	for v, p := range alone.Bodies[0].Mesh.Positions {
		within(t, "a vertex's distance", apart(p, fine.Bodies[0].Mesh.Positions[under(int32(v))]), 0, 1e-3)
	}
	within(t, "the triangles that are drawn", float64(len(fine.Bodies[0].Mesh.Triangles)), 4*2*24*16, 0)
	within(t, "the drawn mesh's fall", float64(fine.Bodies[0].Mesh.Bounds().Min.Y()), float64(alone.Bodies[0].Mesh.Bounds().Min.Y()), 0.01)
}

func TestTacksHangOneClothFromAnother(t *testing.T) {
	const text = "world.drag = 4\n[[cloth]]\nname = 'low'\ngrid = { size = 0.3, vertices = %d }\ntranslate = [0, 0, 0.4]\n%s\n" +
		"[[cloth.tack]]\nbox = [[-0.16, -1, 0.24], [-0.135, 1, 0.265]]\nto = 'high'\nto_vertices = [30]\n" +
		"[[cloth]]\nname = 'high'\ngrid = { size = 0.3, vertices = 6 }\npin = [{ vertices = [0, 5] }]"
	for _, text := range []string{fmt.Sprintf(text, 6, ""), fmt.Sprintf(text, 31, "proxy = 0.06")} {
		s := openText(t, text)
		play(t, s, 120, nil)
		low, high := s.Body("low").Mesh, s.Body("high").Mesh
		within(t, "the tack's length", apart(low.Positions[0], high.Positions[30]), 0, 0.004)
		within(t, "the lowest point", float64(low.Bounds().Min.Y()), -0.3-0.3*math.Sqrt2, 0.06)
	}
}

func TestAPinGrabsWhereAFallHasTakenItsVertex(t *testing.T) {
	s := openText(t, "world.air_density = 0\n[[cloth]]\ngrid.vertices = 5\npin = [{ vertices = [12], grab = 0.25 }]")
	play(t, s, 40, nil)
	within(t, "the pin's height", float64(s.Bodies[0].Mesh.Positions[12].Y()), -9.81*0.25*0.25/2, 0.006)
}

func TestKeyedWindBlowsOnlyFromItsTime(t *testing.T) {
	s := openText(t, "[world]\ngravity = [0, 0, 0]\nwind_keys = [{ time = 0.2, wind = [0, 0, 0] }, { time = 0.3, wind = [0, 4, 0] }]\n[[cloth]]\ngrid.vertices = 4")
	world := play(t, s, 120, func(frame int) {
		if frame == 12 {
			within(t, "its height before the wind", float64(s.Bodies[0].Mesh.Bounds().Max.Y()), 0, 1e-6)
		}
	})
	within(t, "its speed", float64(world.State(s.Bodies[0].Physics).Velocity.Y()), 3.9, 0.15)
}

func TestAFilledSurfaceWeighsWhatItEncloses(t *testing.T) {
	box := func(x float32) *geo.Mesh {
		return moved(geo.NewBox(mgl32.Vec3{0.4, 0.2, 0.1}), geo.Transform{Translation: mgl32.Vec3{x, x / 4, x / 10}})
	}
	holed := geo.NewSphere(0.2, 48)
	holed.Triangles = slices.Delete(holed.Triangles, 700, 704)
	holed.UVIndices, holed.NormalIndices, holed.Polygons = nil, nil, geo.Polygons{}
	for name, c := range map[string]struct {
		obj        string
		volume, by float64
	}{
		"a turned box":      {objOf(moved(box(0), geo.Transform{Rotation: geo.Euler(mgl32.Vec3{20, 30, 40})})), 0.008, 1e-4},
		"a thin rod":        {objOf(geo.NewCapsule(0.01, 0.6, 48)), math.Pi * 1e-4 * (0.6 + 0.04/3), 0.01},
		"a ball with holes": {objOf(holed), 4 * math.Pi / 3 * 0.008, 0.02},
		"overlapping boxes": {objOf(box(0), box(0.2)), 2*0.008 - 0.2*0.15*0.08, 0.02},
	} {
		s := open(t, write(t, "s.toml", "[[soft]]\nmesh = 'm.obj'\ndensity = 500\nscale = 2\nresolution = 7\nrotate = [0, 0, 10]", "m.obj", c.obj))
		within(t, name, play(t, s, 0, nil).State(s.Bodies[0].Physics).Mass/(500*8*c.volume), 1, c.by)
	}
}

func TestClothIsSewnToLoosePinnedVertices(t *testing.T) {
	s := open(t, write(t, "s.toml", "[[cloth]]\nmesh = 'm.obj'\nsew = true\npin = [{ vertices = [4, 5] }]",
		"m.obj", "v 0 0 0\nv .3 0 0\nv .3 -.3 0\nv 0 -.3 0\nv 1 .2 0\nv 1.3 .2 0\nf 1 2 3 4\nl 1 5\nl 2 6\n"))
	play(t, s, 90, nil)
	within(t, "a corner's distance from its hook", apart(s.Bodies[0].Mesh.Positions[1], mgl32.Vec3{1.3, 0.2, 0}), 0, 1e-4)
	within(t, "the warnings", float64(len(s.Warnings)), 0, 0)
}
