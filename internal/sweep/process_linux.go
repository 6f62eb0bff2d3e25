package sweep

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// WatchesMemory says whether [Runner.Memory] is heeded on this system.
const WatchesMemory = true

// start gives the bake a process group of its own, so that Ctrl-C reaches the sweep alone, and lets it die with the sweep.
func start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return err
	}
	// When memory runs out, the kernel should pick a bake and not the sweep. Without this it picks the largest.
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", cmd.Process.Pid), []byte("1000"), 0)
	return nil
}

func residentBytes(pid int) int64 {
	var size, resident int64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)) // a process that has ended holds nothing
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return resident * int64(os.Getpagesize())
}

// isLocked takes a lock that lasts until the file is closed, and reports whether another process has it.
// Some cluster file systems have no locks, which is no reason to stop.
func isLocked(file *os.File) bool {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
