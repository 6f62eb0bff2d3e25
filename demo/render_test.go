package demo

import (
	"context"
	"image"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func needHeadless(tb testing.TB) {
	tb.Helper()
	tb.Setenv("DISPLAY", "")
	release, err := openOffScreen()
	fixture.Unavailable(tb, err)
	release()
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func render(t *testing.T, s *scene.Scene, frames int, name string, show ...string) string {
	t.Helper()
	s.Frames = frames
	o := RenderOptions{Output: filepath.Join(t.TempDir(), name), Size: image.Pt(160, 120), Show: show, Draft: true}
	if err := Render(t.Context(), s, o); err != nil {
		t.Fatal(err)
	}
	return o.Output
}

func TestEveryLayerShows(t *testing.T) {
	needHeadless(t)
	draw := func(show ...string) image.Image {
		s := smallScene(t)
		if _, err := s.Add(scene.Addition{Kind: "soft", At: mgl32.Vec3{0, 0.16, 1}}); err != nil {
			t.Fatal(err)
		}
		return readPNG(t, render(t, s, 4, "a.png", show...))
	}
	plain := draw()
	if r, g, _, _ := plain.At(80, 50).RGBA(); r < 2*g || !reflect.DeepEqual(plain, draw()) {
		t.Errorf("the red sheet is %v, or two runs differ", plain.At(80, 50))
	}
	for _, layer := range strings.Fields("bvh colliders pins contacts normals wireframe cut strain stress speed fit") {
		if reflect.DeepEqual(plain, draw(layer)) {
			t.Errorf("%s changes nothing", layer)
		}
	}
}

func TestClipsHoldEveryFrame(t *testing.T) {
	needHeadless(t)
	file, err := os.Open(render(t, smallScene(t), 6, "a.gif"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if clip, err := gif.DecodeAll(file); err != nil || len(clip.Image) != 4 {
		t.Errorf("the GIF does not hold frames 0, 2, 4 and 6: %v", err)
	}
	sequence := filepath.Dir(render(t, smallScene(t), 3, "%02d.png"))
	if !reflect.DeepEqual(readPNG(t, filepath.Join(sequence, "03.png")), readPNG(t, render(t, smallScene(t), 3, "a.png"))) {
		t.Error("the last of a sequence is not the picture of that frame")
	}
}

func TestAFailedRenderLeavesNothing(t *testing.T) {
	needHeadless(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	for want, o := range map[string]RenderOptions{
		"no layer \"bvhs\"":      {Show: []string{"bvhs"}},
		"only one of":            {Show: []string{"strain", "speed"}},
		"interrupted at frame 1": {Progress: func(int) { interrupt() }},
	} {
		folder := t.TempDir()
		o.Output, o.Size = filepath.Join(folder, "a.gif"), image.Pt(16, 16)
		err := Render(ctx, smallScene(t), o)
		if left, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and the files %v; want %q and none", err, left, want)
		}
	}
}

func TestNoDisplayIsAnError(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if err := Run(t.Context(), smallScene(t), Options{}); err == nil || !strings.Contains(err.Error(), "drape render") {
		t.Errorf("got %v", err)
	}
}

func TestSlabIsTheLayerThatThePlaneCuts(t *testing.T) {
	volume := tetra.NewGrid(mgl32.Vec3{1, 1, 1}, [3]int{4, 3, 2})
	b := &slab{mesh: volume.Clone()}
	b.slice(volume, mgl32.Vec4{1, 0, 0, -0.1})
	b.mesh.Tetrahedra = nil
	if want := 0.25 * 0.98 * 0.98 * 0.98; len(b.nodes) != 4*6*3*2 || math.Abs(b.mesh.Volume()-want) > 1e-5 {
		t.Errorf("it has %d corners and a volume of %g; want 144 and %g", len(b.nodes), b.mesh.Volume(), want)
	}
}

func TestColourScaleHoldsSteady(t *testing.T) {
	var m gui.ColorMap
	for _, step := range [][2]float32{{0.03, 0.05}, {0.019, 0.05}, {0.06, 0.1}, {0.004, 0.005}} {
		fitMap(&m, map[physic.Body][]float32{nil: {0, step[0]}})
		if !mgl32.FloatEqualThreshold(m.Top, step[1], 1e-5) {
			t.Errorf("values up to %g give a top of %g, not %g", step[0], m.Top, step[1])
		}
	}
}
