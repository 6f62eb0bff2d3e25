//go:build linux

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for drape, under a resource limit if asked.
func TestMain(m *testing.M) {
	if os.Getenv("DRAPE_TEST_CHILD") == "" {
		os.Exit(m.Run())
	}
	for name, resource := range map[string]int{"DRAPE_TEST_MEMORY": syscall.RLIMIT_DATA, "DRAPE_TEST_FILE_SIZE": syscall.RLIMIT_FSIZE} {
		if limit, err := strconv.ParseUint(os.Getenv(name), 10, 64); err == nil {
			if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
				panic(err)
			}
		}
	}
	main()
}

func child(t *testing.T, line string, env ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, strings.Fields(line)...)
	cmd.Env = append(append(cmd.Environ(), "DRAPE_TEST_CHILD=1"), env...)
	return cmd
}

func everyFormat(folder string) string {
	return strings.ReplaceAll("bake s.toml --frames 80 --crossings --checkpoint-every 3ms --resume --report D.json"+
		" -o D/%03d.obj -o D/%03d.ply -o D/%03d.vtk -o D/a.pc2 -o D/b.mdd -o D/c.glb -o D/{body}.usda", "D", folder)
}

func checkSameBake(t *testing.T, folder, reference string) {
	t.Helper()
	got, want := contents(t, folder), contents(t, reference)
	if !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
		t.Fatalf("the files are %q", slices.Sorted(maps.Keys(got)))
	}
	checkWhole(t, folder, want)
	reports := [2]map[string]any{decode(t, read(t, folder+".json")), decode(t, read(t, reference+".json"))}
	for _, time := range []string{"step_ms", "step_ms_median", "step_ms_worst"} {
		reports[0][time] = reports[1][time]
	}
	if !maps.Equal(reports[0], reports[1]) {
		t.Errorf("the reports differ: %v", reports)
	}
}

// checkWhole holds that each output that exists is finished and right.
func checkWhole(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	for name, text := range contents(t, folder) {
		if !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".checkpoint") && text != want[name] {
			t.Fatalf("%s differs from the unbroken bake's", name)
		}
	}
}

// stopAfter signals a bake some time after it has written a file.
func stopAfter(t *testing.T, cmd *exec.Cmd, file string, delay time.Duration, signal os.Signal) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{}, 1)
	go func() { _ = cmd.Wait(); ended <- struct{}{} }() // the caller reads the exit status
	for len(ended) == 0 {
		if _, err := os.Stat(file); err == nil {
			time.Sleep(delay)
			_ = cmd.Process.Signal(signal) // it may have finished meanwhile
			break
		}
		time.Sleep(200 * time.Microsecond)
	}
	<-ended
}

func TestKilledBakeResumesToTheSameBytes(t *testing.T) {
	workIn(t)
	drape(t, exitDone, everyFormat("whole"))
	want, random, resumed := contents(t, "whole"), rand.New(rand.NewPCG(6, 1)), 0
	for frame := 0; frame <= 80; frame += 1 + random.IntN(9) {
		var stderr strings.Builder
		cmd := child(t, everyFormat("broken")+" --threads "+strconv.Itoa(1+frame%2))
		cmd.Stderr = &stderr
		signal := []os.Signal{os.Kill, os.Kill, os.Interrupt}[random.IntN(3)]
		stopAfter(t, cmd, fmt.Sprintf("broken/%03d.obj", frame), time.Duration(random.IntN(8000))*time.Microsecond, signal)
		if cmd.ProcessState.ExitCode() == exitBadInput {
			t.Fatal(&stderr)
		}
		resumed += strings.Count(stderr.String(), "Resuming after frame")
		checkWhole(t, "broken", want)
	}
	drape(t, exitDone, everyFormat("broken"))
	checkSameBake(t, "broken", "whole")
	if resumed == 0 {
		t.Error("no run started from a checkpoint")
	}
}

func TestFullDiskLeavesNoDamageAndCanBeResumed(t *testing.T) {
	workIn(t)
	drape(t, exitDone, everyFormat("whole"))
	// The frames' own files fit in this limit, and the spools outgrow it.
	cmd := child(t, everyFormat("full"), "DRAPE_TEST_FILE_SIZE=1000000")
	if printed, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(printed), "cannot write full/a.pc2") {
		t.Fatalf("%v: %s", cmd.ProcessState, printed)
	}
	checkWhole(t, "full", contents(t, "whole"))
	if _, stderr := drape(t, exitDone, everyFormat("full")); !strings.Contains(stderr, "Resuming") {
		t.Errorf("it printed %q", stderr)
	}
	checkSameBake(t, "full", "whole")

	if _, stderr := drape(t, exitFailed, "bake s.toml --frames 1000000000 -o huge/%d.obj"); !strings.Contains(stderr, "the disk has space for") {
		t.Errorf("a bake of a hundred terabytes printed %q", stderr)
	}
}

func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	workIn(t)
	for name, c := range map[string]struct{ text, cause string }{
		"grid.toml":  {"[[cloth]]\ngrid.vertices = 5000", "20 million"},
		"cells.json": {`{"soft": [{"grid": {"cells": 300}}]}`, "20 million"},
		"tets.toml":  {"[[soft]]\ngrid.cells = 200", "48000000 tetrahedra"},
		"tris.toml":  {"[[cloth]]\ngrid.vertices = 4000", "8 million"},
		"fill.toml":  {"[[soft]]\nmesh = 'builtin:meshes/jelly.obj'\nresolution = 100000", "limit"},
		"deep.toml":  {"a = " + strings.Repeat("{a=", 1e6), "256"},
		"deep.json":  {strings.Repeat(`{"a":`, 1e6), "256"},
		"face.obj":   {"v 0 0 0\nf" + strings.Repeat(" 1", 100_001), "limit"},
		"count.ply":  {"ply\nformat ascii 1.0\nelement vertex 2000000000\nproperty float x\nproperty float y\nproperty float z\nend_header\n", "limit"},
		"huge.obj":   {"", "2 GiB"},
		"huge.toml":  {"", "2 GiB"},
	} {
		write(t, name, c.text)
		if c.text == "" {
			if err := os.Truncate(name, 2<<30+1); err != nil {
				t.Fatal(err)
			}
		}
		cmd := child(t, "bake "+name, "DRAPE_TEST_MEMORY=400000000")
		if printed, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitBadInput || !strings.Contains(string(printed), c.cause) {
			t.Errorf("%s: %v: %.300s", name, cmd.ProcessState, printed)
		}
	}
}
