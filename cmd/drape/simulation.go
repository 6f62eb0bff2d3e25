package main

import (
	"errors"
	"fmt"

	"github.com/drape/drape/internal/engines"
	"github.com/drape/drape/models"
	"github.com/drape/drape/scene"
)

type overrides struct {
	Set []string `sep:"none" placeholder:"KEY=VALUE" help:"Override a scene key, such as cloth.sheet.stretch=500. Repeatable."`
}

func (o overrides) options() scene.Options { return scene.Options{Set: o.Set, Library: models.FS} }

// simulation holds the flags of every command that simulates.
type simulation struct {
	overrides
	Threads int    `placeholder:"N" help:"Threads to use; 0 means every core. The result is the same for any number."`
	Engine  string `enum:"drape,bullet" default:"drape" help:"The physics engine: drape or bullet."`
}

func (f simulation) check() error {
	const mostThreads = 1024
	if f.Threads < 0 || f.Threads > mostThreads {
		return fmt.Errorf("--threads must be from 0 to %d, not %d", mostThreads, f.Threads)
	}
	return engines.Check(f.Engine)
}

func (f simulation) open(input string, c *console) (*scene.Scene, error) {
	if err := f.check(); err != nil {
		return nil, inputError{err}
	}
	s, err := scene.Open(input, f.options())
	if err != nil {
		return nil, inputError{err}
	}
	s.Settings.Threads = f.Threads
	c.warn(s.Warnings...)
	return s, nil
}

// checkFrames takes the flags that bake and render share. Frames may be nil.
func checkFrames(input string, frames *int, step int) error {
	const mostFrames = 1_000_000_000
	switch {
	case input == "":
		return errors.New("the input's name is empty")
	case frames != nil && (*frames < 0 || *frames > mostFrames):
		return fmt.Errorf("--frames must be from 0 to %d, not %d", mostFrames, *frames)
	case step < 1:
		return fmt.Errorf("--step must be at least 1, not %d", step)
	}
	return nil
}
