package project

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
)

// limb is a point inside the body, and the direction in which that part of it runs.
type limb struct{ at, along mgl32.Vec3 }

func pair(x, y float32, along mgl32.Vec3) []limb {
	return []limb{{mgl32.Vec3{x, y, 0}, along}, {mgl32.Vec3{-x, y, 0}, mgl32.Vec3{-along[0], along[1], 0}}}
}

func trunk(y float32) []limb { return []limb{{mgl32.Vec3{0, y, 0}, mgl32.Vec3{0, 1, 0}}} }

// wear sews a pattern onto a body, and wants it shut, uncrossed, at ease, and all round some limbs.
func wear(t *testing.T, pattern, body string, limbs [][]limb, set ...string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.toml")
	text := "[world]\npreroll = 5\nsettle = 0.05\nframes = 10\n[[cloth]]\npattern = %q\nedge = 0.03\n[[rigid]]\nname = 'body'\nmesh = %q\n"
	if err := os.WriteFile(path, fmt.Appendf(nil, text, pattern, body), 0o666); err != nil {
		t.Fatal(err)
	}
	s := open(t, path, set...)
	if r := run(t, s, bake.Options{}); *r.Crossings > 0 || r.StretchMean >= 0.02 {
		t.Errorf("%d crossings, and %.1f%% of stretch", *r.Crossings, 100*r.StretchMean)
	}
	cloth := s.Bodies[0].Physics.(*physic.Cloth)
	for _, stitch := range cloth.Seams {
		if a, b := cloth.Mesh.Positions[stitch.Vertex], cloth.Mesh.Positions[stitch.Edge[0]]; a != b {
			t.Fatalf("a seam is open from %v to %v", a, b)
		}
	}
	surface := bvh.NewSurface(cloth.Mesh.Positions, cloth.Mesh.Triangles, bvh.Options{})
	for _, l := range slices.Concat(limbs...) {
		for i := range 12 {
			out := mgl32.QuatRotate(float32(i)*math.Pi/6, l.along.Normalize()).Rotate(mgl32.Vec3{0, 0, 1})
			if _, covered := surface.Ray(geo.Ray{Origin: l.at, Direction: out}, 0.35); !covered {
				t.Fatalf("there is no cloth from %v toward %v", l.at, out)
			}
		}
	}
}

const mannequin = "builtin:meshes/mannequin.glb"

func TestOurPatternsAreWornAtAnyHeight(t *testing.T) {
	down := mgl32.Vec3{0, -1, 0}
	for i, rise := range []float32{0, 0.12, -0.09} {
		set := []string{fmt.Sprintf("rigid.body.translate=[0,%g,0]", rise), "cloth.cloth.material=" + []string{"cotton", "silk", "wool"}[i]}
		for name, limbs := range map[string][][]limb{
			"shirt":    {trunk(1.1 + rise), pair(0.28, 1.29+rise, mgl32.Vec3{1, -1, 0})},
			"skirt":    {trunk(0.93 + rise), trunk(0.6 + rise)},
			"trousers": {trunk(0.95 + rise), pair(0.1, 0.55+rise, down), pair(0.11, 0.2+rise, down)},
		} {
			t.Run(fmt.Sprint(name, i), func(t *testing.T) { wear(t, "builtin:patterns/"+name+".svg", mannequin, limbs, set...) })
		}
	}
}

func TestPublicPatternsAreWorn(t *testing.T) {
	body := fixture.Shared(t, "data/patterns/mean_all.obj")
	for name, limbs := range map[string][][]limb{
		"shirt_mean":   {trunk(1.15), pair(0.27, 1.28, mgl32.Vec3{1, -1.2, 0})},
		"dress_pencil": {trunk(1.15), trunk(0.8)},
	} {
		t.Run(name, func(t *testing.T) {
			wear(t, fixture.Shared(t, "data/patterns/"+name+"_specification.json"), body, limbs)
		})
	}
}

// Flat, its side seams would close through the forearms. Its waist is cut on the bias.
func TestACircleSkirtMissesTheArmsAndStaysUp(t *testing.T) {
	const half = `{"translation": [0, 95, %d], "rotation": [0, %d, 0], "vertices": [[-11.5, 0], [-65, 0], [65, 0], [11.5, 0]], "edges": [
		{"endpoints": [0, 1]}, {"endpoints": [1, 2], "curvature": {"type": "circle", "params": [65, 0, 1]}},
		{"endpoints": [2, 3]}, {"endpoints": [3, 0], "curvature": {"type": "circle", "params": [11.5, 0, 0]}, "label": "lower_interface"}]}`
	path := filepath.Join(t.TempDir(), "circle.json")
	text := fmt.Appendf(nil, `{"pattern": {"panels": {"f": `+half+`, "b": `+half+`}, "stitches": [
		[{"panel": "f", "edge": 0}, {"panel": "b", "edge": 2}], [{"panel": "f", "edge": 2}, {"panel": "b", "edge": 0}]]}}`, 18, 0, -18, 180)
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
	wear(t, path, mannequin, [][]limb{trunk(0.92)})
}
