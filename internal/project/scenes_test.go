package project

import (
	"testing"

	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// briefFrames is enough for most scenes to reach their first contact.
const briefFrames = 30

func open(t *testing.T, input string, set ...string) *scene.Scene {
	t.Helper()
	if testing.Short() {
		t.Skip("it simulates whole scenes")
	}
	s, err := scene.Open(input, scene.Options{Library: models.FS, Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t *testing.T, s *scene.Scene, options bake.Options) *bake.Report {
	t.Helper()
	job, err := bake.New(s, options)
	if err != nil {
		t.Fatal(err)
	}
	defer job.Close()
	report, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// runUncrossed fails at the first frame that has a crossing.
func runUncrossed(t *testing.T, s *scene.Scene, each func(frame int)) {
	t.Helper()
	runSinking(t, s, 0, each)
}

// runSinking lets cloth cross a character, which only pushes, for some frames in a row.
func runSinking(t *testing.T, s *scene.Scene, frames int, each func(frame int)) {
	t.Helper()
	lastClear := -1
	report := run(t, s, bake.Options{Observe: func(engine physic.Engine) {
		frame, crossed := engine.Stats().Frame, engine.(*physic.World).CrossedBodies()
		if len(crossed) == 0 {
			lastClear = frame
		}
		for _, pair := range crossed {
			if other, rigid := pair.Other.(*physic.Rigid); !rigid || other.Animation == nil || frame-lastClear > frames {
				t.Fatalf("frame %d has %d crossings", frame, pair.Count)
			}
		}
		each(frame)
	}})
	t.Logf("%d frames, %.1f ms each, stretch %.2f%%", report.Frames, report.StepMS, 100*report.StretchMean)
}

// eachScene runs a test on the built-in scenes, and on the others that must never cross.
func eachScene(t *testing.T, test func(t *testing.T, s *scene.Scene, builtIn bool)) {
	for _, listing := range scene.List(models.FS) {
		t.Run(listing.Name, func(t *testing.T) { test(t, open(t, listing.Name), true) })
	}
	for _, name := range []string{"beam.toml", "drape.toml", "twist.toml"} {
		t.Run(name, func(t *testing.T) { test(t, open(t, fixture.Scene(t, name)), false) })
	}
	t.Run("hammock.toml", func(t *testing.T) { test(t, open(t, fixture.Shared(t, "scenes/hammock.toml")), false) })
}

func TestScenesMoveWithoutCrossing(t *testing.T) {
	eachScene(t, func(t *testing.T, s *scene.Scene, builtIn bool) {
		if builtIn && len(s.Warnings) > 0 {
			t.Errorf("it warns: %q", s.Warnings)
		}
		s.Frames = briefFrames
		first := s.Bodies[0].Mesh
		before, bounds := first.Bounds(), s.Bounds()
		runUncrossed(t, s, func(int) {})
		if first.Bounds() == before && s.Bounds() == bounds {
			t.Error("nothing moved")
		}
	})
}

func TestBuiltInScenesHaveSummaries(t *testing.T) {
	for _, listing := range scene.List(models.FS) {
		if listing.Summary == "" {
			t.Errorf("%s does not start with a comment", listing.Name)
		}
	}
}

func TestBareGarmentsHangWithoutStretching(t *testing.T) {
	for _, name := range []string{"garments/square2K.obj", "makehuman/base_skirt.obj", "makehuman/male_casualsuit04.obj"} {
		t.Run(name, func(t *testing.T) {
			s := open(t, fixture.Shared(t, "data/meshes/"+name), "world.frames=90")
			report := run(t, s, bake.Options{})
			if report.StretchMean <= 0 || report.StretchMean >= 0.01 || *report.Crossings > 0 || s.Bounds().Min.Y() < 0.01 {
				t.Errorf("stretch %.2f%%, %d crossings, and the hem at %g m", 100*report.StretchMean, *report.Crossings, s.Bounds().Min.Y())
			}
		})
	}
}
