package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/internal/info"
	"github.com/drape/drape/models"
	"github.com/drape/drape/scene"
)

// smallScene has one body of each kind, listed out of order, all soon in contact.
const smallScene = `
world = { frames = 6, wind = [1, 0, 0], turbulence = 0.5 }
[[rigid]]
name = "floor"
shape = "plane"
[[rigid]]
name = "post"
size = 0.1
translate = [0, 0.05, 0]
[[rigid]]
name = "ball"
radius = 0.03
mass = 0.05
translate = [0.1, 0.25, 0]
[[soft]]
name = "cube"
grid = { size = 0.06, cells = 2 }
translate = [-0.1, 0.2, 0]
[[cloth]]
name = "sheet"
grid = { size = 0.4, vertices = 10 }
translate = [0, 0.12, 0]
`

const quadOBJ = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 7 7 7\nf 1 2 3 4\n"

// workIn moves to a new folder that holds s.toml and quad.obj.
func workIn(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "s.toml", smallScene)
	write(t, "quad.obj", quadOBJ)
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// drape runs a command line, split at its spaces, and checks the exit status.
func drape(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if got := run(strings.Fields(line), &console{t.Context(), &out, &errs}); got != status {
		t.Fatalf("drape %s: exit status %d, want %d\n%s", line, got, status, &errs)
	}
	return out.String(), errs.String()
}

func decode(t *testing.T, text string) map[string]any {
	t.Helper()
	var keys map[string]any
	if err := json.Unmarshal([]byte(text), &keys); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return keys
}

// contents maps the name of each file in a folder, hidden ones too, to its text.
func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = read(t, filepath.Join(folder, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestHelpVersionAndScenes(t *testing.T) {
	for line, want := range map[string]string{"--help": "bake", "bake -h": "--resume", "--version": "drape ", "scenes": "flag ", "scenes flag": "[[cloth]]"} {
		if stdout, stderr := drape(t, exitDone, line); !strings.Contains(stdout, want) || stderr != "" {
			t.Errorf("drape %s printed %q and %q", line, stdout, stderr)
		}
	}
}

func TestBadInputExitsWithTwoAndWritesNothing(t *testing.T) {
	workIn(t)
	write(t, "bad.obj", "v 0 0 0\nf 1 2 3\n")
	if err := os.Symlink("quad.obj", "link0.obj"); err != nil {
		t.Fatal(err)
	}
	before := len(contents(t, "."))
	for line, cause := range map[string]string{
		"bake":                                    "input",
		"bake s.toml --frmes 1":                   "--frames",
		"bake s.toml --frames=-1":                 "--frames",
		"bake s.toml --threads=-1":                "--threads",
		"bake s.toml --step 0":                    "--step",
		"bake s.toml --engine havok":              "bullet",
		"bake s.toml --listen nonsense":           "not an address",
		"bake s.toml --set rigid.ball.mass=-1":    "rigid.ball.mass",
		"bake bad.obj":                            "bad.obj:2",
		"info absent.obj":                         "absent.obj",
		"absent.obj":                              "absent.obj",
		"render s.toml -o x.png --size 0x3":       "WxH",
		"bake s.toml -o out/x.fbx":                ".glb",
		"bake s.toml -o out/%04d.pc2":             "one file",
		"bake s.toml -o out/":                     "%04d.obj",
		"bake s.toml -o x.pc2 -o ./x.pc2":         "two outputs",
		"bake s.toml -o x.glb --frames 999999999": "x.glb",
		"bake quad.obj -o ./quad.obj":             "will not be overwritten",
		"bake quad.obj -o link%d.obj":             "will not be overwritten",
		"bake s.toml --report s.toml":             "will not be overwritten",
		"bake s.toml --checkpoint quad.obj":       "will not be overwritten",
	} {
		if stdout, stderr := drape(t, exitBadInput, line); !strings.Contains(stderr, cause) || stdout != "" {
			t.Errorf("drape %s printed %q and %q, want %q", line, stdout, stderr, cause)
		}
	}
	if len(contents(t, ".")) != before || read(t, "quad.obj") != quadOBJ {
		t.Error("something was written")
	}
}

func TestUnwritableFolderIsFoundBeforeSimulating(t *testing.T) {
	workIn(t)
	for _, flags := range []string{"-o quad.obj/x.pc2", "--report quad.obj/r.json"} {
		if _, stderr := drape(t, exitFailed, "bake s.toml --frames 100000000 "+flags); !strings.Contains(stderr, "cannot write quad.obj/") {
			t.Errorf("%s printed %q", flags, stderr)
		}
	}
}

func TestInfoGivesTheFileAsItIs(t *testing.T) {
	workIn(t)
	write(t, "dot.obj", "v 1 2 3\n")
	for file, want := range map[string]string{
		"quad.obj": `{"vertices":5,"triangles":2,"tetrahedra":0,"bounds":[[0,0,0],[2,1,0]],"area":2,"volume":0,"closed":false,"crossings":0,"warnings":[`,
		"dot.obj":  `{"vertices":1,"triangles":0,"tetrahedra":0,"bounds":null,`,
	} {
		if stdout, _ := drape(t, exitDone, "info --json "+file); !strings.HasPrefix(strings.Join(strings.Fields(stdout), ""), want) {
			t.Errorf("%s gave %s", file, stdout)
		}
	}
}

func TestInfoDescribesAPattern(t *testing.T) {
	var stdout bytes.Buffer
	summary, err := info.Of(fixture.Shared(t, "data/patterns/shirt_mean_specification.json"), scene.Options{Library: models.FS})
	if err != nil || summary.WriteText(&stdout) != nil {
		t.Fatal(err)
	}
	area := 0.0
	for _, panel := range summary.Panels {
		area += panel.Area
	}
	if len(summary.Panels) != 8 || summary.Seams != 18 || math.Abs(summary.Area/area-1) > 0.005 || !strings.Contains(stdout.String(), `panel "right_sleeve_f"  4 edges`) {
		t.Errorf("the panels have %g m2 in all, in:\n%s", area, &stdout)
	}
}

// The figures are those in the public data's tables.
func TestInfoOnPublicData(t *testing.T) {
	for file, want := range map[string]map[string]float64{
		"data/meshes/closed/spot.obj":   {"vertices": 2930, "triangles": 5856, "area": 5.709519, "volume": 0.7182588, "crossings": 0},
		"data/meshes/tet/bar-2523.msh":  {"vertices": 886, "triangles": 1618, "tetrahedra": 2523, "area": 31, "volume": 5},
		"data/meshes/gltf/Fox/Fox.gltf": {"triangles": 576, "crossings": 0},
		"scenes/outfit.toml":            {"crossings": 1094},
	} {
		var stdout strings.Builder
		run([]string{"info", "--json", fixture.Shared(t, file)}, &console{t.Context(), &stdout, &strings.Builder{}})
		got := decode(t, stdout.String())
		for key, value := range want {
			if number, ok := got[key].(float64); !ok || math.Abs(number-value) > 1e-5*value {
				t.Errorf("%s has %s %v, want %v", file, key, got[key], value)
			}
		}
	}
}

func objectNames(text string) (names []string) {
	for line := range strings.Lines(text) {
		if name, ok := strings.CutPrefix(line, "o "); ok {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

func TestBakeWritesFramesAndBodiesInOrder(t *testing.T) {
	workIn(t)
	drape(t, exitDone, "bake s.toml -o new/100%/%04d.obj --frames 2")
	drape(t, exitDone, "bake s.toml -o all/f%d.OBJ -o last.obj --colliders --step 3")
	for folder, want := range map[string]string{"new/100%": "0000.obj 0001.obj 0002.obj materials.mtl", "all": "f.materials.mtl f0.OBJ f3.OBJ f6.OBJ"} {
		if got := slices.Sorted(maps.Keys(contents(t, folder))); strings.Join(got, " ") != want {
			t.Errorf("%s holds %q", folder, got)
		}
	}
	for file, want := range map[string]string{"new/100%/0002.obj": "sheet cube ball", "all/f6.OBJ": "sheet cube post ball"} {
		if got := strings.Join(objectNames(read(t, file)), " "); got != want {
			t.Errorf("%s holds %q, want %q", file, got, want)
		}
	}
	if _, lastFrame, _ := strings.Cut(read(t, "all/f6.OBJ"), "o sheet"); !strings.HasSuffix(read(t, "last.obj"), lastFrame) {
		t.Error("last.obj is not the last frame")
	}
}

func TestBakedFreeFall(t *testing.T) {
	workIn(t)
	write(t, "fall.toml", "world = { frames = 30, air_density = 0 }\n[[cloth]]\nmesh = 'quad.obj'")
	drape(t, exitDone, "bake fall.toml -o %d.obj")
	file, err := meshio.Read("30.obj")
	if err != nil {
		t.Fatal(err)
	}
	const want = 1 - 9.81*0.5*0.5/2
	if p := file.Mesh.Positions; len(p) != 5 || !slices.Equal(file.Mesh.Polygons.Sizes, []int32{4}) || math.Abs(float64(p[2].Y())-want) > 0.05 {
		t.Errorf("after half a second the quad is %v with faces of %v, want a top at %.3f", p, file.Mesh.Polygons.Sizes, want)
	}
}

func TestReport(t *testing.T) {
	workIn(t)
	report := func(flags string) map[string]any {
		drape(t, exitDone, "bake s.toml --crossings --report r.json "+flags)
		return decode(t, read(t, "r.json"))
	}
	one := report("--threads 1 --set solver.substeps=40")
	for key, want := range map[string]float64{"frames": 6, "threads": 1, "substeps": 40, "crossings": 0, "crossings_worst": 0} {
		if one[key] != want {
			t.Errorf("%s is %v, want %v", key, one[key], want)
		}
	}
	for _, key := range []string{"step_ms", "stretch_mean", "stretch_p99", "stiffness"} {
		if number, _ := one[key].(float64); number <= 0 {
			t.Errorf("%s is %v", key, one[key])
		}
	}
	if three := report("--threads 3 --set solver.substeps=40"); three["hash"] != one["hash"] || three["kernel"] == "" {
		t.Errorf("three threads gave %v, and one %v", three, one)
	}
	if report("--set solver.substeps=41")["hash"] == one["hash"] {
		t.Error("another result has the same hash")
	}
}
