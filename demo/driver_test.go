package demo

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/models"
	"github.com/drape/drape/scene"
)

// smallScene opens a copy of a quick scene, which the test may edit.
func smallScene(t *testing.T, set ...string) *scene.Scene {
	t.Helper()
	text, err := os.ReadFile("internal/sim/testdata/small.toml")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "100%s ##small.toml")
	writeFile(t, path, string(text))
	s, err := scene.Open(path, scene.Options{Set: set, Library: models.FS})
	if err != nil {
		t.Fatal(err)
	}
	s.Settings.Threads = 1
	return s
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// driver works the real window with xdotool, and turns the viewer's own loop in between.
type driver struct {
	*viewer
	t       *testing.T
	session *session
}

func newDriver(t *testing.T) *driver {
	t.Helper()
	fixture.OwnDisplay(t)
	return driverHere(t)
}

func driverHere(t *testing.T) *driver {
	t.Helper()
	v, err := newViewer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(v.close)
	return &driver{viewer: v, t: t}
}

func drive(t *testing.T, s *scene.Scene) *driver {
	t.Helper()
	d := newDriver(t)
	d.session = newSession(d.viewer, s, Options{})
	d.play(1)
	d.window.Focus()
	d.moveTo(image.Pt(20, 400))
	return d
}

func (d *driver) turn() {
	d.wait(20 * time.Millisecond)
	d.frame()
}

// until turns the loop until something is so. The limit only ends a test that has failed.
func (d *driver) until(what string, so func() bool) {
	d.t.Helper()
	for limit := time.Now().Add(2 * time.Minute); !so(); d.turn() {
		if time.Now().After(limit) {
			d.t.Fatalf("it never happened that %s; the notices are %+v", what, d.model.Notices)
		}
	}
}

// play first collects the frames that were simulated before the last edit.
func (d *driver) play(frames int) {
	d.t.Helper()
	for _, more := range []int{1, frames} {
		goal := d.model.Status.Stats.Frame + more
		d.until("the scene played on", func() bool { return d.model.Status.Stats.Frame >= goal })
	}
}

// settle waits for a paused session to have nothing left to do.
func (d *driver) settle() {
	d.t.Helper()
	d.turn()
	d.until("the session came to rest", func() bool {
		return (!d.session.working || d.model.Playing && d.session.current.steps) && len(d.session.queue) == 0
	})
	d.turn()
}

func (d *driver) pause() {
	d.t.Helper()
	d.xdo("key", "space")
	d.settle()
	if d.model.Playing {
		d.t.Fatal("Space did not pause")
	}
}

func (d *driver) xdo(args ...string) {
	d.t.Helper()
	if output, err := exec.Command("xdotool", args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, output)
	}
	d.window.GetCursorPos() // a round trip, after which the server has sent every event
	glfw.PollEvents()
	d.listen()
	for d.listen().Pending {
		continue
	}
}

func (d *driver) moveTo(p image.Point) {
	d.t.Helper()
	x, y := d.window.GetPos()
	d.xdo("mousemove", fmt.Sprint(x+p.X), fmt.Sprint(y+p.Y))
}

func (d *driver) clickAt(p image.Point) {
	d.t.Helper()
	d.moveTo(p)
	d.xdo("click", "1")
}

func (d *driver) locate(label string) image.Rectangle {
	d.t.Helper()
	for range 3 { // a layout takes a few frames to settle
		d.listen()
	}
	place, shown := d.panel.Locate(label)
	if !shown {
		d.t.Fatalf("the panel does not show %q; the notices are %+v", label, d.model.Notices)
	}
	return place
}

// along returns the point some part of the way across a control, once it has scrolled there.
func (d *driver) along(label string, part float32) image.Point {
	d.t.Helper()
	place := d.locate(label)
	for range 40 {
		page, _ := d.panel.Locate("Page")
		if place.Min.X < page.Min.X || place.Min.Y >= page.Min.Y && place.Max.Y <= page.Max.Y || slices.Contains([]string{"Bodies", "World", "View", "BVH"}, label) {
			break
		}
		d.moveTo(page.Min.Add(image.Pt(2, page.Dy()/2)))
		d.xdo("click", "--repeat", "3", "--delay", "1", map[bool]string{true: "4", false: "5"}[place.Min.Y < page.Min.Y])
		place = d.locate(label)
	}
	return image.Pt(place.Min.X+int(part*float32(place.Dx())), (place.Min.Y+place.Max.Y)/2)
}

// use clicks controls one after another.
func (d *driver) use(labels ...string) {
	d.t.Helper()
	for _, label := range labels {
		d.clickAt(d.along(label, 0.4))
	}
}

// act is use for controls that give a paused session something to do.
func (d *driver) act(labels ...string) {
	d.t.Helper()
	d.settle()
	d.use(labels...)
	d.settle()
}

func (d *driver) keys(chords ...string) {
	d.t.Helper()
	for _, chord := range chords {
		d.xdo("key", chord)
		d.settle()
	}
}

func (d *driver) typeInto(slider, text string) {
	d.t.Helper()
	at := d.along(slider, 0.4)
	d.xdo("keydown", "ctrl")
	d.clickAt(at)
	d.xdo("keyup", "ctrl")
	d.enter(text)
}

// advance simulates some frames with no drawing between them, and returns the first body's shape.
func (d *driver) advance(frames int) []mgl32.Vec3 {
	d.t.Helper()
	d.session.queue = append(d.session.queue, task{moves: true, work: func(ctx context.Context) (err error) {
		for i := 0; i < frames && err == nil; i++ {
			err = d.session.run.Advance(ctx)
		}
		return err
	}})
	d.settle()
	return slices.Clone(d.sheet().mesh.Positions)
}

func (d *driver) dragFrom(from, to image.Point, button string) {
	d.t.Helper()
	d.moveTo(from)
	d.xdo("mousedown", button)
	d.moveTo(from.Add(to).Div(2))
	d.moveTo(to)
	d.xdo("mouseup", button)
}

func (d *driver) slide(label string, to float32) {
	d.t.Helper()
	d.dragFrom(d.along(label, 0.5), d.along(label, to), "1")
}

// enter types over the field that has the focus.
func (d *driver) enter(text string) {
	d.t.Helper()
	d.listen()
	d.xdo("type", "--delay", "1", "--", text)
	d.xdo("key", "Return")
}

func (d *driver) over(point mgl32.Vec3) image.Point {
	at := d.onScreen(point)
	return image.Pt(int(at[0]), int(at[1]))
}

func (d *driver) body(name string) *gui.Body {
	d.t.Helper()
	for _, body := range d.model.Bodies {
		if body.Name == name {
			return body
		}
	}
	d.t.Fatalf("there is no body called %s", name)
	return nil
}

func (d *driver) sheet() *actor { return d.stage.actors[0] }

func (d *driver) told(words string) bool {
	for _, notice := range d.model.Notices {
		if strings.Contains(notice.Text, words) {
			return true
		}
	}
	return false
}

// boxes counts the hierarchy's boxes that the stage would draw now.
func (d *driver) boxes() int {
	d.stage.showTree(d.sheet(), d.model.Display.BVH)
	defer d.stage.lines.Clear()
	return len(d.stage.lines.Lines) / 12
}

func (d *driver) picture() *image.RGBA {
	d.turn()
	return d.canvas.target.Image()
}
