//go:build linux && cgo

package main

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/drape/drape/internal/fixture"
)

func TestASignalStopsARenderAtOnce(t *testing.T) {
	fixture.OwnDisplay(t)
	for name, c := range map[string]struct{ scene, ready, says string }{
		"in a frame":    {longScene, "out/0.png", "interrupted at frame 1"},
		"in untangling": {tangledScene, "out", "interrupted before frame 0"},
	} {
		t.Run(name, func(t *testing.T) {
			workIn(t)
			write(t, "s.toml", c.scene)
			cmd := child(t, "render s.toml --draft --size 64x64 -o out/%d.png")
			checkStops(t, cmd, exists(c.ready), send(cmd, os.Interrupt), exitFailed, c.says)
		})
	}
}

func TestTheViewerClosesAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		scene, title string
		signal       os.Signal // nil closes the window
	}{
		"SIGTERM in a frame":   {longScene, "s - Drape", syscall.SIGTERM},
		"closed in a frame":    {longScene, "s - Drape", nil},
		"Ctrl-C in untangling": {tangledScene, "Drape", os.Interrupt},
		"closed in untangling": {tangledScene, "Drape", nil},
	} {
		t.Run(name, func(t *testing.T) {
			fixture.OwnDisplay(t)
			workIn(t)
			write(t, "s.toml", c.scene)
			cmd := child(t, "s.toml")
			focus := func() bool {
				return exec.Command("xdotool", "search", "--onlyvisible", "--name", c.title, "windowfocus").Run() == nil
			}
			stop := exec.Command("xdotool", "key", "ctrl+q").Run
			if c.signal != nil {
				stop = send(cmd, c.signal)
			}
			checkStops(t, cmd, focus, stop, exitDone, "")
		})
	}
}
