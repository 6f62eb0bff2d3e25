package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/internal/engines"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// Options say what a bake writes. The zero value simulates and writes nothing.
type Options struct {
	Outputs   []string // each in the format of its extension; %04d in a name numbers the frames, and {body} splits the bodies
	Step      int      // frames from one that is written to the next; 0 means 1
	Colliders bool     // also write static and scripted bodies
	Report    string   // a file for the report
	Engine    string

	WatchCrossings bool // count them in every frame

	Resume          bool
	Checkpoint      string        // its file; empty puts it beside the first output or the report
	CheckpointEvery time.Duration // 0 means each second, or less often if that would slow the bake
	NoCheckpoint    bool          // keep none, so that a bake that is stopped leaves nothing to resume

	Observe func(physic.Engine) // called with each frame published, the first included
	Warn    func(string)
}

// Job is a bake that is ready to run.
type Job struct {
	scene   *scene.Scene
	options Options
	engine  physic.Engine
	world   *physic.World // nil for another engine
	outputs []*output
	saver   *saver // nil if there are no checkpoints
	locks   atomicfile.Locks
	tally   tally
	crossed [][2]physic.Body // those that a warning has named
	resumed bool
}

// New checks all that can be known without writing, and restores the checkpoint
// if asked to. Its errors mean bad input. The scene must be at frame 0, and in no
// engine. Close the job afterwards.
func New(s *scene.Scene, options Options) (*Job, error) {
	options.Step = max(options.Step, 1)
	engine, err := engines.New(options.Engine, s.Settings)
	if err != nil {
		return nil, err
	}
	j := &Job{scene: s, options: options, engine: engine}
	j.world, _ = engine.(*physic.World)
	for _, stage := range []func() error{j.planOutputs, func() error { return s.AddTo(engine) }, j.planCheckpoints, j.guardNames, j.guardInputs} {
		if err := stage(); err != nil {
			j.Close()
			return nil, err
		}
	}
	return j, nil
}

// Close frees the engine and the outputs.
func (j *Job) Close() {
	for _, out := range j.outputs {
		out.closeSpool()
	}
	j.locks.Release()
	j.engine.Close()
}

// Run simulates the remaining frames. If the context ends first, it leaves a checkpoint of the last whole one.
func (j *Job) Run(ctx context.Context) (*Report, error) {
	if err := j.claim(); err != nil {
		return nil, err
	}
	if err := j.start(ctx); err != nil {
		if errors.Is(err, ctx.Err()) {
			err = errors.New("stopped before frame 0")
		}
		return nil, j.abandon(err)
	}
	for j.tally.Frame < j.scene.Frames {
		if err := j.step(ctx); err != nil {
			if errors.Is(err, ctx.Err()) {
				return nil, j.interrupt()
			}
			return nil, j.abandon(err)
		}
	}
	report, err := j.finish()
	if err != nil {
		return nil, j.abandon(err)
	}
	return report, nil
}

func (j *Job) start(ctx context.Context) error {
	for _, warning := range j.scene.Outlasted() {
		j.warn(warning)
	}
	j.relayWarnings()
	if j.resumed {
		j.engine.Publish()
		if err := j.reopen(); err != nil {
			return err
		}
		j.observe()
		return nil
	}
	j.warnOfDiscarding()
	if err := j.prepare(ctx); err != nil {
		return err
	}
	j.engine.Publish()
	for _, out := range j.outputs {
		// Untangling has moved the cloth since the plan, and a rest mesh must match frame 0.
		if err := out.newExporter(j.world != nil); err != nil {
			return err
		}
		j.warnOfOtherCache(out)
	}
	if err := j.checkSpace(); err != nil {
		return err
	}
	if err := j.begin(); err != nil {
		return err
	}
	return j.emit()
}

// begin is the first step that changes what an earlier bake left.
func (j *Job) begin() error {
	if err := j.saver.remove(); err != nil {
		return err
	}
	for _, out := range j.outputs {
		if err := j.clearFrames(out, 0); err != nil {
			return err
		}
		if err := out.begin(); err != nil {
			return err
		}
	}
	return nil
}

// reopen takes the outputs back to the checkpoint.
func (j *Job) reopen() error {
	for _, out := range j.outputs {
		err := j.clearFrames(out, j.tally.Frame+1)
		if err == nil && out.exporter.Animated() {
			err = out.reopenSpool()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// prepare works tangled cloth free, and counts the crossings before and after.
func (j *Job) prepare(ctx context.Context) error {
	if j.world == nil {
		return nil
	}
	j.tally.CrossingsGiven = j.world.Crossings()
	if err := j.world.PrepareContext(ctx); err != nil {
		return err
	}
	j.relayWarnings()
	j.tally.CrossingsStart, j.tally.StretchMax = j.countCrossings(), j.world.MostStretch()
	j.tally.CrossingsWatched = j.options.WatchCrossings
	return nil
}

func (j *Job) step(ctx context.Context) error {
	began := time.Now()
	if err := engines.Advance(ctx, j.engine); err != nil {
		return err
	}
	j.engine.Publish()
	took := time.Since(began)
	j.tally.Physics += took
	j.tally.Steps.add(took)
	j.tally.Frame++
	j.measure()
	return j.emit()
}

// emit hands the present frame to everything that wants it.
func (j *Job) emit() error {
	for _, out := range j.outputs {
		if err := out.write(j); err != nil {
			return err
		}
	}
	j.observe()
	if j.saver.due() && j.tally.Frame < j.scene.Frames {
		return j.checkpoint()
	}
	return nil
}

func (j *Job) observe() {
	j.relayWarnings()
	if j.options.Observe != nil {
		j.options.Observe(j.engine)
	}
}

func (j *Job) relayWarnings() {
	for _, warning := range j.engine.Warnings() {
		j.warn(warning)
	}
}

func (j *Job) warn(warning string) {
	if j.options.Warn != nil {
		j.options.Warn(warning)
	}
}

// finish removes the checkpoint after the outputs are in place, and the spools
// after the checkpoint that needs them.
func (j *Job) finish() (*Report, error) {
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, out := range j.outputs {
		if err := out.finish(j, &batch); err != nil {
			return nil, err
		}
	}
	if err := batch.Commit(); err != nil {
		return nil, err
	}
	report := j.report()
	if j.options.Report != "" {
		if err := atomicfile.Write(j.options.Report, report.write); err != nil {
			return nil, err
		}
	}
	if err := j.saver.remove(); err != nil {
		return nil, err
	}
	j.discardSpools()
	return report, nil
}

func (j *Job) interrupt() error {
	err := fmt.Errorf("stopped at frame %d of %d", j.tally.Frame, j.scene.Frames)
	if j.saver == nil {
		return j.abandon(err)
	}
	return j.abandon(cmp.Or(j.checkpoint(), err))
}

// abandon tidies up after a failure, keeping whatever a checkpoint needs.
func (j *Job) abandon(err error) error {
	if j.saver == nil || !j.saver.current {
		j.discardSpools()
		return err
	}
	return fmt.Errorf("%w; the same bake with --resume continues from %s", err, j.saver.path)
}

func (j *Job) discardSpools() {
	for _, out := range j.outputs {
		out.discardSpool()
	}
}
