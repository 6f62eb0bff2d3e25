package demo

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/models"
	"github.com/drape/drape/scene"
)

func TestTheLastRunStaysAsAGhost(t *testing.T) {
	d := drive(t, smallScene(t))
	d.pause()
	d.keys("r")
	first := d.advance(12)
	d.act("World")
	d.slide("Gravity", 0.05)
	d.keys("r")
	second, plain := d.advance(12), d.picture()
	d.keys("g")
	if bytes.Equal(d.picture().Pix, plain.Pix) || !slices.Equal(d.stage.ghost.trace.Meshes[0].Positions, first) || slices.Equal(first, second) {
		t.Error("the ghost is not drawn, or is not the first run at the same frame")
	}
	d.act("View", "Keep this ghost")
	d.keys("r")
	d.advance(12)
	d.picture()
	if !slices.Equal(d.stage.ghost.trace.Meshes[0].Positions, first) {
		t.Error("the ghost was not kept")
	}
}

func TestTheTimelineLeadsToACrossing(t *testing.T) {
	d := drive(t, smallScene(t, "cloth.sheet.pin=[{top=1}]", "rigid.crate.mass=0", "rigid.crate.translate=[0.01,1.01,0]", "rigid.crate.ignore=sheet"))
	d.pause()
	d.keys("r")
	d.advance(8)
	d.body("crate").Rigid.Ignore = nil
	d.advance(12)
	i := slices.IndexFunc(d.model.Status.Marks, func(m gui.Mark) bool { return m.Kind == gui.Crossing })
	if i < 0 || d.model.Status.Marks[i].First != 9 {
		t.Fatalf("the marks are %v", d.model.Status.Marks)
	}
	mark := d.model.Status.Marks[i]
	for range d.model.Status.Marks {
		if d.model.Status.Stats.Frame > mark.First {
			d.keys("bracketleft")
		}
	}
	if frame := d.model.Status.Stats.Frame; frame != mark.First || d.session.run.Crossings() == 0 {
		t.Errorf("for %v the key led to frame %d, with %d crossings", mark, frame, d.session.run.Crossings())
	}
}

func TestEachSliderMattersInTheFirstScene(t *testing.T) {
	s, err := scene.Open("", scene.Options{Library: models.FS})
	if err != nil {
		t.Fatal(err)
	}
	s.Settings.Threads = 1
	d := drive(t, s)
	d.pause()
	d.model.WatchCrossings = false
	d.keys("r")
	const settled, later, visible = 120, 30, 0.02 // frames, frames, m
	d.advance(settled)
	plain := d.advance(later)
	for _, control := range strings.Split("Stiffness,Bending,Density,Damping,Friction,Thickness,Warp,Weft,Shear,Poisson,World,Gravity,Drag,Air density,Wind,Turbulence,Gust seed", ",") {
		if control == "World" {
			d.act(control)
			continue
		}
		most := float32(0)
		for _, end := range []float32{0.02, 0.9} {
			if most > visible {
				break
			}
			d.session.do(gui.Command{Kind: gui.Seek, Frame: settled})
			d.slide(control, end)
			for v, p := range d.advance(later) {
				most = max(most, p.Sub(plain[v]).Len())
			}
			d.keys("ctrl+z")
		}
		t.Logf("%s: %.3f m", control, most)
		if most < visible {
			t.Errorf("in half a second, %s moves the cloth by only %.3f m", control, most)
		}
	}
}

func TestNoTwoLevelsShareAColour(t *testing.T) {
	for level := range bvh.MaxDepth {
		for other := range level {
			if apart := gui.LevelColor(level).Sub(gui.LevelColor(other)).Len(); apart == 0 || level < 24 && apart < 0.1 {
				t.Errorf("levels %d and %d are %g apart", other, level, apart)
			}
		}
	}
}

func TestPinsAndPanelsGrowOnA4KScreen(t *testing.T) {
	measure := func(width, height int) (button image.Point, pin int) {
		t.Run("", func(t *testing.T) {
			fixture.OwnDisplayOf(t, width, height)
			d := driverHere(t)
			d.window.SetSize(min(width, 1400), min(height, 900))
			d.session = newSession(d.viewer, smallScene(t, "cloth.sheet.look.color=#00ff00"), Options{})
			d.play(1)
			place, _ := d.panel.Locate("Reset")
			picture, at := d.picture(), d.over(d.sheet().position(0)).Sub(d.pointer.viewport.Min)
			for i := range 40 * 40 {
				if c := picture.RGBAAt(at.X-20+i%40, at.Y-20+i/40); c.R > 240 && c.G < 60 {
					pin++
				}
			}
			button = place.Size()
		})
		return button, pin
	}
	button, pin := measure(1280, 720)
	large, largePin := measure(3840, 2160)
	if pin < 20 || largePin < 3*pin || mgl32.Abs(float32(large.X)/float32(button.X)-2) > 0.15 || large.Y != 2*button.Y {
		t.Errorf("a button went from %v to %v, and a pin from %d pixels to %d", button, large, pin, largePin)
	}
}

func TestCmdStandsForCtrlOnMacOSAndCJKHasGlyphs(t *testing.T) {
	d := drive(t, smallScene(t))
	for _, r := range "裙子スカート치마" {
		if !imgui.CurrentFont().IsGlyphInFont(imgui.Wchar(r)) {
			t.Errorf("no font has %c; `make packages` installs one", r)
		}
	}
	d.pause()
	imgui.CurrentIO().SetConfigMacOSXBehaviors(true)
	d.act("Preset", "silk")
	d.keys("super+z")
	if status := d.model.Status; status.Unsaved || !status.CanRedo {
		t.Error("Cmd+Z did not undo")
	}
}
