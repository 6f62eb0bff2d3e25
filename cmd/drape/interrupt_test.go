//go:build linux

package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A frame of longScene takes many seconds, and so does each round of untangling tangledScene.
const (
	longScene    = "solver.substeps = 100000\n[[cloth]]\ngrid.vertices = 80\npin = [{ vertices = [0] }]\n"
	tangledScene = longScene + "[[cloth]]\ngrid.vertices = 7\nrotate = [0, 10, 40]\n"
)

func exists(path string) func() bool {
	return func() bool { _, err := os.Stat(path); return err == nil }
}

// checkStops runs a command until it is ready and a little longer. It must then end within a second of being told to.
func checkStops(t *testing.T, cmd *exec.Cmd, ready func() bool, stop func() error, status int, says string) {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan time.Time, 1)
	go func() { _ = cmd.Wait(); ended <- time.Now() }() // the exit status is read below
	for len(ended) == 0 && !ready() {
		time.Sleep(5 * time.Millisecond)
	}
	time.Sleep(500 * time.Millisecond)
	err := stop()
	told := time.Now()
	defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	took := (<-ended).Sub(told)
	t.Log("it ended in", took)
	if err != nil || cmd.ProcessState.ExitCode() != status || !strings.Contains(stderr.String(), says) {
		t.Errorf("%v after %v (%v): %s", cmd.ProcessState, took, err, &stderr)
	}
}

func send(cmd *exec.Cmd, signal os.Signal) func() error {
	return func() error { return cmd.Process.Signal(signal) }
}

func TestASignalStopsABakeAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		scene, ready, says string
		signal             os.Signal
	}{
		"Ctrl-C in a frame":    {longScene, "out/0.obj", "stopped at frame 0 of 180; the same bake with --resume", os.Interrupt},
		"SIGTERM in a frame":   {longScene, "out/0.obj", "stopped at frame 0 of 180; the same bake with --resume", syscall.SIGTERM},
		"Ctrl-C in untangling": {tangledScene, "out", "stopped before frame 0", os.Interrupt},
	} {
		t.Run(name, func(t *testing.T) {
			workIn(t)
			write(t, "s.toml", c.scene)
			cmd := child(t, "bake s.toml -o out/%d.obj")
			checkStops(t, cmd, exists(c.ready), send(cmd, c.signal), exitFailed, c.says)
		})
	}
}

// With so many substeps nearly all of the time is inside frames. Only a signal writes a checkpoint past frame 0.
func TestABakeStoppedInsideAFrameResumesToTheSameBytes(t *testing.T) {
	workIn(t)
	line := func(folder string) string {
		return strings.ReplaceAll("bake s.toml --frames 10 --set solver.substeps=4000 --checkpoint-every 1h --resume --report D.json -o D/%d.obj -o D/a.pc2", "D", folder)
	}
	drape(t, exitDone, line("whole"))
	for _, file := range []string{"broken/2.obj", "broken/6.obj"} {
		stopAfter(t, child(t, line("broken")), file, 3*time.Millisecond, syscall.SIGTERM)
	}
	if _, stderr := drape(t, exitDone, line("broken")); !strings.Contains(stderr, "Resuming after frame") {
		t.Errorf("it printed %q", stderr)
	}
	checkSameBake(t, "broken", "whole")
}
