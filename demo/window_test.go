package demo

import (
	"bytes"
	"context"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/physic"
)

const hem, middle = 137, 65 // vertices of the small scene's sheet

func TestStiffnessSliderChangesTheStretch(t *testing.T) {
	d := drive(t, smallScene(t))
	d.play(30)
	stiff, frame := d.seen.Measures.StretchMean, d.model.Status.Stats.Frame
	d.slide("Stiffness", 0.02)
	if warp := d.body("sheet").Cloth.Fabric.Warp; warp < 10 || warp > 15 {
		t.Fatalf("a fiftieth of the way from 10 to 1e6 N/m is %g", warp)
	}
	d.play(30)
	if soft := d.seen.Measures.StretchMean; soft < 5*stiff || soft < 0.01 || d.model.Status.Stats.Frame < frame+30 {
		t.Errorf("the stretch went from %g to %g", stiff, soft)
	}

	d.typeInto("Stiffness", "12345")
	if warp := d.body("sheet").Cloth.Fabric.Warp; warp != 12345 || d.model.Tool != 0 {
		t.Errorf("typing gave %g N/m, and tool %d", warp, d.model.Tool)
	}
	d.use("World")
	d.slide("Substeps", 0.04)
	d.play(3)
	if _, shown := d.panel.Locate("Softness"); !shown {
		t.Errorf("nothing says that the cloth is softer than asked: %+v", d.model.Status.Stats)
	}
}

func TestOneClickDeliversTheStiffnessAskedFor(t *testing.T) {
	d := drive(t, smallScene(t, "cloth.sheet.stretch=20000", "solver.tolerance=0.01"))
	d.play(3)
	if got := d.model.Status.Delivered.Warp; got <= 0 || got > 10000 {
		t.Errorf("at first %g N/m are delivered", got)
	}
	d.use("Exact")
	d.play(3)
	if got := d.model.Status.Delivered.Warp; got < 19800 || got > 20001 {
		t.Errorf("after the click %g N/m are delivered", got)
	}
	exact := d.model.Status.Stats.Substeps
	d.use("World", "Quality", "draft")
	d.until("draft took fewer substeps", func() bool { return d.model.Status.Stats.Substeps < exact/4 })
}

// A frame of this scene takes minutes, so whatever happens here has cut one short.
func TestNothingWaitsForALongFrame(t *testing.T) {
	d := newDriver(t)
	d.session = newSession(d.viewer, smallScene(t, "solver.substeps=100000", "cloth.sheet.grid.vertices=40", "solver.method=classic"), Options{})
	inFrame := func() {
		t.Helper()
		d.until("a frame began", func() bool { return d.session.working && d.session.current.steps })
	}
	inFrame()
	first := d.session.run
	d.session.do(gui.Command{Kind: gui.Reset})
	d.until("the scene started again", func() bool { return d.session.run != first })
	inFrame()
	d.model.Settings.Solver = physic.DefaultSettings().Solver
	d.play(1)
	d.model.Settings.Solver = first.Scene.Settings.Solver
	d.until("the long frames were back", func() bool { return d.session.run.Scene.Settings.Solver.Substeps > 0 })
	inFrame()
	d.session.do(gui.Command{Kind: gui.Open, Text: "internal/sim/testdata/small.toml", Sure: true})
	d.until("another scene opened", func() bool { return d.model.Settings.Solver.Substeps == 0 })
	if slices.ContainsFunc(d.model.Notices, func(n gui.Notice) bool { return n.Error }) {
		t.Errorf("the notices are %+v", d.model.Notices)
	}
}

func TestClosingWaitsOnlyForASave(t *testing.T) {
	fixture.OwnDisplay(t)
	for _, saves := range []bool{false, true} {
		v, err := newViewer(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		s, finish := newSession(v, smallScene(t), Options{}), make(chan struct{})
		s.start(task{loads: true, work: func(context.Context) error {
			if saves {
				v.saving.Lock()
				defer v.saving.Unlock()
			}
			<-finish
			return nil
		}})
		timer := time.AfterFunc(time.Second, func() { close(finish) })
		v.close()
		early := timer.Stop()
		if early {
			close(finish)
		}
		if early == saves {
			t.Errorf("with a save %t, it closed within a second: %t", saves, early)
		}
		v.goroutines.Wait()
	}
}

func TestBVHSliderChangesTheBoxes(t *testing.T) {
	d := drive(t, smallScene(t))
	d.pause()
	d.use("BVH")
	d.slide("Level", 0.01)
	root := d.picture()
	if got := d.boxes(); got != 1 {
		t.Errorf("level 0 has %d boxes", got)
	}
	d.slide("Level", 3/float32(d.model.Status.Tree.Depth()-1))
	if got := d.boxes(); got != 1+2+4+8 || bytes.Equal(root.Pix, d.picture().Pix) {
		t.Errorf("levels 0 to 3 have %d boxes, or the picture is the same", got)
	}
	d.use("Levels above too")
	if got := d.boxes(); got != 8 {
		t.Errorf("level 3 alone has %d boxes", got)
	}

	d.use("Left child", "Right child", "Parent")
	if show := d.model.Display.BVH; !show.Inspect || show.Node != int(d.model.Status.Tree.Nodes[0].First) {
		t.Errorf("down twice and up once leads to %+v", show)
	}
	d.use("Play")
	d.play(10)
	d.pause()
	if box := d.model.Status.Tree.Nodes[0].Box; box != d.sheet().mesh.Bounds() {
		t.Errorf("the root's box is %v, and the cloth's %v", box, d.sheet().bounds())
	}
	d.xdo("key", "d", "d")
	if d.boxes() != 0 || d.model.Display.Layers != physic.ShowPins {
		t.Error("D did not turn the debug drawing off")
	}
}

func TestOnlyTheSceneMovesTheCamera(t *testing.T) {
	d := drive(t, smallScene(t))
	d.pause()
	camera := &d.model.View.Camera
	start, sky := *camera, image.Pt(100, 150)
	blank := d.along("Remove", 2.5)
	d.dragFrom(blank, sky, "1")
	d.dragFrom(blank, sky, "3")
	d.moveTo(blank)
	d.xdo("click", "4")
	if *camera != start {
		t.Fatalf("the panel moved the camera to %+v", *camera)
	}
	d.dragFrom(sky, sky.Add(image.Pt(100, 0)), "1")
	if camera.Eye[0] > -1 || camera.Target != start.Target {
		t.Errorf("a drag to the right left the camera at %+v", *camera)
	}
	d.xdo("click", "4")
	if camera.Distance() > 0.95*start.Distance() {
		t.Error("the wheel did not zoom in")
	}
	before := d.over(start.Target)
	d.dragFrom(sky, sky.Add(image.Pt(60, 40)), "3")
	if slip := d.over(start.Target).Sub(before).Sub(image.Pt(60, 40)); !slip.In(image.Rect(-2, -2, 3, 3)) {
		t.Errorf("a pan slipped by %v", slip)
	}
	d.xdo("key", "f")
	if camera.Target != d.stage.bounds(everyActor).Center() {
		t.Error("F did not frame the scene")
	}
	size := d.picture().Rect.Size()
	d.window.SetSize(800, 600)
	d.until("the picture shrank with the window", func() bool { return d.canvas.target.Size() == size.Sub(image.Pt(200, 260)) })
}

func TestAPausedViewerRests(t *testing.T) {
	d := drive(t, smallScene(t))
	d.xdo("key", "d")
	d.pause()
	uploads := d.stage.renderer.Stats().Uploads
	d.dragFrom(image.Pt(100, 150), image.Pt(150, 150), "1")
	d.turn()
	d.until("the fine picture was drawn", func() bool { return !d.canvas.draft && d.owed <= 0 && time.Since(d.stirred) > time.Second })
	stats, turns := d.stage.renderer.Stats(), 0
	for end := time.Now().Add(time.Second); time.Now().Before(end); turns++ {
		d.wait(time.Until(end))
		d.frame()
	}
	if now := d.stage.renderer.Stats(); turns > 3 || now != stats || now.Uploads != uploads {
		t.Errorf("in a second the loop turned %d times; %d uploads at the pause, then %+v, then %+v", turns, uploads, stats, now)
	}
}

func TestSlowPhysicsLeavesTheCameraAndPanelFree(t *testing.T) {
	d := drive(t, smallScene(t))
	d.pause()
	finish := make(chan struct{})
	d.session.queue = append(d.session.queue, task{work: func(context.Context) error { <-finish; panic("a defect") }})
	d.turn()
	live, draws := d.sheet().body.(*physic.Cloth), d.stage.renderer.Stats().Draws
	d.slide("Density", 0.9)
	d.dragFrom(image.Pt(100, 150), image.Pt(150, 150), "1")
	d.turn()
	early := live.Fabric.Density
	close(finish)
	if d.stage.renderer.Stats().Draws == draws || early != 0.2 {
		t.Errorf("nothing was drawn meanwhile, or the density became %g in mid-frame", early)
	}
	d.settle()
	if live.Fabric.Density < 1 || !d.told("a defect") {
		t.Errorf("afterwards the density is %g, and the notices are %+v", live.Fabric.Density, d.model.Notices)
	}
}

func TestGrabPinAndPaint(t *testing.T) {
	d := drive(t, smallScene(t))
	camera := d.model.View.Camera
	from := d.over(d.sheet().position(middle))
	d.moveTo(from)
	d.xdo("mousedown", "1")
	d.moveTo(from.Add(image.Pt(20, -100)))
	d.until("the cloth came to the pointer", func() bool { return d.fromPointer(d.sheet().position(d.pointer.grip.Vertex)) < 25 })
	d.xdo("mouseup", "1")
	if d.model.View.Camera != camera || d.pointer.grip.Body != nil {
		t.Error("dragging the cloth moved the camera, or did not let go")
	}
	d.pause()
	d.xdo("key", "r")
	d.settle()

	pins := d.body("sheet").Pins()
	d.clickAt(d.over(d.sheet().position(middle)))
	d.settle()
	if probe := d.model.Status.Probe; probe == nil || probe.Vertex != middle || probe.Mass <= 0 {
		t.Errorf("clicking vertex %d inspects %+v", middle, probe)
	}
	d.use("Pin")
	place := d.sheet().position(hem)
	d.clickAt(d.over(place).Add(image.Pt(0, 4))) // just off the edge
	d.clickAt(d.over(d.sheet().position(0)))
	d.use("Play")
	d.play(20)
	d.pause()
	if len(*pins) != 2 || slices.Contains((*pins)[0].Vertices, 0) || d.sheet().position(hem).Sub(place).Len() > 1e-5 {
		t.Errorf("the pins are %+v, and the hem went from %v to %v", *pins, place, d.sheet().position(hem))
	}

	d.use("Paint")
	d.slide("Brush weight", 0.5)
	d.dragFrom(d.over(d.sheet().position(middle)), d.over(d.sheet().position(middle+2)), "1")
	d.settle()
	if weights := d.pinWeights()[d.sheet().body]; mgl32.Abs(weights[middle+1]-0.5) > 0.02 || weights[middle+4] != 0 {
		t.Errorf("the stroke left %v", weights[middle:middle+5])
	}
	d.xdo("keydown", "shift")
	d.dragFrom(d.over(d.sheet().position(middle)), d.over(d.sheet().position(middle+2)), "1")
	if len(*pins) != 2 {
		t.Errorf("erasing left %+v", *pins)
	}
}
