package scene

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/drape/drape/models"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want %q in it", err, part)
		}
	}
}

func TestErrorsNameLineKeyAndCause(t *testing.T) {
	const panels = "[[cloth]]\nmesh = 'panels.obj'\n"
	for _, c := range [][3]string{
		{"[wrold]", "s.toml:1: wrold:", `did you mean "world"?`},
		{"version = 2\nfuture = 1", "s.toml:1: version:", "newer"},
		{"[world]\nfps = 0", "s.toml:2: world.fps:", "at least"},
		{"[world]\nframes = 1.5", "s.toml:2: world.frames:", "whole number"},
		{"[world]\ngravity = -9.81", "s.toml:2: world.gravity:", "list of 3"},
		{"[world]\ngravity = [0,\nnan, 0]", "s.toml:3: world.gravity:", "nan"},
		{"[world]\ndrag = 1e999", "s.toml:2: world.drag:", "at most"},
		{"[world]\ndrag = '0,5'", "s.toml:2: world.drag:", "comma"},
		{"[world]\ndrag = '1'", "s.toml:2: world.drag:", "remove the quotes"},
		{"[world]\ndrag =\u00a01", "s.toml:2:", `'\u00a0' (the line has a no-break`},
		{`cloth = [{mesh = "meshes\new.obj"}]`, "s.toml:1: cloth.cloth.mesh:", "control character"},
		{"\n", "s.toml:", "empty"},
		{"[cloth]", "s.toml:1: cloth:", "[[double brackets]]"},
		{"[[cloth]]\nname = 'a'\nstrech = 1", "s.toml:3: cloth.a.strech:", `did you mean "stretch"?`},
		{"[[cloth]]\nmaterial = 'coton'", "s.toml:2: cloth.cloth.material:", `did you mean "cotton"?`},
		{"[[cloth]]\ndensity = 0", "s.toml:2: cloth.cloth.density:", "above 0"},
		{"[[cloth]]\nscale = 0", "s.toml:2: cloth.cloth.scale:", "zero"},
		{"[[cloth]]\nlook.colour = 1", "s.toml:2: cloth.cloth.look.colour:", `did you mean "color"?`},
		{"[[cloth]]\ngrid.vertices = [100000, 100000]", "s.toml:2: cloth.cloth.grid:", "limit of 20 million"},
		{"[[soft]]\ngrid.cells = 1000000000", "s.toml:2: soft.soft.grid:", "limit of 20 million"},
		{"[[soft]]\npoisson = 0.5", "s.toml:2: soft.soft.poisson:", "at most 0.49"},
		{"[[soft]]\nmesh = 'panels.obj'", "s.toml:2: soft.soft.mesh:", "inside"},
		{"[[cloth]]\nmesh = 'absent.obj'", "s.toml:2: cloth.cloth.mesh:", "absent.obj"},
		{panels + "grid.size = 1", "s.toml:3: cloth.cloth.grid:", "not both"},
		{panels + "rest = 'pattern'", "s.toml:3: cloth.cloth.rest:", "no UVs"},
		{panels + "sew = true", "s.toml:3: cloth.cloth.sew:", "no loose edges"},
		{panels + "sew = [[[0], [8]]]", "s.toml:3: cloth.cloth.sew:", "vertex 8 (from 0), which is loose"},
		{panels + "sew = [[[0], [9]]]", "s.toml:3: cloth.cloth.sew:", "no vertex 9"},
		{panels + "[[cloth.pin]]\nbox = [[5, 5, 5], [10, 10, 10]]", "s.toml:4: cloth.cloth.pin.0.box:", "selects nothing"},
		{panels + "[[cloth.pin]]\nvertices = []", "s.toml:4: cloth.cloth.pin.0.vertices:", "selects nothing"},
		{panels + "[[cloth.pin]]\nvertices = [8]", "s.toml:4: cloth.cloth.pin.0.vertices:", "selects nothing"},
		{panels + "[[cloth.pin]]\ngroup = 'lfet'", "s.toml:4: cloth.cloth.pin.0.group:", `did you mean "left"?`},
		{panels + "[[cloth.pin]]\nweight = 1", "s.toml:3: cloth.cloth.pin.0:", "one of: vertices"},
		{panels + "[[cloth.pin]]\ntop = 1\nvertices = [0]", "s.toml:5: cloth.cloth.pin.0.vertices:", "not both"},
		{panels + "[[cloth.pin]]\ntop = 1\nweights = [1]", "s.toml:5: cloth.cloth.pin.0.weights:", "1 weights for 8"},
		{panels + "[[cloth.pin]]\ntop = 1\nfollow = 'rigd'\n[[rigid]]", "s.toml:5: cloth.cloth.pin.0.follow:", `did you mean "rigid"?`},
		{"[[rigid]]\nkeys = [{time = 2},\n{time = 1}]", "s.toml:3: rigid.rigid.keys.1.time:", "later"},
		{"[[rigid]]\nmass = -1", "s.toml:2: rigid.rigid.mass:", "at least 0, not -1"},
		{"[[rigid]]\nshape = 'plane'\nmass = 1", "s.toml:3: rigid.rigid.mass:", "plane"},
		{"[[rigid]]\nshape = 'sphere'\nsize = 1", "s.toml:3: rigid.rigid.size:", "sphere has no size"},
		{"[[rigid]]\nshape = 'hull'", "s.toml:2: rigid.rigid.shape:", "needs a mesh"},
		{"[[rigid]]\nmesh = 'panels.obj'\nanimation = 'Run'", "s.toml:3: rigid.rigid.animation:", "no animation"},
		{"[[rigid]]\nname = 'a'\n[[cloth]]\nname = 'a'", "s.toml:4: cloth.a.name:", "s.toml:1 has this name"},
	} {
		_, err := Open(write(t, "s.toml", c[0], "panels.obj", panelsOBJ), Options{})
		wantError(t, err, c[1], c[2])
	}
}

func TestErrorsInJSONAndOverrides(t *testing.T) {
	_, err := Open(write(t, "s.JSON", "{\"rigid\": [\n{\"name\": \"b\",\n\"mass\": -2}]}"), Options{})
	wantError(t, err, "s.JSON:3: rigid.b.mass: must be at least 0")
	for set, cause := range map[string]string{
		"cloth.cloth.strech=1": `did you mean "stretch"?`,
		"cloth.clth.bend=1":    `did you mean "cloth"?`,
		"soft.a.young=1":       "there are none",
		"solver.method=cg":     `did you mean "pcg"?`,
		"solvr.method=pcg":     `did you mean "solver"?`,
	} {
		_, err := Open("hanging", Options{Set: []string{set}, Library: models.FS})
		wantError(t, err, "--set "+set+":", cause)
	}
}

func TestInputsThatCannotBeOpened(t *testing.T) {
	huge := write(t, "huge.toml", "")
	if err := os.Truncate(huge, 2<<30+1); err != nil { // it takes no room: the file is one hole
		t.Fatal(err)
	}
	for input, cause := range map[string]string{
		"flga":                         `did you mean "flag"?`,
		"absent.obj":                   "absent.obj: no such file",
		filepath.Dir(huge):             "folder",
		huge:                           "limit of 2 GiB",
		write(t, "dot.obj", "v 0 0 0"): "no faces",
		write(t, "notes.txt", ""):      ".obj",
	} {
		_, err := Open(input, Options{Library: models.FS})
		wantError(t, err, cause)
	}
}

// FuzzScene holds that whatever opens can be written, and opens again the same.
func FuzzScene(f *testing.F) {
	f.Add("[[cloth]]\ngrid = { size = [1, 2], vertices = 3 }\nstretch = 5\nsew = [[[0, 1], [6, 7, 8]]]\n[[cloth.pin]]\ntop = 0.1\nkeys = [{ time = 1 }]", "solver.method=pcg")
	f.Add("[[soft]]\ngrid.cells = 1\npin = [{ hang = true, follow = 'rigid' }]\n[[rigid]]\nshape = 'box'\nlook.color = '#123456'", "rigid.rigid.scale=[1,-2,3]")
	f.Add("[[cloth]]\nmesh = 'panels.obj'\npin = [{ weights = 'red' }]\n[camera]\nfov = 30", "cloth.0.pin.0.group=left")
	f.Fuzz(func(t *testing.T, text, set string) {
		if tooBigToFuzz(text+" "+set) || strings.ContainsAny(text+set, `/\`) { // paths stay inside the library
			t.Skip()
		}
		library := fstest.MapFS{"scenes/f.toml": {Data: []byte(text)}, "scenes/panels.obj": {Data: []byte(panelsOBJ)}}
		s, err := Open("builtin:f", Options{Set: []string{set}, Library: library})
		if err != nil {
			return
		}
		library["scenes/f.toml"].Data = s.TOML(".")
		again, err := Open("builtin:f", Options{Library: library})
		if err != nil || string(again.TOML(".")) != string(s.TOML(".")) {
			t.Fatalf("%v, from\n%s", err, s.TOML("."))
		}
	})
}

// tooBigToFuzz spots numbers that ask, within the limits, for seconds of work.
func tooBigToFuzz(text string) bool {
	return regexp.MustCompile(`(?s)(vertices|cells|resolution).*([1-9][\d_eE]|0x)`).MatchString(text)
}
