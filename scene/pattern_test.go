package scene

import (
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
)

// halvesJSON is two squares of 10 cm that lie edge to edge, and are not sewn together.
const halvesJSON = `{"pattern": {"panels": {
"left": {"vertices": [[0, 0], [10, 0], [10, 10], [0, 10]], "edges": [{"endpoints": [0, 1]}, {"endpoints": [1, 2]}, {"endpoints": [2, 3]}, {"endpoints": [3, 0]}]},
"right": {"vertices": [[10, 0], [20, 0], [20, 10], [10, 10]], "edges": [{"endpoints": [0, 1]}, {"endpoints": [1, 2]}, {"endpoints": [2, 3]}, {"endpoints": [3, 0]}]}}}}`

func openPattern(t *testing.T, text string, set ...string) (*Scene, error) {
	t.Helper()
	return Open(write(t, "s.toml", text, "p.json", halvesJSON), Options{Set: set, Library: models.FS})
}

func TestPanelsAreGroupsThatStartApart(t *testing.T) {
	s, err := openPattern(t, "[[cloth]]\npattern = 'p.json'\nedge = 0.04\nscale = 2\n[[cloth.part]]\ngroup = 'right'\nmaterial = 'denim'\n[[cloth]]\npattern = 'p.json'\n")
	if err != nil {
		t.Fatal(err)
	}
	cloth, second := physics[*physic.Cloth](t, s, "cloth"), physics[*physic.Cloth](t, s, "cloth2").Mesh
	mesh := cloth.Mesh
	if edge := math.Sqrt(mesh.Area() / float64(len(mesh.Triangles)) * 4 / math.Sqrt(3)); math.Abs(mesh.Area()-0.08) > 1e-6 || math.Abs(edge/0.04-1) > 0.2 {
		t.Errorf("its area is %g, and its edges are %g", mesh.Area(), edge)
	}
	if !slices.Equal(cloth.Parts[0].Triangles, mesh.Groups[1].Triangles) || len(mesh.Weld().Source) != len(mesh.Positions) {
		t.Error("the part is not the panel, or the two panels share a vertex")
	}
	surface := bvh.NewSurface(mesh.Positions, mesh.Triangles, bvh.Options{})
	for _, p := range second.Positions {
		if _, touches := surface.Closest(p, 0.002); touches {
			t.Fatalf("the second cloth starts on the first, at %v", p)
		}
	}
	if filepath.Base(s.Files[1]) != "p.json" || !strings.Contains(string(s.TOML(filepath.Dir(s.Files[0]))), `pattern = "p.json"`) {
		t.Errorf("it depends on %q, and is saved as %s", s.Files, s.TOML(filepath.Dir(s.Files[0])))
	}
}

func TestPatternKeysAreChecked(t *testing.T) {
	for text, want := range map[string]string{
		"pattern = 'p.json'\nmesh = 'm.obj'": "s.toml:3: cloth.cloth.mesh: give a pattern or mesh, not both",
		"edge = 0.01":                        "s.toml:2: cloth.cloth.edge: only a pattern",
		"pattern = 'p.json'\nedge = 0":       "must be at least",
		"pattern = 'p.json'\nedge = 1e-5":    "s.toml:3: cloth.cloth.edge: edges of 1e-05 m make about",
		"pattern = 'none.svg'":               "none.svg: no such file",
		"pattern = 's.toml'":                 "a pattern is a GarmentCode .json file or an .svg drawing",
	} {
		if _, err := openPattern(t, "[[cloth]]\n"+text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
	if s, err := openPattern(t, "[[cloth]]\ngrid.size = 3", "cloth.cloth.pattern=p.json"); err != nil || len(s.Bodies[0].Pattern.Panels) != 2 {
		t.Errorf("an override did not replace the grid: %v", err)
	}
}

func TestABarePatternIsPutOnTheMannequin(t *testing.T) {
	drawing, err := fs.ReadFile(models.FS, "patterns/skirt.svg")
	if err != nil {
		t.Fatal(err)
	}
	for path, panels := range map[string]int{write(t, "p.json", halvesJSON): 2, write(t, "p.SVG", string(drawing)): 4} {
		if s := open(t, path); len(s.Body("model").Pattern.Panels) != panels || s.Body("body") == nil || len(s.Warnings) > 0 {
			t.Errorf("%s has %d bodies, and the warnings %q", path, len(s.Bodies), s.Warnings)
		}
		if s, err := Open(path, Options{}); err != nil || s.Body("body") != nil {
			t.Errorf("with no library: %v", err)
		}
	}
}
