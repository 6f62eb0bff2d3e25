package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// The crossings that the clothes start with are those in the public data's table.
func TestFittedClothesAreFreedAndStayOn(t *testing.T) {
	for file, given := range map[string]int{"male_casualsuit04.obj": 1094, "base_tights.obj": 98, "base_skirt.obj": 0} {
		t.Run(file, func(t *testing.T) {
			s := open(t, fixture.Shared(t, "scenes/outfit.toml"), "world.frames=60", "cloth.outfit.mesh=../data/meshes/makehuman/"+file)
			top := s.Bodies[0].Mesh.Bounds().Max.Y()
			r := run(t, s, bake.Options{WatchCrossings: given == 0})
			if *r.CrossingsGiven != given || *r.Crossings != 0 || given == 0 && *r.CrossingsWorst != 0 {
				t.Errorf("%d crossings became %d, then %d", *r.CrossingsGiven, *r.CrossingsStart, *r.Crossings)
			}
			if slip := top - s.Bodies[0].Mesh.Bounds().Max.Y(); slip > 0.1 {
				t.Errorf("it slipped down by %g m", slip)
			}
		})
	}
}

// openWith opens a scene whose one %q is the path of a public mesh.
func openWith(t *testing.T, mesh, text string) *scene.Scene {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.toml")
	if err := os.WriteFile(path, fmt.Appendf(nil, text, fixture.Shared(t, "data/meshes/"+mesh)), 0o666); err != nil {
		t.Fatal(err)
	}
	return open(t, path)
}

func TestADressSewsShut(t *testing.T) {
	s := openWith(t, "garments/dress_knife_stage.obj", "world.frames = 75\n[[cloth]]\nmesh = %q\nup = 'z'\n")
	runUncrossed(t, s, func(int) {})
	cloth := s.Bodies[0].Physics.(*physic.Cloth)
	if len(cloth.Seams) < 800 {
		t.Fatalf("it has %d stitches", len(cloth.Seams))
	}
	var gaps []float64 // in thicknesses
	for _, stitch := range cloth.Seams {
		p := cloth.Mesh.Positions
		gaps = append(gaps, float64(p[stitch.Vertex].Sub(p[stitch.Edge[0]].Mul(1-stitch.T).Add(p[stitch.Edge[1]].Mul(stitch.T))).Len())/cloth.Fabric.Thickness)
	}
	// Where pleats stack at a junction, a stitch has several layers between its ends.
	slices.Sort(gaps)
	if median, p99, widest := gaps[len(gaps)/2], gaps[len(gaps)*99/100], slices.Max(gaps); median > 0.01 || p99 > 1 || widest > 2 {
		t.Errorf("in thicknesses, the median stitch is open by %g, the 99th percentile by %g and the widest by %g", median, p99, widest)
	}
}

// The cape is long enough for the legs to catch it. Ten loops of the run take 11.6 s.
func TestACapeLastsOnARunningFox(t *testing.T) {
	s := openWith(t, "gltf/Fox/Fox.gltf", `world.frames = 730
[[cloth]]
grid = { size = 0.8, vertices = 40 }
translate = [0, 0.685, -0.2]
pin = [{ box = [[-0.04, 0, 0.18], [0.04, 1, 0.3]], follow = "fox" }]
[[rigid]]
name = "fox"
shape = "mesh"
mesh = %q
scale = 0.01
animation = "Run"
`)
	worst := 0.0
	run(t, s, bake.Options{Observe: func(engine physic.Engine) {
		if crossings := bvh.CountCrossings(s.Bodies[0].Mesh); crossings > 0 {
			t.Fatalf("frame %d has %d self-crossings", engine.Stats().Frame, crossings)
		}
		worst = max(worst, engine.(*physic.World).Measure().StretchMean)
	}})
	if worst >= 0.02 {
		t.Errorf("the mean stretch reached %.2f%%", 100*worst)
	}
}

func TestPublicSolidsLandOnTheFloor(t *testing.T) {
	for name, scale := range map[string]string{
		"closed/spot.obj": "0.2", "closed/spot_low_resolution.obj": "0.2", "closed/torus.obj": "0.1", "tet/bar-2523.msh": "0.05",
		"tet/cylinder.mesh": "2", "tet/cylinder.vtk": "2", "tet/octahedron.node": "0.03", "tet/gmsh-variants/22_binary.msh": "0.1",
	} {
		t.Run(name, func(t *testing.T) {
			s := openWith(t, name, "world.frames = 45\n[[rigid]]\nshape = 'plane'\n[[soft]]\nmesh = %q\ntranslate = [0, 0.2, 0]\nscale = "+scale)
			mesh := s.Bodies[0].Mesh
			before := mesh.Volume()
			runUncrossed(t, s, func(int) {})
			if kept, lowest := mesh.Volume()/before, mesh.Bounds().Min.Y(); kept < 0.95 || kept > 1.05 || lowest < -0.002 || lowest > 0.15 {
				t.Errorf("it has %g of its volume, and its lowest point is at %g m", kept, lowest)
			}
		})
	}
}

func TestATwistedTowelUnwindsFlat(t *testing.T) {
	s := open(t, fixture.Scene(t, "twist.toml"))
	runUncrossed(t, s, func(int) {})
	towel := s.Bodies[0].Mesh
	for i := range towel.Triangles {
		if up := towel.Triangle(i).Normal().Y(); up < 0.5 {
			t.Fatalf("triangle %d faces %g upward", i, up)
		}
	}
}

func TestPublicCharactersKeepTheirClothesApart(t *testing.T) {
	for _, name := range []string{"waistband.toml", "hands-on-lap.toml"} {
		t.Run(name, func(t *testing.T) {
			r := run(t, open(t, fixture.Shared(t, "cases/"+name), "world.frames=90"), bake.Options{WatchCrossings: true})
			if *r.CrossingsClothWorst > 0 || *r.StretchMax >= 1 {
				t.Errorf("%d crossings of cloth, and an edge grew by %g", *r.CrossingsClothWorst, *r.StretchMax)
			}
		})
	}
}
