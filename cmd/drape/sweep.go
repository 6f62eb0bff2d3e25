package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/drape/drape/internal/sweep"
)

// defaultTasks is an array's size where --jobs gives none: within most clusters' limit on one user's jobs.
const defaultTasks = 100

type sweepCommand struct {
	Input string   `arg:"" help:"A mesh, a pattern, a scene file or a built-in scene's name."`
	Vary  []string `sep:"none" placeholder:"KEY=V1,V2" help:"Bake a case for each value of a scene key. Repeatable: every combination is baked."`
	Cases string   `placeholder:"FILE.csv" help:"Bake a case for each row. The columns are scene keys, and one called case may name the rows."`
	Table string   `default:"sweep.csv" placeholder:"FILE.csv" help:"Write a row for each case here (default ${default})."`

	On      string        `enum:"local,slurm" default:"local" help:"Where to bake: local or slurm."`
	Jobs    int           `placeholder:"N" help:"Cases to bake at once. The default is one for each core, or 100 on Slurm."`
	Timeout time.Duration `placeholder:"TIME" help:"Give up on a case after this long, such as 90s or 10m."`
	Memory  int64         `placeholder:"MB" help:"Give up on a case that takes more memory than this."`
	Retry   bool          `help:"Bake again the cases that failed in an earlier run."`

	Partition string   `group:"Slurm" placeholder:"NAME" help:"The partition."`
	Account   string   `group:"Slurm" placeholder:"NAME" help:"The account to charge."`
	TimeLimit string   `group:"Slurm" aliases:"time" placeholder:"TIME" help:"Each task's time limit, as sbatch takes it (1:30:00) or as 90m."`
	Sbatch    []string `group:"Slurm" sep:"none" placeholder:"ARG" help:"Another argument for sbatch, as in --sbatch=--qos=low. Repeatable."`
	Detach    bool     `group:"Slurm" help:"Submit, and do not wait. The same command gathers the results later."`

	Output          []string      `short:"o" sep:"none" placeholder:"OUT" help:"As for bake, with {case} in the path. Repeatable."`
	Frames          *int          `placeholder:"N" help:"Frames to simulate, in place of the scene's world.frames."`
	Step            int           `default:"1" placeholder:"N" help:"Write only every Nth frame."`
	Colliders       bool          `help:"Also write static and scripted bodies, planes aside."`
	Report          string        `placeholder:"FILE.json" help:"Also write each report to a file, with {case} in the path."`
	Crossings       bool          `help:"Count crossings in every frame, and report the worst."`
	Resume          bool          `help:"Accepted as for bake; a sweep always continues from where it was."`
	Checkpoint      string        `placeholder:"FILE" help:"Keep the checkpoints here, with {case} in the path."`
	CheckpointEvery time.Duration `placeholder:"TIME" help:"Time between a case's checkpoints."`
	simulation
}

// Validate is called by the parser.
func (s *sweepCommand) Validate() error {
	const mostJobs, mostMemory = 1_000_000, 1 << 30
	switch {
	case s.Jobs < 0 || s.Jobs > mostJobs:
		return fmt.Errorf("--jobs must be from 0 to %d, not %d", mostJobs, s.Jobs)
	case s.Memory < 0 || s.Memory > mostMemory:
		return fmt.Errorf("--memory must be from 0 to %d MB, not %d", mostMemory, s.Memory)
	case s.Memory > 0 && !sweep.WatchesMemory:
		return errors.New("--memory works on Linux only")
	case s.Timeout < 0:
		return errors.New("--timeout must not be negative")
	case s.Table == "":
		return errors.New("the table's name is empty")
	case s.On != "slurm" && (s.Partition+s.Account+s.TimeLimit != "" || len(s.Sbatch) > 0 || s.Detach):
		return errors.New("--partition, --account, --time-limit, --sbatch and --detach need --on slurm")
	}
	return cmp.Or(checkFrames(s.Input, s.Frames, s.Step), s.check())
}

// Run sweeps.
func (s *sweepCommand) Run(c *console) error {
	plan, err := s.plan()
	if err != nil {
		return inputError{err}
	}
	work, err := sweep.New(plan)
	if err != nil {
		return inputError{err}
	}
	err = work.Open()
	if err == nil {
		err = s.bake(work, plan, c)
	}
	err = errors.Join(err, work.Close())
	tally := work.Tally()
	switch left := tally.Cases - tally.Done(); {
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("stopped with %d of %d cases done; the same command continues", tally.Done(), tally.Cases)
	case err != nil:
		return err
	case left > 0:
		fmt.Fprintf(c.stdout, "%d cases: %d ok, %d failed, %d to come; the same command gathers them in %s\n", tally.Cases, tally.OK, tally.Failed, left, s.Table)
		return nil
	}
	fmt.Fprintf(c.stdout, "%d cases: %d ok, %d failed; the table is %s\n", tally.Cases, tally.OK, tally.Failed, s.Table)
	if tally.Failed > 0 {
		return fmt.Errorf("%d of %d cases failed; their rows say why, and --retry bakes them again", tally.Failed, tally.Cases)
	}
	return nil
}

func (s *sweepCommand) plan() (*sweep.Plan, error) {
	cases, err := sweep.NewCases(s.Cases, s.Vary)
	if err != nil {
		return nil, err
	}
	program, err := os.Executable()
	plan := &sweep.Plan{
		Input: s.Input, Scene: s.options(), Cases: cases, Table: s.Table,
		Outputs: s.Output, Report: s.Report, Checkpoint: s.Checkpoint, Version: describeVersion(), Retry: s.Retry,
		Flags: []string{
			"--engine=" + s.Engine, "--step=" + strconv.Itoa(s.Step),
			"--colliders=" + strconv.FormatBool(s.Colliders), "--crossings=" + strconv.FormatBool(s.Crossings),
		},
		Runner: sweep.Runner{
			Program: program, Flags: []string{"--checkpoint-every=" + s.CheckpointEvery.String()},
			Threads: max(s.Threads, 1), Timeout: s.Timeout, Memory: s.Memory << 20,
		},
	}
	if s.Frames != nil {
		plan.Flags = append(plan.Flags, "--frames="+strconv.Itoa(*s.Frames))
	}
	return plan, err
}

func (s *sweepCommand) bake(work *sweep.Sweep, plan *sweep.Plan, c *console) error {
	const mostFailuresShown = 10
	before := work.Tally()
	progress := newProgress(c, before.Cases)
	progress.unit = "case"
	progress.reach(before.Done())
	defer progress.clear()
	work.Observe = func(name, status string) {
		if status != "ok" && work.Tally().Failed-before.Failed <= mostFailuresShown {
			progress.warn("case " + name + ": " + status)
		}
		progress.reach(work.Tally().Done())
	}
	if s.On == "slurm" {
		return work.RunSlurm(c.interrupt, sweep.Slurm{
			Tasks: cmp.Or(s.Jobs, defaultTasks), Partition: s.Partition, Account: s.Account, TimeLimit: slurmTime(s.TimeLimit),
			Extra: s.Sbatch, Detach: s.Detach, Say: func(line string) { progress.clear(); c.say(line) },
		})
	}
	// Cases side by side use cores better than threads do, so threads get only the cores that are left.
	cores := runtime.GOMAXPROCS(0)
	jobs := max(min(cmp.Or(s.Jobs, cores/plan.Runner.Threads), before.Cases-before.Done()), 1)
	plan.Runner.Threads = cmp.Or(s.Threads, max(cores/jobs, 1))
	return work.RunLocal(c.interrupt, jobs)
}

// slurmTime turns a time such as 90m into whole minutes, and leaves Slurm's own forms.
func slurmTime(limit string) string {
	if duration, err := time.ParseDuration(limit); err == nil {
		return strconv.Itoa(int(math.Ceil(duration.Minutes())))
	}
	return limit
}

// sweepTaskCommand is what each task of a sweep's job array runs.
type sweepTaskCommand struct {
	Folder string `arg:""`
	Task   int    `required:"" env:"SLURM_ARRAY_TASK_ID"`
}

// Run bakes the task's cases.
func (t *sweepTaskCommand) Run(c *console) error { return sweep.RunTask(c.interrupt, t.Folder, t.Task) }
