package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/alecthomas/kong"
)

// version is set by the Makefile. Without it, the module's version is used.
var version string

const (
	exitDone     = 0
	exitFailed   = 1
	exitBadInput = 2
)

// patience is how long a signal waits for work that cannot be cancelled, such as reading a mesh or a frame
// of Bullet's. Cutting it short damages nothing: outputs are whole or absent, and the last checkpoint stands.
const patience = 800 * time.Millisecond

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	View   viewCommand   `cmd:"" default:"withargs" help:"Open the viewer. The word view may be left out."`
	Bake   bakeCommand   `cmd:"" help:"Simulate, and write the frames to disk."`
	Sweep  sweepCommand  `cmd:"" help:"Bake many cases, on this machine or a Slurm cluster, and write a table of them."`
	Render renderCommand `cmd:"" help:"Simulate, and draw a picture or a clip. It needs no display."`
	Info   infoCommand   `cmd:"" help:"Measure a mesh or a scene."`
	Scenes scenesCommand `cmd:"" help:"List the built-in scenes."`

	SweepTask sweepTaskCommand `cmd:"" hidden:""`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second Ctrl-C ends the program at once
		time.Sleep(patience)
		fmt.Fprintln(os.Stderr, "drape: stopped in the middle of its work")
		os.Exit(exitFailed)
	})
	os.Exit(run(os.Args[1:], &console{ctx, os.Stdout, os.Stderr}))
}

func run(args []string, c *console) int {
	finished := false // by --help or --version
	parser := kong.Must(&commandLine{},
		kong.Name("drape"),
		kong.Description("Drape simulates cloth, soft bodies and rigid bodies. INPUT is a mesh, a pattern, a scene file or a built-in scene's name."),
		kong.Vars{"version": "drape " + describeVersion()},
		kong.Writers(c.stdout, c.stderr),
		kong.Exit(func(int) { finished = true }))
	command, err := parser.Parse(args)
	switch {
	case finished:
		return exitDone
	case err != nil:
		c.say("drape: " + err.Error() + " (see drape --help)")
		return exitBadInput
	}
	err = command.Run(c)
	if err == nil {
		return exitDone
	}
	c.say("drape: " + err.Error())
	if _, bad := errors.AsType[inputError](err); bad {
		return exitBadInput
	}
	return exitFailed
}

func describeVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, build.Main.Version, "(devel)")
	}
	return version
}

// inputError marks an error as the fault of the input or the usage.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// console is a command's link to the user.
type console struct {
	interrupt      context.Context
	stdout, stderr io.Writer
}

// say keeps the control codes in a file's text from reaching the terminal.
func (c *console) say(line string) {
	fmt.Fprintln(c.stderr, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, line))
}

func (c *console) warn(warnings ...string) {
	for _, warning := range warnings {
		c.say("warning: " + warning)
	}
}
