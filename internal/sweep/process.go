package sweep

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	statusOK = "ok"

	// grace is how long a bake has to write its checkpoint, once it is told to stop.
	grace = 500 * time.Millisecond
	// memoryInterval is the time between looks at a bake's memory.
	memoryInterval = 20 * time.Millisecond
	// mostText is how many bytes are kept of the warnings, and of the error.
	mostText = 2000
)

// result is a line of a journal.
type result struct {
	Case     string                     `json:"case"`
	Key      string                     `json:"key"`
	Limits   string                     `json:"limits"`
	Status   string                     `json:"status"`
	Report   map[string]json.RawMessage `json:"report,omitempty"`
	Warnings string                     `json:"warnings,omitempty"`
}

// run bakes a case. It returns nil if the context ended first.
func (r Runner) run(ctx context.Context, j job) *result {
	_, err := os.Stat(j.Checkpoint)
	outcome := r.attempt(ctx, j, err == nil)
	if outcome != nil && strings.Contains(outcome.Status, "cannot resume from") { // its frames are gone, say
		outcome = r.attempt(ctx, j, false)
	}
	return outcome
}

func (r Runner) attempt(ctx context.Context, j job, resume bool) *result {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if r.Timeout > 0 {
		defer time.AfterFunc(r.Timeout, func() { stop(fmt.Errorf("timeout: still running after %s", r.Timeout)) }).Stop()
	}
	own := []string{"bake", "--json", "--threads=" + strconv.Itoa(r.Threads), "--checkpoint=" + j.Checkpoint, "--resume=" + strconv.FormatBool(resume)}
	cmd := exec.CommandContext(limited, r.Program, slices.Concat(own, r.Flags, j.Args)...)
	var stdout bytes.Buffer
	var stderr messages
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, grace
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	err := r.supervise(limited, cmd, stop)

	outcome := &result{Case: j.Case, Key: j.Key, Limits: r.limits(), Status: statusOK, Warnings: stderr.warnings}
	if err == nil && json.Unmarshal(stdout.Bytes(), &outcome.Report) == nil {
		return outcome
	}
	if cmd.ProcessState != nil && cmd.ProcessState.ExitCode() < 0 || strings.HasPrefix(stderr.failure, "stopped ") {
		select { // a signal to every process may reach the bake before it reaches this one
		case <-limited.Done():
		case <-time.After(grace):
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil
	case limited.Err() != nil:
		outcome.Status = context.Cause(limited).Error()
	default:
		outcome.Status = cause(cmd.ProcessState, err, &stderr)
	}
	return outcome
}

// supervise runs a process to its end, and kills it if it outgrows the limit on memory.
func (r Runner) supervise(ctx context.Context, cmd *exec.Cmd, stop context.CancelCauseFunc) error {
	runtime.LockOSThread() // the process dies with the thread that started it
	defer runtime.UnlockOSThread()
	if r.Memory > 0 {
		cmd.Env = append(cmd.Environ(), "GOMEMLIMIT="+strconv.FormatInt(r.Memory/4*3, 10)) // so that garbage does not count
	}
	if err := start(cmd); err != nil {
		return err
	}
	if r.Memory > 0 {
		go func() {
			for ; ctx.Err() == nil; time.Sleep(memoryInterval) {
				if residentBytes(cmd.Process.Pid) > r.Memory {
					stop(fmt.Errorf("out of memory: it took more than %d MB", r.Memory>>20))
					_ = cmd.Process.Kill() // it may have ended meanwhile
				}
			}
		}()
	}
	return cmd.Wait()
}

// cause words the end of a bake that gave no report.
func cause(state *os.ProcessState, err error, stderr *messages) string {
	const exitBadInput = 2
	failure, _, _ := strings.Cut(stderr.failure, "; the same bake with --resume")
	exhausted := slices.ContainsFunc([]string{"out of memory", "cannot allocate memory", "failed to reserve", "bad_alloc"},
		func(words string) bool { return strings.Contains(stderr.crash, words) })
	switch {
	case state == nil:
		return fmt.Sprint("failed: ", err)
	case exhausted:
		return "out of memory: the system refused it more"
	case state.String() == "signal: killed":
		return "killed: by SIGKILL, which the system sends when it is out of memory"
	case failure != "" && state.ExitCode() == exitBadInput:
		return "bad input: " + failure
	case failure != "":
		return "failed: " + failure
	}
	first, _, _ := strings.Cut(stderr.crash, "\n")
	return strings.TrimSuffix(fmt.Sprint("crashed: ", state, ": ", first), ": ")
}

// messages sorts what a bake says, and keeps a bounded part of it.
type messages struct {
	line                     []byte
	warnings, failure, crash string
}

func (m *messages) Write(data []byte) (int, error) {
	for _, c := range data {
		if c == '\n' {
			m.sort(strings.ToValidUTF8(string(m.line), ""))
			m.line = m.line[:0]
		} else if len(m.line) < mostText {
			m.line = append(m.line, c)
		}
	}
	return len(data), nil
}

func (m *messages) sort(line string) {
	add := func(to *string, separator, more string) {
		if len(*to) < mostText {
			*to = strings.TrimPrefix(*to+separator+more, separator)
		}
	}
	switch kind, rest, _ := strings.Cut(line, " "); kind {
	case "warning:":
		add(&m.warnings, "; ", rest)
	case "drape:":
		add(&m.failure, "; ", rest)
	case "frame", "Resuming": // progress
	default:
		add(&m.crash, "\n", line)
	}
}
