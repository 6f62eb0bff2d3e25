package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// timeMargin is how long before Slurm's time limit a task stops, so that it can say why.
const timeMargin = 5 * time.Second

func taskFile(folder string, task int, extension string) string {
	return filepath.Join(folder, "task-"+strconv.Itoa(task)+extension)
}

func readArray(folder string) (array, error) {
	var a array
	data, err := os.ReadFile(filepath.Join(folder, arrayFile))
	if err != nil {
		return a, err
	}
	return a, json.Unmarshal(data, &a)
}

// RunTask bakes, one after another, the cases of one task of the job array in a sweep's folder.
func RunTask(ctx context.Context, folder string, task int) error {
	a, err := readArray(folder)
	if err != nil {
		return err
	}
	if err := os.Chdir(a.Folder); err != nil {
		return err
	}
	cases, err := os.Open(taskFile(folder, task, ".cases"))
	if err != nil {
		return err
	}
	defer func() { _ = cases.Close() }() // it was only read
	path, done := taskFile(folder, task, ".journal"), 0
	if _, err := scanJournal(path, 0, func(*result) error { done++; return nil }); err != nil { // Slurm may run a task again
		return err
	}
	results, err := openJournal(path)
	if err != nil {
		return err
	}
	if end, limited := jobEnd(ctx); limited {
		var stop context.CancelFunc
		ctx, stop = context.WithDeadline(ctx, end.Add(-timeMargin))
		defer stop()
	}
	err = a.Runner.runEach(ctx, json.NewDecoder(cases), done, results)
	if errors.Is(err, context.DeadlineExceeded) {
		err = os.WriteFile(taskFile(folder, task, ".late"), nil, 0o666)
	}
	return errors.Join(err, results.file.Close())
}

// runEach gives a row to a case that takes a whole time limit. One that had only what was left of it stays for another array.
func (r Runner) runEach(ctx context.Context, cases *json.Decoder, done int, results *journal) error {
	for i := 0; cases.More(); i++ {
		var j job
		if err := cases.Decode(&j); err != nil {
			return err
		}
		if i < done {
			continue
		}
		outcome := r.run(ctx, j)
		if outcome == nil && i == done && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			outcome = &result{Case: j.Case, Key: j.Key, Limits: r.limits(), Status: "timeout: still running at the job's time limit"}
		}
		if outcome == nil {
			return ctx.Err()
		}
		if _, err := results.add(outcome); err != nil {
			return err
		}
	}
	return nil
}
