package sweep

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drape/drape/internal/atomicfile"
)

const (
	// arrayFile holds an array. It exists from before the submission until the results are gathered.
	arrayFile = "array.json"

	// script gets all that varies as arguments, so no shell reads a user's text.
	script = "#!/bin/sh\nexec \"$1\" sweep-task \"$2\"\n"

	// The queue is asked less and less often, as clusters' owners wish.
	firstPoll, longestPoll = 500 * time.Millisecond, 30 * time.Second
	// mostPollFailures rides out a restart of Slurm's controller.
	mostPollFailures = 10
)

// Slurm says how to submit a sweep.
type Slurm struct {
	Tasks                         int // in the array, at most
	Partition, Account, TimeLimit string
	Extra                         []string // more arguments for sbatch
	Detach                        bool     // do not wait for the array
	Say                           func(string)
}

// array is what the tasks of a job array share.
type array struct {
	Runner Runner
	Folder string // to work in
	Tasks  int
}

// RunSlurm submits the remaining cases as a job array, and gathers the results as they come. If an earlier
// run left an array in the queue, it waits for that first. The array outlives the context.
func (s *Sweep) RunSlurm(ctx context.Context, slurm Slurm) error {
	folder, err := filepath.Abs(s.folder)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("drape-%.4x", sha256.Sum256([]byte(folder)))
	for submitted := false; ; submitted = true {
		before := s.tally.Done()
		ended, outOfTime, err := s.follow(ctx, slurm, name, submitted)
		switch {
		case err != nil || !ended || s.tally.Done() == s.tally.Cases:
			return err
		case submitted && (!outOfTime || s.tally.Done() == before):
			return fmt.Errorf("the job array ended early; see the logs in %s", s.folder)
		}
		if err := s.submit(ctx, slurm, name, folder); err != nil {
			return errors.Join(err, s.forgetRefused(ctx, name))
		}
	}
}

func (s *Sweep) submit(ctx context.Context, slurm Slurm, name, folder string) error {
	working, err := os.Getwd()
	if err != nil {
		return err
	}
	pending := slices.Collect(s.pending())
	a := array{s.plan.Runner, working, min(slurm.Tasks, len(pending), arrayLimit(ctx))}
	for task := range a.Tasks {
		err = errors.Join(err, atomicfile.Write(taskFile(folder, task, ".cases"), func(w io.Writer) (err error) {
			for i := task; i < len(pending) && err == nil; i += a.Tasks {
				err = json.NewEncoder(w).Encode(s.job(pending[i]))
			}
			return err
		}))
	}
	err = errors.Join(err, atomicfile.WriteBytes(filepath.Join(folder, "job.sh"), []byte(script)),
		atomicfile.Write(filepath.Join(folder, arrayFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(a) }))
	if err != nil {
		return err
	}
	args := []string{"--cpus-per-task=" + strconv.Itoa(a.Runner.Threads)}
	for flag, value := range map[string]string{"--partition=": slurm.Partition, "--account=": slurm.Account, "--time=": slurm.TimeLimit} {
		if value != "" {
			args = append(args, flag+value)
		}
	}
	if a.Runner.Memory > 0 {
		const taskMB = 100 // for the process that watches the bake
		args = append(args, fmt.Sprintf("--mem=%dM", a.Runner.Memory>>20+taskMB))
	}
	log := filepath.Join(strings.ReplaceAll(folder, "%", "%%"), "task-%a.log")
	if strings.Contains(folder, `\`) {
		log = os.DevNull // Slurm has no way to write such a name
	}
	id, err := ask(ctx, "sbatch", slices.Concat(args, slurm.Extra, []string{
		"--parsable", "--job-name=" + name, fmt.Sprintf("--array=0-%d", a.Tasks-1), "--output=" + log,
		filepath.Join(folder, "job.sh"), a.Runner.Program, folder})...)
	if err == nil {
		id, _, _ = strings.Cut(id, ";")
		slurm.Say(fmt.Sprintf("Submitted job %s: %d cases in %d tasks. It runs on if this command ends; scancel %[1]s stops it.", id, len(pending), a.Tasks))
	}
	return err
}

// forgetRefused clears up after sbatch has failed, unless the array may be in the queue all the same.
func (s *Sweep) forgetRefused(ctx context.Context, name string) error {
	if id, _ := queued(ctx, name); id != "" || ctx.Err() != nil {
		return nil //nolint:nilerr // the caller reports why sbatch failed
	}
	return s.remove(".json", ".cases")
}

// follow gathers the results of the array, if there is one, until it has left the queue.
func (s *Sweep) follow(ctx context.Context, slurm Slurm, name string, announced bool) (ended, outOfTime bool, err error) {
	a, err := readArray(s.folder)
	if errors.Is(err, os.ErrNotExist) {
		return true, false, nil
	} else if err != nil {
		return false, false, err
	}
	offsets, began, failures := make([]int64, a.Tasks), time.Now(), 0
	for pause := firstPoll; ; pause = min(firstPoll+time.Since(began)/10, longestPoll) {
		id, unanswered := queued(ctx, name) // before the journals, so that none grows after its last reading
		for task := range offsets {
			offsets[task], err = scanJournal(taskFile(s.folder, task, ".journal"), offsets[task], s.record)
			if err != nil {
				return false, false, err
			}
		}
		switch {
		case unanswered != nil && (failures == mostPollFailures || slurm.Detach || errors.Is(unanswered, exec.ErrNotFound)):
			return false, false, unanswered
		case unanswered != nil:
			failures++
		case id == "":
			for task := range offsets {
				_, err := os.Stat(taskFile(s.folder, task, ".late"))
				outOfTime = outOfTime || err == nil
			}
			return true, outOfTime, errors.Join(s.writeTable(), s.remove(".json", ".cases", ".journal", ".late"))
		case slurm.Detach:
			return false, false, nil
		case !announced:
			slurm.Say("Following job " + id + ", which was submitted earlier.")
			announced = true
		default:
			failures = 0
		}
		if err := s.refreshTable(); err != nil {
			return false, false, err
		}
		select {
		case <-ctx.Done():
			return false, false, ctx.Err()
		case <-time.After(pause):
		}
	}
}
