package demo

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// wardrobe writes an open cone of a skirt, in centimetres, and a hat.
func wardrobe(t *testing.T, path string) {
	t.Helper()
	const around, down = 24, 7
	var obj strings.Builder
	for i := range around * down {
		row := float32(i / around)
		p := mgl32.Rotate3DY(mgl32.DegToRad(float32(i) * 360 / around)).Mul3x1(mgl32.Vec3{19 + 3*row, 100 - 7*row, 0})
		fmt.Fprintln(&obj, "v", p[0], p[1], p[2])
	}
	fmt.Fprintln(&obj, "o スカート")
	for i := range around * (down - 1) {
		next := i/around*around + (i+1)%around
		fmt.Fprintln(&obj, "f", i+1, i+around+1, next+around+1, next+1)
	}
	writeFile(t, path, obj.String()+"o hat\nv 0 190 0\nv 9 190 0\nv 0 190 9\nf -1 -2 -3\n")
}

func hashOf(t *testing.T, s *scene.Scene) string {
	t.Helper()
	s.Frames = 6
	job, err := bake.New(s, bake.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer job.Close()
	report, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report.Hash
}

func (d *driver) hash() string {
	d.t.Helper()
	return hashOf(d.t, d.rebuilt())
}

func (d *driver) rebuilt() *scene.Scene {
	d.t.Helper()
	s, err := d.session.run.Scene.Rebuild()
	if err != nil {
		d.t.Fatal(err)
	}
	return s
}

// pull drags the selected body's gizmo from one place to another, each in points from its middle.
func (d *driver) pull(from, to mgl32.Vec3) {
	d.t.Helper()
	d.settle()
	middle := d.model.Status.Handle.Middle
	right, _, _ := d.model.View.Camera.Axes()
	point := 0.01 * d.panel.Scale() / d.onScreen(middle.Add(right.Mul(0.01))).Sub(d.onScreen(middle)).Len()
	d.dragFrom(d.over(middle.Add(from.Mul(point))), d.over(middle.Add(to.Mul(point))), "1")
	d.settle()
}

func TestDressUndoSaveAndReopen(t *testing.T) {
	folder := t.TempDir()
	skirt, saved := filepath.Join(folder, "skirt.obj"), filepath.Join(folder, "walk.toml")
	wardrobe(t, skirt)
	d := drive(t, smallScene(t))
	d.drop([]string{filepath.Join(fixture.Root(t), "models", "meshes", "mannequin.glb"), skirt, filepath.Join(folder, "skirt.mtl")})
	d.act("Character")
	d.act("Garment")
	if box := d.sheet().bounds(); !d.model.Status.Arranging || len(d.model.Dropped) > 0 || mgl32.Abs(box.Max[1]-1.9) > 1e-5 || !d.told("centimetres") {
		t.Fatalf("the garment fills %v, and the notices are %+v", box, d.model.Notices)
	}
	d.act("Objects", "object hat")
	d.clickAt(d.along("Remove", 2)) // a blank place, to close the list
	d.drop([]string{skirt})
	d.act("Garment")
	d.act("Objects", "only hat")
	d.clickAt(d.along("Remove", 2))
	if hat := d.body("skirt2"); hat.Vertices != 3 || d.body("skirt").Vertices != 24*7 {
		t.Fatalf("the hat has %d vertices, and the skirt %d", hat.Vertices, d.body("skirt").Vertices)
	}
	d.act("body mannequin", "Clip", "Walk")
	d.act("body skirt")
	placeSkirt(d)
	d.act("Pin...", "The top 1% of its height")
	d.act("Preset", "denim")
	d.slide("Layer", 0.22)
	d.act("World")
	d.typeInto("Pre-roll", "0.1")
	d.act("Bodies")
	cloth := d.sheet().body.(*physic.Cloth)
	if cloth.Layer != 2 || len(cloth.Pins) != 1 || len(cloth.Pins[0].Vertices) != 24 || cloth.Pins[0].Follow.Animation == nil {
		t.Fatalf("in layer %d, the pins are %+v", cloth.Layer, cloth.Pins)
	}
	dressed := d.hash()

	d.act("Preset", "silk")
	silk := d.hash()
	d.xdo("key", "4")
	d.pull(mgl32.Vec3{0, 60, 0}, mgl32.Vec3{0, 50, 0})
	d.act("body mannequin", "Remove")
	d.keys("ctrl+z", "ctrl+z", "ctrl+z")
	if undone := d.hash(); undone != dressed || silk == dressed {
		t.Errorf("dressed it bakes to %s, in silk to %s, and undone to %s", dressed, silk, undone)
	}
	d.keys("ctrl+shift+z")
	if d.hash() != silk {
		t.Error("redo did not bring the silk back")
	}
	d.keys("ctrl+z", "ctrl+s")
	d.enter(saved)
	d.until("it saved", func() bool { return d.told("Saved "+saved) && !d.model.Status.Unsaved })

	d.keys("ctrl+n", "ctrl+o")
	d.enter(saved)
	d.until("it opened again", func() bool { return d.model.Status.Name == "walk" })
	reopened, err := scene.Open(saved, scene.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d.pause()
	if got, shown := hashOf(t, reopened), d.hash(); got != dressed || shown != dressed {
		t.Errorf("it baked to %s; the file gives %s, and the window %s", dressed, got, shown)
	}
	d.act("Bake...")
	d.typeInto("Frames", "6")
	d.act("Format", "OBJ sequence", "Start")
	d.until("it baked", func() bool { return d.told("Baked") })
	baked, err := meshio.Read(filepath.Join(folder, "walk", "0006.obj"))
	if err != nil || !slices.Equal(baked.Mesh.Positions[:24*7], reopened.Bodies[0].Mesh.Positions) {
		t.Errorf("the bake differs: %v", err)
	}
}

// placeSkirt uses each gizmo.
func placeSkirt(d *driver) {
	d.t.Helper()
	before, camera := d.sheet().bounds(), d.model.View.Camera
	d.pull(mgl32.Vec3{0, 60, 0}, mgl32.Vec3{30, 72, 0})
	moved := d.sheet().bounds()
	if way := moved.Center().Sub(before.Center()); before.Max[1] > 1.01 || way[1] < 0.01 || mgl32.Abs(way[0])+mgl32.Abs(way[2]) > 1e-4 {
		d.t.Errorf("the Y arrow moved the skirt from %v by %v", before, way)
	}
	d.xdo("key", "6")
	d.pull(mgl32.Vec3{0, 80, 0}, mgl32.Vec3{0, -200, 0})
	if flat := d.sheet().bounds().Size()[1] / moved.Size()[1]; mgl32.Abs(flat-0.05) > 1e-3 {
		d.t.Errorf("dragged past its middle, it keeps %g of its height", flat)
	}
	d.keys("ctrl+z")
	d.pull(mgl32.Vec3{0, 80, 0}, mgl32.Vec3{0, 64, 0})
	scaled := d.sheet().bounds()
	if mgl32.Abs(scaled.Size()[1]/moved.Size()[1]-0.8) > 0.03 || scaled.Center().Sub(moved.Center()).Len() > 1e-4 || scaled.Size()[0] != moved.Size()[0] {
		d.t.Errorf("scaling took it from %v to %v", moved, scaled)
	}
	d.xdo("key", "5")
	const ring = 90 * 1.2 // points
	d.pull(mgl32.Rotate3DY(0.2).Mul3x1(mgl32.Vec3{0, 0, ring}), mgl32.Rotate3DY(0.7).Mul3x1(mgl32.Vec3{0, 0, ring}))
	if turn := d.body("skirt").Source.Rotate; turn.Sub(mgl32.Vec3{0, mgl32.RadToDeg(0.5), 0}).Len() > 3 || d.model.View.Camera != camera {
		d.t.Errorf("half a radian round the Y ring turned it by %v, or moved the camera", turn)
	}
}

func TestUndoOfASliderLeavesTheScenePlaying(t *testing.T) {
	d := drive(t, smallScene(t))
	d.pause()
	run, first := d.session.run, d.session.run.Scene.Draft()
	d.slide("Density", 0.9)
	d.settle()
	d.act("Pin")
	d.clickAt(d.over(d.sheet().position(middle)))
	d.act("World")
	d.slide("Gravity", 0.1)
	d.act("View")
	d.slide("Sun", 0.9)
	d.dragFrom(image.Pt(100, 250), image.Pt(150, 250), "1") // the camera is no edit
	d.settle()
	last := run.Scene.Draft()
	for i := range 4 {
		if !d.model.Status.Unsaved {
			t.Errorf("after %d of 4 undos nothing is left to save", i)
		}
		d.keys("ctrl+z")
	}
	if status := d.model.Status; d.session.run != run || !run.Scene.Draft().Equal(first) || status.Unsaved || status.CanUndo {
		t.Errorf("all undone, it is another run, or unsaved, or\n%s", run.Scene.TOML("."))
	}
	d.keys("r", "ctrl+y", "ctrl+y", "ctrl+y", "ctrl+y")
	if now := d.session.run.Scene; !now.Draft().Equal(last) || d.model.Status.CanRedo {
		t.Errorf("redone after a reset, it is\n%s", now.TOML("."))
	}
}

func TestNothingUnsavedIsLostWithoutAsking(t *testing.T) {
	s := smallScene(t)
	path := s.Files[0]
	d := drive(t, s)
	d.pause()
	d.slide("Density", 0.9)
	run, density := d.session.run, d.body("sheet").Cloth.Fabric.Density
	for name, leave := range map[string]func(){
		"quit":   func() { d.keys("ctrl+o", "ctrl+q") },
		"new":    func() { d.keys("ctrl+n") },
		"open":   func() { d.use("Scenes", "stack") },
		"reload": func() { d.use("File", "Reload from disk") },
	} {
		leave()
		asked := d.model.Question != nil
		d.act("Cancel")
		d.keys("Escape")
		if !asked || d.model.Question != nil || d.window.ShouldClose() || d.session.run != run {
			t.Fatalf("%s: asked %t, and then did not stay", name, asked)
		}
	}
	original, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, string(original))
	d.until("the change on disk was reported", func() bool { return d.told("changed on disk") })

	d.keys("ctrl+s")
	d.until("it saved in place", func() bool { return !d.model.Status.Unsaved })
	text, _ := os.ReadFile(path)
	if comment, _, _ := strings.Cut(string(original), "\n"); !strings.HasPrefix(string(text), comment) || !strings.Contains(string(text), fmt.Sprint("density = ", density)) {
		t.Errorf("the file is now\n%s", text)
	}
	if d.session.watcher.isForeign(path) || d.session.run != run {
		t.Error("its own save counts as a change on disk")
	}
	d.act("Preset", "wool")
	d.keys("ctrl+q")
	d.act("Save first")
	d.until("it quit", d.window.ShouldClose)
	saved, err := scene.Open(path, scene.Options{})
	if err != nil || saved.Bodies[0].Physics.(*physic.Cloth).Fabric != physic.Fabrics()[3].Fabric {
		t.Errorf("quitting did not save the wool: %v", err)
	}
}

func TestALongBakeCanBeStopped(t *testing.T) {
	s := smallScene(t, "world.frames=100000")
	folder := filepath.Dir(s.Files[0])
	out := filepath.Join(folder, "long.pc2")
	writeFile(t, out, "an earlier bake")
	d := drive(t, s)
	d.keys("space", "ctrl+e")
	d.enter(out)
	d.act("Replace")
	d.until("it showed progress", func() bool { return d.model.Status.Exported > 0 })
	d.keys("ctrl+q")
	if q := d.model.Question; q == nil || !strings.Contains(q.Text, "bake") || !strings.Contains(d.model.Status.ExportNote, "of 100000") {
		t.Fatalf("in a bake at %q, quitting asks %+v", d.model.Status.ExportNote, q)
	}
	d.act("Cancel")
	d.act("Stop baking")
	d.until("it stopped", func() bool { return d.told("was stopped") })
	left, _ := os.ReadDir(folder)
	if kept, _ := os.ReadFile(out); string(kept) != "an earlier bake" || len(left) != 2 || d.model.Status.Exporting {
		t.Errorf("it left %v, and %d bytes in the output", left, len(kept))
	}
}

func TestALongStartCanBeStopped(t *testing.T) {
	d := newDriver(t)
	d.session = newSession(d.viewer, smallScene(t, "world.preroll=3600", "solver.substeps=200", "world.wind=[0,0,3]", "world.turbulence=1"), Options{})
	for _, start := range []func(){func() {}, func() { d.use("Play") }} {
		start()
		d.until("the pre-roll showed progress", func() bool {
			_, shown := d.panel.Locate("Stop")
			return shown && d.model.Status.Progress > 0 && strings.HasSuffix(d.model.Status.Busy, "pre-roll")
		})
		d.use("Stop")
		d.settle()
		if !d.model.Status.Arranging || d.model.Playing || slices.ContainsFunc(d.model.Notices, func(n gui.Notice) bool { return n.Error }) {
			t.Fatalf("it is not laid out, and the notices are %+v", d.model.Notices)
		}
	}
}

func TestRigidBodiesTurnInPlayAndNumbersPlaceCloth(t *testing.T) {
	d := drive(t, smallScene(t, "rigid.crate.mass=0", "rigid.crate.translate=[0.5,1,1]"))
	d.pause()
	run := d.session.run
	d.act("body crate", "Rotate tool")
	const ring = 90 * 1.2 // points
	d.pull(mgl32.Rotate3DZ(0.5).Mul3x1(mgl32.Vec3{ring, 0, 0}), mgl32.Rotate3DZ(1).Mul3x1(mgl32.Vec3{ring, 0, 0}))
	crate := d.body("crate").Source
	if d.session.run != run || crate.Rotate.Sub(mgl32.Vec3{0, 0, 28.6}).Len() > 3 || crate.Translate.Sub(mgl32.Vec3{0.5, 1, 1}).Len() > 1e-5 {
		t.Errorf("the scene started again, or the crate is %+v", crate)
	}
	d.act("body ball", "Scale tool")
	d.pull(mgl32.Vec3{0, 80, 0}, mgl32.Vec3{0, 160, 0})
	if radius := d.body("ball").Rigid.Shape.Radius; radius < 0.28 || radius > 0.32 {
		t.Errorf("one arm drawn to twice its length gave a radius of %g", radius)
	}

	d.act("body sheet")
	at := d.along("Scale XYZ", 0.15)
	d.dragFrom(at, image.Pt(5, at.Y), "1")
	d.settle()
	if width := d.sheet().bounds().Size()[0]; width < 0.049 || width > 0.5 {
		t.Errorf("a long drag on its scale left the sheet %g m wide", width)
	}
	d.keys("ctrl+z")
	if width := d.sheet().bounds().Size()[0]; width != 1 {
		t.Errorf("undone, it is %g m wide", width)
	}
}

func TestADroppedPatternIsSewnOntoTheCharacter(t *testing.T) {
	d := drive(t, smallScene(t))
	d.drop([]string{fixture.Shared(t, "data/patterns/mean_all.obj"), fixture.Shared(t, "data/patterns/shirt_mean_specification.json")})
	d.act("Character")
	d.act("Garment")
	cloth, ok := d.sheet().body.(*physic.Cloth)
	if !ok || len(cloth.Seams) == 0 || !d.stage.actors[2].bounds().Contains(d.sheet().bounds().Center()) {
		t.Fatalf("there is no garment round the body; the notices are %+v", d.model.Notices)
	}
	again := d.rebuilt().Bodies[0].Physics.(*physic.Cloth)
	if !slices.Equal(cloth.Mesh.Positions, again.Start) && (again.Start != nil || !slices.Equal(cloth.Mesh.Positions, again.Mesh.Positions)) {
		t.Error("it is not shown where it will start")
	}
}
