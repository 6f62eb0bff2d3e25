package sweep

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ask runs one of Slurm's commands, and returns what it printed.
func ask(ctx context.Context, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	var stderr bytes.Buffer
	// A user's own defaults for squeue could hide the job.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(v string) bool { return strings.HasPrefix(v, "SQUEUE_") })
	cmd.Env, cmd.Stderr = append(cmd.Env, "SLURM_TIME_FORMAT=%s"), &stderr
	printed, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("--on slurm needs Slurm's commands, as on a cluster's login node: %w", err)
	case err != nil:
		return "", errors.New(cmp.Or(strings.TrimSpace(stderr.String()), program+": "+err.Error()))
	}
	return strings.TrimSpace(string(printed)), nil
}

// queued returns the number of this user's job of that name, or nothing if none is waiting or running.
func queued(ctx context.Context, name string) (string, error) {
	ids, err := ask(ctx, "squeue", "--noheader", "--all", "--user="+strconv.Itoa(os.Getuid()), "--name="+name, "--format=%F")
	first, _, _ := strings.Cut(ids, "\n")
	return first, err
}

// arrayLimit returns the most tasks that the cluster lets an array have.
func arrayLimit(ctx context.Context) int {
	const usual = 1001
	config, _ := ask(ctx, "scontrol", "show", "config") // sbatch will say what is wrong
	match := regexp.MustCompile(`MaxArraySize\s*=\s*([1-9]\d{0,8})`).FindStringSubmatch(config)
	if match == nil {
		return usual
	}
	limit, _ := strconv.Atoi(match[1])
	return limit
}

// jobEnd returns when Slurm will end the job that this process is part of, if it has a time limit.
func jobEnd(ctx context.Context) (time.Time, bool) {
	task := os.Getenv("SLURM_ARRAY_JOB_ID") + "_" + os.Getenv("SLURM_ARRAY_TASK_ID")
	printed, _ := ask(ctx, "squeue", "--noheader", "--jobs="+task, "--format=%e") // some clusters' nodes may not ask
	seconds, err := strconv.ParseInt(printed, 10, 64)
	return time.Unix(seconds, 0), err == nil
}
