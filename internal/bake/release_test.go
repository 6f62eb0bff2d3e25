package bake

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// A released scene and checkpoint must open, whole, in every later Drape.
func TestVersion1FilesStillOpen(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	s, err := scene.Open("scene.toml", scene.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const savedFrame = 25
	saved := []mgl32.Vec3{{0.00062129466, 0.0559846, -0.06260976}, {-0.00023376515, 0.036772124, 0.012146669}, {0.10406303, 0.03212024, 0.1084612}}
	first := -1
	job, err := New(s, Options{Checkpoint: "scene.checkpoint", Resume: true, Observe: func(e physic.Engine) {
		if first >= 0 {
			return
		}
		first = e.Stats().Frame
		for i, want := range saved {
			if got := e.State(s.Bodies[i].Physics).CenterOfMass; got.Sub(want).Len() > 1e-6 {
				t.Errorf("%s is at %v, and was saved at %v", s.Bodies[i].Name, got, want)
			}
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer job.Close()
	if report, err := job.Run(t.Context()); err != nil || first != savedFrame || *report.Crossings > 0 {
		t.Errorf("it resumed at frame %d, and ended with %+v, %v", first, report, err)
	}
}

// The hash is what the release reports for the frame that it saved.
func TestAVersion1CheckpointWithTwoMethodsAndContactResumes(t *testing.T) {
	const savedFrame, savedHash = 58, "22daacf5f38e6eb5"
	resume := func(frames int) *Report {
		folder := t.TempDir()
		if err := os.CopyFS(folder, os.DirFS("testdata/v1")); err != nil {
			t.Fatal(err)
		}
		s, err := scene.Open(filepath.Join(folder, "methods.toml"), scene.Options{})
		if err != nil {
			t.Fatal(err)
		}
		s.Frames = frames
		job, err := New(s, Options{Checkpoint: filepath.Join(folder, "methods.checkpoint"), Resume: true})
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
	if got := resume(savedFrame).Hash; got != savedHash {
		t.Errorf("the restored state has hash %s", got)
	}
	if later := resume(savedFrame + 10); *later.Crossings > 0 || later.Contacts == 0 || later.StretchMean > 0.01 {
		t.Errorf("ten frames later: %+v", later)
	}
}
