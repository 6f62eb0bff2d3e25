package main

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/internal/quality"
	"github.com/drape/drape/internal/stream"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

type bakeCommand struct {
	Input     string   `arg:"" help:"A mesh, a pattern, a scene file or a built-in scene's name."`
	Output    []string `short:"o" sep:"none" placeholder:"OUT" help:"A sequence (DIR/%04d.obj, .ply or .vtk) or one animated file (.pc2, .mdd, .glb or .usda). {body} in it gives each body its own. Repeatable."`
	Frames    *int     `placeholder:"N" help:"Frames to simulate, in place of the scene's world.frames."`
	Step      int      `default:"1" placeholder:"N" help:"Write only every Nth frame."`
	Colliders bool     `help:"Also write static and scripted bodies, planes aside."`
	Report    string   `placeholder:"FILE.json" help:"Write timing, stretch, crossings and a hash of the last state."`
	Crossings bool     `help:"Count crossings in every frame, and report the worst."`
	JSON      bool     `help:"Print the report as JSON, in place of the summary."`

	Resume          bool          `help:"Continue from the checkpoint, if there is one."`
	Checkpoint      string        `placeholder:"FILE" help:"Keep the checkpoint here, and not beside the first output."`
	CheckpointEvery time.Duration `placeholder:"TIME" help:"Time between checkpoints, such as 30s. The default is a second or more."`
	Listen          string        `placeholder:"ADDR" help:"Stream the frames to drape --attach. PORT alone means this machine only."`

	simulation
}

// Validate is called by the parser.
func (b *bakeCommand) Validate() error { return checkFrames(b.Input, b.Frames, b.Step) }

// Run bakes.
func (b *bakeCommand) Run(c *console) error {
	s, err := b.open(b.Input, c)
	if err != nil {
		return err
	}
	if b.Frames != nil {
		s.Frames = *b.Frames
	}
	progress := newProgress(c, s.Frames)
	observe := func(engine physic.Engine) { progress.reach(engine.Stats().Frame) }
	if b.Listen != "" {
		server, err := listen(b.Listen, s, c)
		if err != nil {
			return err
		}
		defer server.Close()
		observe = func(engine physic.Engine) { progress.reach(engine.Stats().Frame); server.Publish(engine) }
	}
	job, err := bake.New(s, bake.Options{
		Outputs: b.Output, Step: b.Step, Colliders: b.Colliders, Report: b.Report, Engine: b.Engine, WatchCrossings: b.Crossings,
		Resume: b.Resume, Checkpoint: b.Checkpoint, CheckpointEvery: b.CheckpointEvery,
		Observe: observe, Warn: progress.warn,
	})
	if err != nil {
		return inputError{err}
	}
	defer job.Close()
	report, err := job.Run(progress.watch(c.interrupt))
	progress.clear()
	if err != nil {
		return err
	}
	if b.JSON {
		return json.NewEncoder(c.stdout).Encode(report)
	}
	return summarise(report, s.Settings.Solver, c.stdout)
}

func listen(address string, s *scene.Scene, c *console) (*stream.Server, error) {
	server, err := stream.Listen(address, s)
	if err != nil {
		return nil, inputError{fmt.Errorf("--listen: %w", err)}
	}
	c.say("Listening. To watch: drape --attach " + server.Addr())
	if !server.Loopback() {
		c.warn("anyone who can reach " + server.Addr() + " can watch this bake")
	}
	return server, nil
}

func summarise(r *bake.Report, solver physic.Solver, to io.Writer) error {
	line := fmt.Sprintf("%d frames, %.2f ms each; stretch %.2f%% (99th percentile %.2f%%)", r.Frames, r.StepMS, 100*r.StretchMean, 100*r.StretchP99)
	if quality.TooSoft(solver, r.Residual, r.Stiffness) {
		line += fmt.Sprintf("; only %.2g%% as stiff as asked", 100*r.Stiffness)
	}
	if r.Crossings != nil {
		line += fmt.Sprintf("; %d crossings", *r.Crossings)
	}
	if r.CrossingsWorst != nil {
		line += fmt.Sprintf(" (%d at worst)", *r.CrossingsWorst)
	}
	_, err := fmt.Fprintf(to, "%s; hash %s\n", line, r.Hash)
	return err
}
