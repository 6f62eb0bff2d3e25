package demo

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/demo/internal/sim"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/engines"
	"github.com/drape/drape/internal/stream"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func runFor(t *testing.T, s *scene.Scene, frames int) *sim.Run {
	t.Helper()
	run, err := sim.Start(t.Context(), s, "", 0)
	for i := 0; err == nil && i < frames; i++ {
		err = run.Advance(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	run.Engine.Publish()
	return run
}

func TestStepTimelineAndReset(t *testing.T) {
	d := drive(t, smallScene(t))
	d.play(10)
	d.pause()
	frame, shape := d.model.Status.Stats.Frame, slices.Clone(d.sheet().mesh.Positions)
	d.use("Step")
	d.settle()
	if d.model.Status.Stats.Frame != frame+1 {
		t.Errorf("a step from frame %d reached %d", frame, d.model.Status.Stats.Frame)
	}
	d.xdo("key", "Left")
	d.settle()
	if !slices.Equal(d.sheet().mesh.Positions, shape) {
		t.Error("going back a frame shows another shape")
	}
	d.slide("Timeline", -0.02)
	d.settle()
	start := slices.Clone(d.sheet().mesh.Positions)
	d.use("Preset", "denim", "Reset")
	d.settle()
	if d.model.Status.Last != 0 || !slices.Equal(d.sheet().mesh.Positions, start) {
		t.Error("the start of the timeline is not what a reset gives")
	}
	if got := d.sheet().body.(*physic.Cloth).Fabric; got != physic.Fabrics()[2].Fabric {
		t.Errorf("the reset lost the preset: %+v", got)
	}
}

func TestEditSaveAndExport(t *testing.T) {
	s := smallScene(t, "world.frames=8")
	folder := filepath.Dir(s.Files[0])
	d := drive(t, s)
	d.pause()
	d.slide("Bending", 0.7)
	d.use("Unpin all", "Pin...", "The top 1% of its height")
	if pins := *d.body("sheet").Pins(); len(pins) != 1 || len(pins[0].Vertices) != 12 {
		t.Errorf("pinning the top gave %+v", pins)
	}
	d.use("body ball")
	d.slide("Radius", 0.55)
	d.use("body crate", "Remove")
	d.settle()
	d.use("Add...", "Cube of jelly")
	d.settle()
	d.xdo("key", "4")
	ball, corner := d.body("ball").Rigid.Pose.Translation, d.sheet().position(0)
	d.dragFrom(d.over(ball), d.over(ball.Add(mgl32.Vec3{0.1, 0.3, 0})), "1")
	d.settle()
	d.dragFrom(d.over(d.sheet().position(middle)), d.over(d.sheet().position(middle).Add(mgl32.Vec3{0.2, 0, 0})), "1")
	d.settle()
	if moved := d.sheet().position(0).Sub(corner); moved.Sub(mgl32.Vec3{0.2, 0, 0}).Len() > 0.02 {
		t.Errorf("the sheet moved by %v", moved)
	}

	for _, file := range [][3]string{{"ctrl+shift+s", "tuned.toml", "Saved"}, {"ctrl+e", "out/%04d.obj", "Baked"}, {"F12", "shot.png", "Saved"}} {
		d.xdo("key", file[0])
		d.enter(filepath.Join(folder, file[1]))
		d.until("it wrote "+file[1], func() bool { return d.told(file[2] + " " + filepath.Join(folder, file[1])) })
	}
	if size := readPNG(t, filepath.Join(folder, "shot.png")).Bounds().Size(); size != d.canvas.target.Size() {
		t.Errorf("the screenshot measures %v", size)
	}
	link := filepath.Join(folder, "link.png")
	if err := os.Symlink(s.Files[0], link); err != nil {
		t.Fatal(err)
	}
	d.session.do(gui.Command{Kind: gui.Screenshot, Text: link})
	d.until("it refused to overwrite its input", func() bool { return d.told("will not be overwritten") })
	d.xdo("keydown", "ctrl")
	d.xdo("keydown", "o", "keyup", "ctrl", "keyup", "o") // as a quick hand does, within one frame
	d.use("Cancel")
	d.xdo("key", "r")
	for range 8 {
		d.settle()
		d.xdo("key", "Right")
	}
	d.settle()
	checkSaved(t, folder, ball, d.sheet().mesh.Positions)
}

// checkSaved compares the saved scene and the export with the viewer's own frame 8.
func checkSaved(t *testing.T, folder string, ballWas mgl32.Vec3, shown []mgl32.Vec3) {
	t.Helper()
	saved, err := scene.Open(filepath.Join(folder, "tuned.toml"), scene.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ball := saved.Body("ball").Physics.(*physic.Rigid)
	if ball.Pose.Translation[1] < ballWas[1]+0.2 || ball.Shape.Radius < 0.25 || saved.Body("crate") != nil || saved.Body("soft") == nil {
		t.Errorf("the edits were not saved:\n%s", saved.TOML(folder))
	}
	runFor(t, saved, 8)
	if !slices.Equal(saved.Bodies[0].Mesh.Positions, shown) {
		t.Error("the saved scene bakes to another result")
	}
	exported, err := meshio.Read(filepath.Join(folder, "out", "0008.obj"))
	if err != nil || !slices.Equal(exported.Mesh.Positions[:len(shown)], shown) {
		t.Errorf("the export differs: %v", err)
	}
}

func TestOpeningAndReloading(t *testing.T) {
	s := smallScene(t)
	path := s.Files[0]
	original, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	d := drive(t, s)
	d.dragFrom(image.Pt(100, 150), image.Pt(150, 150), "1")
	camera, old := d.model.View.Camera, d.sheet()

	writeFile(t, path, strings.Replace(string(original), "density", "densty", 1))
	d.until("the broken edit was reported", func() bool { return d.told("small.toml:12") })
	d.play(2)
	if d.sheet() != old {
		t.Error("the broken edit replaced the scene")
	}
	writeFile(t, path+"~", strings.Replace(string(original), "density = 0.2", "density = 0.7", 1))
	if err := os.Rename(path+"~", path); err != nil { // as editors save
		t.Fatal(err)
	}
	d.until("the mended file was loaded", func() bool { return d.body("sheet").Cloth.Fabric.Density == 0.7 })
	if d.told("densty") || d.model.View.Camera != camera {
		t.Error("the error is still on show, or the camera was reset")
	}

	for _, engine := range engines.Names()[1:] {
		d.use("World", "Engine", engine)
		d.until("the engine changed", func() bool { return d.model.Status.Engine == engine })
		d.play(2)
	}
	d.drop([]string{path + ".missing.obj"})
	d.until("the missing file was reported", func() bool { return d.told("missing.obj") })
	mesh := filepath.Join(t.TempDir(), "patch.obj")
	writeFile(t, mesh, "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n")
	d.drop([]string{mesh})
	d.use("By itself")
	d.until("the dropped mesh opened", func() bool { return d.model.Bodies[0].Name == "model" })
	d.use("Scenes", "stack")
	d.until("the built-in scene opened", func() bool { return d.model.Status.Name == "stack" })
}

func TestAttachShowsABake(t *testing.T) {
	s := smallScene(t)
	run := runFor(t, s, 5)
	server, err := stream.Listen("127.0.0.1:0", s)
	if err != nil {
		t.Fatal(err)
	}
	client, err := stream.Attach(server.Addr())
	if err != nil {
		t.Fatal(err)
	}
	d := newDriver(t)
	newRemote(d.viewer, client)
	d.until("a frame arrived", func() bool { server.Publish(run.Engine); return d.model.Status.Stats.Frame == 5 })
	d.use("Pins")
	d.clickAt(d.over(d.sheet().position(middle)))
	d.turn()
	if !slices.Equal(d.sheet().mesh.Positions, s.Bodies[0].Mesh.Positions) || len(d.seen.Lines) == 0 {
		t.Error("the viewer shows another shape, or no pins")
	}
	server.Close()
	d.until("the end was reported", func() bool { return d.told("has ended") })
}

func TestCrossingsThatStayAreShown(t *testing.T) {
	s := smallScene(t, "cloth.sheet.pin=[{top=1}]", "rigid.crate.mass=0", "rigid.crate.translate=[0.01,1.01,0]")
	d := drive(t, s)
	d.pause()
	if !d.told("crossings could not be freed") || d.model.Display.Layers&physic.ShowCrossings == 0 || len(d.seen.Lines) == 0 {
		t.Errorf("%d lines are drawn, and the notices are %+v", len(d.seen.Lines), d.model.Notices)
	}
}
