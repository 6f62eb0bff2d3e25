package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/drape/drape/internal/bake"
)

type viewCommand struct {
	Input   string `arg:"" optional:"" help:"A mesh, a pattern, a scene file or a built-in scene's name."`
	Attach  string `placeholder:"ADDR" help:"Watch a bake that was started with --listen."`
	History int    `default:"256" placeholder:"MB" help:"Memory for the frames that the timeline keeps (default ${default})."`
	simulation
}

// Validate is called by the parser.
func (v *viewCommand) Validate() error {
	if v.Attach != "" && (v.Input != "" || len(v.Set) > 0) {
		return errors.New("--attach shows another run, so it takes no input and no --set")
	}
	if v.History < 0 || v.History > 1<<20 {
		return fmt.Errorf("--history must be from 0 to %d MB, not %d", 1<<20, v.History)
	}
	return nil
}

// Run opens the window.
func (v *viewCommand) Run(c *console) error {
	if v.Attach != "" {
		return v.attach(c)
	}
	s, err := v.open(v.Input, c)
	if err != nil {
		return err
	}
	return v.view(s, c)
}

type renderCommand struct {
	Input    string   `arg:"" help:"A mesh, a pattern, a scene file or a built-in scene's name."`
	Output   string   `short:"o" required:"" placeholder:"OUT" help:"A .png of the last frame, or DIR/%04d.png, a .gif or an .mp4 of them all."`
	Frames   *int     `placeholder:"N" help:"Frames to simulate. The default is 0 for a picture, and the scene's world.frames for a clip."`
	Size     size     `default:"1280x720" placeholder:"WxH" help:"The size in pixels (default ${default})."`
	Show     []string `placeholder:"LAYER" help:"Extra layers: bvh, colliders, pins, contacts, crossings, normals, wireframe, cut, and one of strain, stress, speed and fit."`
	BVHLevel *int     `name:"bvh-level" placeholder:"L" help:"Show this level of the BVH, from 0 at the root."`
	Step     int      `placeholder:"N" help:"Draw every Nth frame of a clip. The default is 1, or for a GIF what keeps it to 50 frames a second."`
	Draft    bool     `help:"Draw several times faster, with coarse shadows and no anti-aliasing."`
	simulation
}

// Validate is called by the parser.
func (r *renderCommand) Validate() error {
	if r.BVHLevel != nil && *r.BVHLevel < 0 {
		return errors.New("--bvh-level must not be negative")
	}
	return checkFrames(r.Input, r.Frames, cmp.Or(r.Step, 1))
}

// Run draws.
func (r *renderCommand) Run(c *console) error {
	s, err := r.open(r.Input, c)
	if err != nil {
		return err
	}
	if err := bake.GuardInputs(s, r.Output); err != nil {
		return inputError{err}
	}
	if r.Frames != nil {
		s.Frames = *r.Frames
	}
	return r.render(s, c)
}

type size struct{ width, height int }

// UnmarshalText reads WxH.
func (s *size) UnmarshalText(text []byte) error {
	const most = 16384
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.width, _ = strconv.Atoi(width) // a failure leaves a value out of range
	s.height, _ = strconv.Atoi(height)
	if min(s.width, s.height) < 1 || max(s.width, s.height) > most {
		return fmt.Errorf("expected WxH, such as 1280x720, with each from 1 to %d, not %q", most, text)
	}
	return nil
}
