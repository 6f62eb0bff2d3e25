package bake

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// trial is a bake of a small sheet, in the working folder.
type trial struct {
	Options
	set    []string
	stopAt int    // a frame to interrupt it at; 0 means never
	midway func() // called at frame 2
}

func inNewFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "s.toml", "world.frames = 8\n[[cloth]]\nname = 'c'\ngrid.vertices = 3\npin = [{ vertices = [0] }]\n")
}

func to(outputs ...string) Options { return Options{Outputs: outputs} }

func (b trial) run(t *testing.T) (warnings string, err error) {
	t.Helper()
	s, err := scene.Open("s.toml", scene.Options{Set: b.set})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	b.Warn = func(warning string) { warnings += warning + "\n" }
	b.Observe = func(e physic.Engine) {
		if e.Stats().Frame == 2 && b.midway != nil {
			b.midway()
		}
		if e.Stats().Frame == b.stopAt && b.stopAt > 0 {
			stop()
		}
	}
	job, err := New(s, b.Options)
	if err == nil {
		defer job.Close()
		_, err = job.Run(ctx)
	}
	return warnings, err
}

// must fails unless the bake ends, or stops where it was told to.
func (b trial) must(t *testing.T) (warnings string) {
	t.Helper()
	warnings, err := b.run(t)
	if (err != nil) != (b.stopAt > 0) || err != nil && !strings.HasPrefix(err.Error(), "stopped at frame") {
		t.Fatalf("%q: %v", b.Outputs, err)
	}
	return warnings
}

func filesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(folder + "/" + entry.Name()) // a folder holds nothing
		files[entry.Name()] = string(data)
	}
	return files
}

func wantNames(t *testing.T, folder, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(filesIn(t, folder))), " "); got != want {
		t.Errorf("%s holds %s, want %s", folder, got, want)
	}
}

func TestAnInterruptedRebakeLeavesTheOldResultWhole(t *testing.T) {
	inNewFolder(t)
	outputs := func(folder string) Options { return to(folder+"/a.pc2", folder+"/a.mdd", folder+"/last.obj") }
	trial{Options: outputs("out")}.must(t)
	old := filesIn(t, "out")
	again := trial{Options: outputs("out"), set: []string{"cloth.c.grid.vertices=4", "cloth.c.look.color='#102030'"}, stopAt: 3}
	again.must(t)
	for name, now := range filesIn(t, "out") {
		if was, ok := old[name]; ok && now != was {
			t.Errorf("%s has changed", name)
		}
		delete(old, name)
	}
	if len(old) > 0 {
		t.Errorf("%q are gone", slices.Collect(maps.Keys(old)))
	}

	again.Resume, again.stopAt = true, 0
	again.must(t)
	trial{Options: outputs("unbroken"), set: again.set}.must(t)
	if !maps.Equal(filesIn(t, "out"), filesIn(t, "unbroken")) {
		t.Error("the resumed bake differs from an unbroken one")
	}
}

func TestASecondBakeOfAnOutputIsRefused(t *testing.T) {
	inNewFolder(t)
	first := func(folder string) Options {
		return Options{Outputs: []string{folder + "/a.pc2", folder + "/f%02d.ply"}, Report: "r.json"}
	}
	trial{Options: first("alone")}.must(t)
	trial{Options: first("out"), midway: func() {
		resuming := first("out")
		resuming.Resume = true
		for _, second := range []Options{first("out"), resuming, to("out/../out/a.pc2"), to("b.glb", "out/f%d.ply"), to("out/a.mdd"), {Report: "r.json"}} {
			if warnings, err := (trial{Options: second}).run(t); !errors.Is(err, atomicfile.ErrLocked) || strings.Contains(warnings, "discarding") {
				t.Errorf("%+v gives %v, and the warnings %q", second, err, warnings)
			}
		}
		trial{Options: to("out/other.glb")}.must(t)
	}}.must(t)
	got := filesIn(t, "out")
	delete(got, "other.glb")
	if !maps.Equal(got, filesIn(t, "alone")) {
		t.Errorf("the first bake was disturbed: it left %q", slices.Sorted(maps.Keys(got)))
	}
	wantNames(t, ".", "alone out r.json s.toml")
}

func TestDiscardingACheckpointIsReported(t *testing.T) {
	inNewFolder(t)
	for set, want := range map[string]string{"world.frames=9": "--resume continues", "world.drag=1": "it is from another scene"} {
		if warnings := (trial{Options: to("a.glb"), stopAt: 5}).must(t); warnings != "" {
			t.Errorf("with no checkpoint, it says %q", warnings)
		}
		if warnings := (trial{Options: to("a.glb"), set: []string{set}}).must(t); !strings.Contains(warnings, "a.glb.checkpoint, which is at frame 5: "+want) {
			t.Errorf("with %s, it says %q", set, warnings)
		}
	}
}

func TestARebakeLeavesNoFrameOfTheRunBefore(t *testing.T) {
	for _, extension := range []string{".obj", ".ply", ".vtk"} {
		inNewFolder(t)
		for _, c := range []struct{ frames, step, stopAt, last int }{{11, 1, 0, 11}, {9, 3, 0, 9}, {4, 2, 0, 4}, {8, 1, 0, 8}, {8, 1, 2, 2}, {0, 1, 0, 0}} {
			options := Options{Outputs: []string{"out/%02d" + extension}, Step: c.step, Checkpoint: "kept.checkpoint"}
			trial{Options: options, set: []string{fmt.Sprint("world.frames=", c.frames)}, stopAt: c.stopAt}.must(t)
			var want []string
			for frame := 0; frame <= c.last; frame += c.step {
				want = append(want, fmt.Sprintf("%02d%s", frame, extension))
			}
			if extension == ".obj" {
				want = append(want, "materials.mtl")
			}
			wantNames(t, "out", strings.Join(want, " "))
		}
	}
}

func TestARebakeRemovesNothingElse(t *testing.T) {
	inNewFolder(t)
	trial{Options: to("out/%d.ply"), set: []string{"world.frames=4"}}.must(t)
	frame := filesIn(t, "out")["1.ply"]
	for name, text := range map[string]string{"5.ply": "# mine\n", "2024.ply": frame, "03.ply": frame, "3.ply.bak": frame} {
		write(t, "out/"+name, text)
	}
	write(t, "s.toml", "world.frames = 1\n[[cloth]]\nmesh = 'out/3.ply'")
	if warnings := (trial{Options: to("out/%d.ply")}).must(t); !strings.Contains(warnings, "out/5.ply is named like a frame") || !strings.Contains(warnings, "3 in all") {
		t.Errorf("it says %q", warnings)
	}
	wantNames(t, "out", "0.ply 03.ply 1.ply 2024.ply 3.ply 3.ply.bak 5.ply")
}

func TestABakeThatCannotFitLeavesTheLastAlone(t *testing.T) {
	if _, known := freeSpace("."); !known {
		t.Skip("free space is not known on this system")
	}
	inNewFolder(t)
	trial{Options: to("out/%d.obj"), stopAt: 4}.must(t)
	old := filesIn(t, "out")
	if _, err := (trial{Options: to("out/%d.obj"), set: []string{"world.frames=1000000000", "cloth.c.grid.vertices=40"}}).run(t); err == nil || !maps.Equal(filesIn(t, "out"), old) {
		t.Errorf("it gives %v, and leaves %q", err, slices.Sorted(maps.Keys(filesIn(t, "out"))))
	}
}

func TestResumeNoticesADamagedFrame(t *testing.T) {
	for _, c := range []struct {
		file   string
		change func(string) string
		cause  string
	}{
		{"out/2.obj", func(string) string { return "" }, "out/2.obj is damaged"},
		{"out/4.obj", func(s string) string { return s[:len(s)/2] }, "out/%d.obj, up to frame 4, is damaged"},
		{"out/0.obj", flipByte, "damaged"},
		{"out/materials.mtl", flipByte, "damaged"},
	} {
		interrupted(t)
		edit(t, c.file, c.change)
		if _, err := bakeUntil(t, -1); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s gives %v", c.file, err)
		}
	}
}

func TestEachCacheHasItsOwnRestMesh(t *testing.T) {
	inNewFolder(t)
	stems := []string{"take", "take_", "-take", ".take", "take.", "take "}
	for i, stem := range stems {
		trial{Options: to(stem + ".pc2"), set: []string{fmt.Sprint("cloth.c.grid.vertices=", i+2)}}.must(t)
	}
	for i, stem := range stems {
		if got := strings.Count(filesIn(t, ".")[stem+".rest.obj"], "\nv "); got != (i+2)*(i+2) {
			t.Errorf("%s.rest.obj has %d vertices", stem, got)
		}
	}
	for _, c := range []struct {
		vertices int
		warns    bool
	}{{2, false}, {5, true}} {
		warnings := trial{Options: to("take.mdd"), set: []string{fmt.Sprint("cloth.c.grid.vertices=", c.vertices)}}.must(t)
		if strings.Contains(warnings, "take.pc2 also plays on take.rest.obj") != c.warns {
			t.Errorf("%d vertices give the warnings %q", c.vertices, warnings)
		}
	}
}
