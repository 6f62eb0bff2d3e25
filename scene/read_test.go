package scene

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestWorldKeys(t *testing.T) {
	s := openText(t, `
world = { gravity = [1, 2, 3], fps = 24, frames = 7, drag = 0.5, air_density = 0, wind = [4, 5, 6], turbulence = 0.2, seed = 9 }
solver = { method = "classic", quality = "draft", substeps = 3, iterations = 4, tolerance = 0.01, still_guess = true, chebyshev = true }
camera = { eye = [1, 1, 1], target = [0, 1, 0], fov = 50 }
light = { direction = [0, -1, 0], color = "#ff0000", intensity = 2, ambient = 0.5 }
colors = { background = [0, 0.5, 1], ground = "#0000ff" }`)
	same(t, s.Settings, physic.Settings{
		Gravity: mgl32.Vec3{1, 2, 3}, FPS: 24, Drag: 0.5, Wind: mgl32.Vec3{4, 5, 6}, Turbulence: 0.2, Seed: 9,
		Solver: physic.Solver{Method: physic.Classic, Quality: physic.Draft, Substeps: 3, Iterations: 4, Tolerance: 0.01, StillGuess: true, Chebyshev: true},
	})
	same(t, s.Frames, 7)
	same(t, s.Camera, Camera{mgl32.Vec3{1, 1, 1}, mgl32.Vec3{0, 1, 0}, 50})
	same(t, s.Light, Light{mgl32.Vec3{0, -1, 0}, mgl32.Vec3{1, 0, 0}, 2, 0.5})
	same(t, []mgl32.Vec3{s.Background, s.Ground}, []mgl32.Vec3{{0, 0.5, 1}, {0, 0, 1}})
}

func TestBodyKeys(t *testing.T) {
	s := openText(t, `
rigid = [{ shape = "capsule", radius = 1, height = 3, scale = 2, mass = 5, center_of_mass = [0, 1, 0], friction = 0.1, restitution = 0.2, velocity = [1, 0, 0], spin = [0, 180, 0] }]
soft = [{ grid = { size = [1, 2, 3], cells = [1, 2, 3] }, young = 5, material = "foam", poisson = 0.1, damping = 0, friction = 2, self_collision = false }]
[[cloth]]
density = 1
material = "silk"
stretch = [2, 3]
shear = 4
poisson = 0.5
bend = 6
damping = 7
thickness = 8
friction = 9
model = "springs"
method = "pcg"
rest = "flat"
self_collision = false
tethers = true
pressure = 10
velocity = [0, 0, 1]`)
	same(t, []string{s.Bodies[0].Name, s.Bodies[1].Name, s.Bodies[2].Name}, []string{"cloth", "soft", "rigid"})
	cloth := physics[*physic.Cloth](t, s, "cloth")
	same(t, *cloth, physic.Cloth{
		Name: "cloth", Mesh: s.Bodies[0].Mesh, Velocity: mgl32.Vec3{0, 0, 1}, Rest: physic.RestFlat, Model: physic.Springs, Method: physic.PCG, Tethers: true, Pressure: 10,
		Fabric: physic.Fabric{Density: 1, Warp: 2, Weft: 3, Shear: 4, Poisson: 0.5, Bend: 6, Damping: 7, Thickness: 8, Friction: 9},
	})
	soft := physics[*physic.Soft](t, s, "soft")
	same(t, soft.Solid, physic.Solid{Density: physic.Solids()[1].Solid.Density, Young: 5, Poisson: 0.1, Friction: 2})
	same(t, len(soft.Volume.Tetrahedra), 36)
	same(t, soft.Volume.Bounds().Size(), mgl32.Vec3{1, 2, 3})
	r := physics[*physic.Rigid](t, s, "rigid")
	same(t, []float64{r.Shape.Radius, r.Shape.Height, r.Mass, r.Friction, r.Restitution}, []float64{2, 6, 5, 0.1, 0.2})
	if !near(r.Spin, mgl32.Vec3{0, math.Pi, 0}) || !near(r.Mesh.Bounds().Size(), mgl32.Vec3{4, 10, 4}) {
		t.Errorf("spin %v, drawn size %v", r.Spin, r.Mesh.Bounds().Size())
	}
}

func TestStretchCarriesShearAlong(t *testing.T) {
	cotton := physic.Fabrics()[0].Fabric
	s := openText(t, "[[cloth]]", "cloth.cloth.stretch=["+document.NumberOf(10*cotton.Warp).Text+","+document.NumberOf(10*cotton.Weft).Text+"]")
	if got := physics[*physic.Cloth](t, s, "cloth").Fabric.Shear; math.Abs(got/cotton.Shear-10) > 1e-9 {
		t.Errorf("shear is %g times cotton's, want 10", got/cotton.Shear)
	}
}

// Vertex 2 is (1, 1, 0): up gives (1, 0, -1), scale (2, 0, -4), X then Y (4 -> y, 2 -> -z) give (0, 4, -2).
func TestPlacementOrder(t *testing.T) {
	const keys = "mesh = 'panels.obj'\nup = 'z'\nscale = [2, 3, 4]\nrotate = [90, 90, 0]\ntranslate = [10, 20, 30]\n"
	for _, body := range openText(t, "[[cloth]]\n"+keys+"[[rigid]]\n"+keys).Bodies {
		if got := body.Mesh.Transform().Apply(body.Mesh.Positions[2]); !near(got, mgl32.Vec3{10, 24, 28}) {
			t.Errorf("%s has the vertex at %v", body.Name, got)
		}
	}
}

func TestPins(t *testing.T) {
	for keys, want := range map[string][]physic.Pin{
		"vertices = [3, 1], weight = 0.5, reach = 2, release = 3": {{Vertices: []int32{3, 1}, Weight: 0.5, Reach: 2, Release: 3}},
		"box = [[11.5, 2, 1], [10.5, -1, -1]]":                    {{Vertices: []int32{1, 2, 4, 7}}},
		"group = 'right'":                                         {{Vertices: []int32{4, 5, 6, 7}}},
		"top = 0":                                                 {{Vertices: []int32{2, 3, 6, 7}}},
		"hang = true":                                             {{Vertices: []int32{2, 3, 6, 7}}},
		"weights = 'red'":                                         {{Vertices: []int32{2, 3}, Weights: []float32{1, 0.5}}},
		"vertices = [0, 1], weights = [0.25, 1]":                  {{Vertices: []int32{0, 1}, Weights: []float32{0.25, 1}}},
		"vertices = [0], keys = [{time = 2, rotate = [720,0,0]}]": {{Vertices: []int32{0}, Keys: []physic.Key{{}, {Time: 2, Rotate: mgl32.Vec3{720, 0, 0}}}}},
		"top = 1, weight = 0":  nil,
		"top = 1, release = 0": nil,
	} {
		t.Run(keys, func(t *testing.T) {
			s := openText(t, "[[cloth]]\nmesh = 'panels.obj'\ntranslate = [10, 0, 0]\npin = [{"+keys+"}]")
			same(t, physics[*physic.Cloth](t, s, "cloth").Pins, want)
		})
	}
}

func TestPinOnAFilledSurfaceHoldsTheNearestNode(t *testing.T) {
	soft := physics[*physic.Soft](t, open(t, "jelly", "soft.bear.pin=[{vertices=[100]}]"), "bear")
	if gap := soft.Volume.Positions[soft.Pins[0].Vertices[0]].Sub(soft.Mesh.Positions[100]).Len(); gap > 0.03 {
		t.Errorf("the node is %g m from the vertex, on a body of 0.3 m", gap)
	}
}

func TestSewing(t *testing.T) {
	pair := func(a, b int32) geo.Stitch { return geo.Stitch{Vertex: a, Edge: [2]int32{b, b}} }
	for _, c := range []struct {
		keys, lines string
		want        []geo.Stitch
	}{
		{"sew = true", "l 2 5\nl 3 8", []geo.Stitch{pair(1, 4), pair(2, 7)}},
		{"", "l 2 5", nil},
		{"", "stitch 1 4 7 0.25", []geo.Stitch{{Vertex: 1, Edge: [2]int32{4, 7}, T: 0.25}}},
		{"sew = false", "stitch 1 4 7 0.25", nil},
		{"sew = [[[1, 2], [4, 7]]]", "", []geo.Stitch{pair(1, 4), pair(2, 7)}},
		{"sew = [[[4, 7], [0, 1, 2]]]", "", []geo.Stitch{pair(0, 4), {Vertex: 1, Edge: [2]int32{4, 7}, T: 0.5}, pair(2, 7)}},
	} {
		s := open(t, write(t, "s.toml", "[[cloth]]\nmesh = 'p.obj'\n"+c.keys, "p.obj", panelsOBJ+c.lines))
		same(t, physics[*physic.Cloth](t, s, "cloth").Seams, c.want)
	}
}

func TestSequenceDrivesAColliderInItsOwnSpace(t *testing.T) {
	const faces = "\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	s := open(t, write(t, "s.toml", "[[rigid]]\nmesh = 'f1.obj'\ncache = 'f%d.obj'\ncache_fps = 10\nspeed = 2\nup = 'z'\nscale = 3",
		"f1.obj", "v 0 0 0"+faces, "f2.obj", "v 0 0 1"+faces))
	positions := make([]mgl32.Vec3, 3)
	physics[*physic.Rigid](t, s, "rigid").Animation.Sample(0.025, positions)
	if !near(positions[0], mgl32.Vec3{0, 1.5, 0}) || len(s.Files) != 3 {
		t.Errorf("halfway, the vertex is at %v; the files are %v", positions[0], s.Files)
	}
}

func TestLookReplacesTheMeshMaterials(t *testing.T) {
	own := open(t, "hanging").Body("cloth").Mesh
	if own.Materials[own.MaterialIndices[0]].Texture == nil {
		t.Error("the mesh has lost its own texture")
	}
	red := open(t, "hanging", "cloth.cloth.look.color=#ff0000").Body("cloth").Mesh
	if got := red.Materials[red.MaterialIndices[0]]; got.Texture != nil || got.Color != (mgl32.Vec3{1, 0, 0}) {
		t.Errorf("got %+v", got)
	}
}

func TestOverrideReplacesWhatItContradicts(t *testing.T) {
	s := openText(t, "[[cloth]]\ngrid.size = 2\npin = [{vertices = [0]}]\n[[rigid]]\nshape = 'sphere'\nradius = 2",
		"cloth.cloth.mesh=panels.obj", "cloth.cloth.pin.0.group=right", "rigid.rigid.shape=box")
	same(t, physics[*physic.Cloth](t, s, "cloth").Pins[0].Vertices, []int32{4, 5, 6, 7})
	same(t, physics[*physic.Rigid](t, s, "rigid").Shape.Kind, physic.Box)
	if _, err := s.Rebuild(); err != nil {
		t.Error(err)
	}
}

func TestEveryKeyIsInTheReference(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(fixture.Root(t), "docs", "scenes.md"))
	if err != nil {
		t.Fatal(err)
	}
	var s Scene
	fields := slices.Concat(
		newClothSpec().fields(&physic.Cloth{}), newClothSpec().gridFields(), newSoftSpec().fields(&physic.Soft{}), newSoftSpec().gridFields(),
		newRigidSpec().fields(&physic.Rigid{}), new(pinSpec).fields(&physic.Pin{}), keyFields(&physic.Key{}), lookFields(&geo.Material{}, nil))
	for _, section := range s.sections() {
		fields = append(fields, section.fields...)
	}
	for _, key := range fields.Keys() {
		if !strings.Contains(string(page), "`"+key+"`") {
			t.Errorf("docs/scenes.md does not mention %s", key)
		}
	}
}
