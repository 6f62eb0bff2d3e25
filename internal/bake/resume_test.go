package bake

import (
	"bytes"
	"context"
	"crypto/sha256"
	"os"
	"strings"
	"testing"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

const checkpointFile = "out/frames.obj.checkpoint"

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func edit(t *testing.T, name string, change func(string) string) {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	write(t, name, change(string(data)))
}

// bakeUntil resumes a bake of s.toml, and interrupts it at a frame.
func bakeUntil(t *testing.T, last int, set ...string) (*Report, error) {
	t.Helper()
	s, err := scene.Open("s.toml", scene.Options{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	job, err := New(s, Options{Outputs: []string{"out/%d.obj", "out/a.pc2"}, Resume: true, Observe: func(e physic.Engine) {
		if e.Stats().Frame == last {
			stop()
		}
	}})
	if err != nil {
		return nil, err
	}
	defer job.Close()
	return job.Run(ctx)
}

func interrupted(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "s.toml", "world.frames = 8\n[[cloth]]\nmesh = 'm.obj'\npin = [{ vertices = [0] }]\n")
	write(t, "m.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n")
	if _, err := bakeUntil(t, 4); err == nil || !strings.Contains(err.Error(), "stopped at frame 4 of 8") {
		t.Fatal(err)
	}
}

func flipByte(text string) string {
	return text[:len(text)/2] + string([]byte{^text[len(text)/2]}) + text[len(text)/2+1:]
}

func newerVersion(text string) string {
	data := []byte(text[:len(text)-sha256.Size])
	data[len(checkpointMagic)]++
	sum := sha256.Sum256(data)
	return string(data) + string(sum[:])
}

func TestWrongCheckpointIsRefusedByName(t *testing.T) {
	for _, c := range []struct {
		file   string
		change func(string) string
		cause  string
	}{
		{checkpointFile, flipByte, "damaged"},
		{checkpointFile, func(s string) string { return s[:len(s)-1] }, "damaged"},
		{checkpointFile, func(string) string { return "" }, "damaged"},
		{checkpointFile, newerVersion, "version 2"},
		{"out/.a.pc2.frames.partial", flipByte, "damaged"},
		{"s.toml", func(s string) string { return s + "bend = 1" }, "another scene"},
		{"s.toml", func(s string) string { return strings.Replace(s, "8", "3", 1) }, "past the 3"},
		{"m.obj", func(s string) string { return strings.Replace(s, "v 1 0 1", "v 2 0 1", 1) }, "another scene"},
	} {
		t.Run(c.file+" "+c.cause, func(t *testing.T) {
			interrupted(t)
			edit(t, c.file, c.change)
			if _, err := bakeUntil(t, -1); err == nil || !strings.Contains(err.Error(), checkpointFile) || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestResumeNoticesAMissingFrame(t *testing.T) {
	interrupted(t)
	if err := os.Remove("out/2.obj"); err != nil {
		t.Fatal(err)
	}
	if _, err := bakeUntil(t, -1); err == nil || !strings.Contains(err.Error(), "out/2.obj") {
		t.Errorf("got %v", err)
	}
}

func TestResumeSurvivesAMoveACommentAndMoreFrames(t *testing.T) {
	interrupted(t)
	moved := t.TempDir()
	if err := os.CopyFS(moved, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(moved)
	edit(t, "s.toml", func(s string) string { return "# a note\n" + s })
	resumed, err := bakeUntil(t, 2, "world.frames=12") // a bake that began again would stop there
	if err != nil {
		t.Fatal(err)
	}
	whole, err := bakeUntil(t, -1, "world.frames=12")
	if err != nil || whole.Hash != resumed.Hash || whole.StretchMean != resumed.StretchMean {
		t.Errorf("resumed %+v, unbroken %+v: %v", resumed, whole, err)
	}
}

// FuzzCheckpoint mends the checksum, so that the fuzzer reaches what lies behind it.
func FuzzCheckpoint(f *testing.F) {
	seed, err := (&checkpoint{Scene: "a", Tally: tally{Frame: 3, Spools: []mark{{1, 2}}}, state: []byte("state")}).encode()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed[:len(seed)-sha256.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		sum := sha256.Sum256(body)
		if c, err := decodeCheckpoint(append(bytes.Clone(body), sum[:]...)); err == nil && (!bytes.HasSuffix(body, c.state) || c.Tally.Frame < 0) {
			t.Fatalf("got %+v", c)
		}
	})
}
